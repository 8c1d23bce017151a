import { found, type Transform } from '../common/kit.js';

const MESSAGE =
  'Claude Code does not read this file, so it defines no team. Put each role in a file under .claude/agents.';

export const teamConfig: Transform = {
  id: 'team-config',
  title: 'A team configuration that nothing reads',
  explanation: `${MESSAGE} The file may be your own data, so it is only reported.`,
  example: { before: '.claude/teams/teams.json', after: '.claude/agents/reviewer.md' },
  triggers: [],
  isAlwaysFor: (doc) => !doc.host && /\.claude[\\/]teams[\\/]teams\.json$/.test(doc.file),
  isCheck: true,
  isHarmless: true,
  find: () => [found({ start: 0, end: 0 }, 'stale', MESSAGE)],
};
