import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../model/finding.js';
import { matchesOf, rangeOf } from '../model/range.js';
import { usesTeams } from '../prose/usage.js';
import { displayPath } from '../workspace/locations.js';
import { type Examination, fileFinding, finding } from './check.js';

export const HEADLESS_TRIGGERS = ['claude -', 'claude "', 'claude-code-action', 'claude-code-base-action'];

const HEADLESS_RUN = /\bclaude (?:[^\n|;&]{0,200} )?(?:-p|--print)\b|anthropics\/claude-code(?:-base)?-action/;

const EXPECTS_TEAMS = /AGENT_TEAMS["']? ?[:=] ?["']?(?:1|true)|[Tt]eammates|[Aa]gent [Tt]eam|TeamCreate/;

export function headlessFindings({ project }: Examination): Finding[] {
  const teamCommands = new Set(
    project.documents.filter(usesTeams).map((doc) => /([\w-]+)(?:\/SKILL)?\.md$/.exec(doc.path)?.[1]),
  );
  return project.documents
    .filter((doc) => /^(?:shell|yaml|package)$/.test(doc.kind))
    .flatMap((doc) => {
      const code = doc.text.replace(/^[ \t]*#.*/gm, (comment) => ' '.repeat(comment.length));
      const run = HEADLESS_RUN.exec(code);
      const runsTeamCommand = (): boolean =>
        matchesOf(/["' ]\/(?:[\w-]+:)?([\w-]+)(?![\w/.-])/g, code).some((match) => teamCommands.has(match[1]));
      const message =
        'Under `claude -p` no teammate starts: named agents run as plain subagents, though the reply may claim a team. Write the task for subagents, or run it interactively.';
      return run && (EXPECTS_TEAMS.test(code) || runsTeamCommand())
        ? [finding('headless-teams', doc, rangeOf(run), 'silent', message)]
        : [];
    });
}

export function teamConfigFindings({ cwd, folder }: Examination): Finding[] {
  const file = join(folder, '.claude', 'teams', 'teams.json');
  const message =
    'Claude Code does not read this file, so it defines no team. Put each role in a file under .claude/agents.';
  return existsSync(file) ? [fileFinding('team-config', displayPath(cwd, file), 'stale', message)] : [];
}
