import type { RuleSet } from '../../../src/prose/rule.js';

export default {
  phrases: {
    note: '> **Agent teams:** Claude Code no longer has `TeamCreate` or `TeamDelete`. Where this file says to create a team, spawn each teammate with the `Agent` tool and a `name`. Where it says to delete one, send each teammate a shutdown request. Where it checks for these tools, check instead that `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` is on (the `Agent` tool then offers `name`).',
  },
} satisfies RuleSet<'note'>;
