import { phrase, type RuleSet } from '../../../src/prose/rule.js';

const NO_CAP = 'there is no total cap on subagents per session';

/** Words about the cap. None of them can carry another instruction. */
const CAP =
  "(200|LIMIT|TOTAL|THE|SPAWN|subagent|subagents|sub-agents|agents|claude_code_max_subagents_per_session|Subagent spawn limit reached|Claude Code|no more than|hard|in|of|to|at|is|are|has|can|may|be|by|default|there|allows|raised|raise it|with|via|'('|')')";
const BEYOND = `((';'|','|'—') (and|then)? (beyond|past|above|after|exceeding) (that|this|it) ','? (you get|gives|returns|fails with)? (Subagent spawn limit reached|$code|$value))?`;

export default {
  rules: [
    phrase('whole-rule', {
      match: [`OPENING [${CAP}* $it ${CAP}* ${BEYOND}] $`],
      places: ['text'],
      becomes: `${NO_CAP} (the concurrency and depth limits still apply)`,
      rewrites: [
        [
          '- At most 200 subagents per session.',
          '- There is no total cap on subagents per session (the concurrency and depth limits still apply).',
        ],
      ],
      allows: ['A session can spawn 200 subagents in total, so split large jobs.'],
    }),
    phrase('beside-another-limit', {
      match: [`AT_ONCE (','|';') and? !and [${CAP}* $it ${CAP}*] $`],

      places: ['text'],
      becomes: 'no total cap per session',
      needsReview: true,
      rewrites: [
        [
          'Limits: 20 subagents at once, and 200 spawns per session.',
          'Limits: 20 subagents at once, and no total cap per session.',
        ],
      ],
    }),
    phrase('value-in-a-table', {
      match: ['^ !claude_code_max_subagents_per_session [$it] $'],
      places: ['cell'],
      becomes: 'no cap',
      needsReview: true,
      rewrites: [
        [
          '| Limit | Value |\n| --- | --- |\n| Subagents per session | 200 |',
          '| Limit | Value |\n| --- | --- |\n| Subagents per session | no cap |',
        ],
      ],
    }),
  ],
} satisfies RuleSet;
