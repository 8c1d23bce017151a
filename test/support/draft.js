import { openDraft } from '../../src/library/index.ts';
import { project } from './files.js';

export const COMMAND = '.claude/commands/ship.md';
/** A sentence with a finding that no rule mends, and an edit of it that passes the guard. */
export const STALE = 'Every tester reports to the group that `TeamCreate` opened.';
export const MEND = { path: COMMAND, old: ' that `TeamCreate` opened', new: '' };

/** A project with its draft, and a function for each tool that gives the tool's text. */
export async function drafted(files, options = {}) {
  const cwd = typeof files === 'string' ? files : project({ '.git/HEAD': '', ...files });
  const draft = await openDraft({ cwd, ...options });
  const tools = Object.fromEntries(draft.tools.map(({ name, call }) => [name, (args) => call(args).text]));
  const change = (...edits) =>
    tools.edit({ why: 'The tool is gone', edits: edits.map((one) => ({ path: COMMAND, ...one })) });
  return { cwd, draft, change, ...tools };
}
