import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isChanged } from '../engine/revision.js';
import type { OpenDraft } from '../finish/draft.js';
import { bounded } from '../finish/excerpts.js';
import { type DraftResult, hasPassed, resultOf, writeResult } from '../finish/result.js';
import type { DraftTool } from '../finish/tools.js';
import { hasFix } from '../plan/outcome.js';
import { changesOf } from '../plan/run.js';
import { printable } from '../report/sanitize.js';
import { counted, PLAIN } from '../report/style.js';
import { renderSkipped } from '../report/summary.js';
import { renderUndo } from '../report/undo.js';
import { fewOf } from '../support/few.js';
import { sha256 } from '../support/sha256.js';
import { writeAtomically } from '../write/atomic.js';
import { createStateFolder } from '../write/state.js';
import { undo } from '../write/undo.js';
import { renderWrite } from './draft-review.js';
import { commandFor } from './selection.js';

/** Shows the user a dialog of at most four lines, which the model can neither word nor answer. */
type Approves = (...lines: string[]) => Promise<boolean>;

const DECLINED =
  'Nothing was written, as the user did not approve. Where no dialog can be shown, they can run `cc-migrate finish --no-send` or `cc-migrate undo` in a terminal.';

const listed = (paths: readonly string[]): string => printable(fewOf(paths, 4));

const resultFor = (draft: OpenDraft, flagged: boolean): DraftResult =>
  resultOf(draft.refresh(), { accepts: (change) => flagged || hasPassed(change), unsafe: false });

function diffOf({ run }: DraftResult): string {
  const files = run.files.filter(({ outcome }) => isChanged(outcome));
  return renderWrite({ ...run, files }, PLAIN).join('\n\n');
}

function renderLeft({ options: { user, to } }: OpenDraft, { run, waiting }: DraftResult): string {
  const changes = `${counted(waiting.length, 'change waits', 'changes wait')} in the draft.`;
  const fixes = run.files.flatMap(({ outcome }) => outcome.left).filter(hasFix).length;
  if (fixes === 0) return changes;
  return `${changes} Tell the user that \`${commandFor({ user, to })}\` in a terminal offers ${counted(fixes, 'more fix', 'more fixes')} to review.`;
}

async function apply(draft: OpenDraft, flagged: boolean, approves: Approves): Promise<string> {
  const result = resultFor(draft, flagged);
  const paths = changesOf(result.run).map(({ original }) => original.path);
  const left = renderLeft(draft, result);
  if (paths.length === 0) return `There is nothing to write. ${left}`;
  const flags = result.changes.filter((change) => !hasPassed(change)).length;
  const diff = diffOf(result);
  // Named by its content, so that a second call cannot swap the diff behind an open dialog.
  const file = join(createStateFolder('approvals'), `${sha256(diff).slice(0, 12)}.diff`);
  writeAtomically(file, `${diff}\n`, { mode: 0o600 });
  const isApproved = await approves(
    `Write ${counted(paths.length, 'file')} in ${printable(draft.survey.root)}?`,
    listed(paths),
    `The safe fixes, and ${counted(result.changes.length, 'change')} by the model (${flags} flagged).`,
    `The exact diff: ${file}`,
  );
  rmSync(file, { force: true });
  if (!isApproved) return DECLINED;
  const { written, skipped } = writeResult(draft, result);
  return [`Wrote ${listed(written) || 'nothing'}. ${left}`, ...renderSkipped(skipped, PLAIN)].join('\n');
}

async function undoApproved(user: boolean, approves: Approves): Promise<string> {
  const planned = undo({ user, dryRun: true });
  const paths = planned?.restored.map(({ path }) => path) ?? [];
  if (!planned || paths.length === 0) return renderUndo(planned, true, PLAIN).join('\n');
  const question = `Restore ${counted(paths.length, 'file')}, as before the write of ${planned.writtenAt.toLocaleString()}?`;
  if (!(await approves(question, listed(paths)))) return DECLINED;
  if (undo({ user, dryRun: true })?.record !== planned.record) return 'Nothing was written: another write came first.';
  return renderUndo(undo({ user }), false, PLAIN).join('\n');
}

export interface Switches {
  readonly flagged?: boolean;
  readonly user?: boolean;
}

export type OfferedTool = Pick<DraftTool, 'name' | 'description'> & { inputSchema: object; isReadOnly?: boolean };

interface ApprovalTool extends OfferedTool {
  run(draft: () => OpenDraft, given: Switches, approves: Approves): string | Promise<string>;
}

const switchNamed = (name: keyof Switches): object => ({ type: 'object', properties: { [name]: { type: 'boolean' } } });

/** For a session with a person in it. A model under `finish` does not get them. */
export const APPROVAL_TOOLS: readonly ApprovalTool[] = [
  {
    name: 'diff',
    description: 'Gives the safe fixes and all changes of the draft as a diff, to show to the user.',
    inputSchema: { type: 'object' },
    isReadOnly: true,
    run: (draft) =>
      bounded(diffOf(resultFor(draft(), true)) || 'The draft changes nothing.', '`apply` saves all of it.'),
  },
  {
    name: 'apply',
    description: 'Asks the user, then writes the safe fixes and the changes that passed; with `flagged`, the rest too.',
    inputSchema: switchNamed('flagged'),
    run: (draft, { flagged = false }, approves) => apply(draft(), flagged, approves),
  },
  {
    name: 'undo',
    description: 'Asks the user, then takes back the last write in the project; with `user`, in ~/.claude.',
    inputSchema: switchNamed('user'),
    run: (_, { user = false }, approves) => undoApproved(user, approves),
  },
];
