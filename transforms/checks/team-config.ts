import { found, type Transform } from '../common/kit.js';

export const teamConfig: Transform = {
  id: 'team-config',
  title: 'A team configuration that nothing reads',
  explanation:
    'Claude Code has never read `.claude/teams/teams.json`, so it defines no team. Each role belongs in a file under `.claude/agents`. The file may be your own data, so it is only reported.',
  example: { before: '.claude/teams/teams.json', after: '.claude/agents/reviewer.md' },
  triggers: [],
  isAlwaysFor: (doc) => !doc.host && /\.claude[\\/]teams[\\/]teams\.json$/.test(doc.file),
  isCheck: true,
  find: () => [
    found(
      { start: 0, end: 0 },
      'stale',
      'Claude Code does not read this file, so it defines no team. Put each role in a file under .claude/agents.',
    ),
  ],
};
