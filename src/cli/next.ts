import { namedFilesOf } from '../plan/checkouts.js';
import { modelCanHelp } from '../plan/for-model.js';
import { changesOf, isWhole, type Run } from '../plan/run.js';
import { checkoutOf, type NextStep } from '../report/summary.js';
import { commandFor, PROGRAM, type ScanArguments } from './selection.js';

export const UNDO_STEP: NextStep = [`${PROGRAM} undo`, 'take this write back'];

/** What a run without findings has not seen. */
export function elsewhere(args: ScanArguments, isFailingOnly: boolean): NextStep[] {
  const steps: NextStep[] = [
    args.user ? [PROGRAM, 'each project, from its folder'] : [`${PROGRAM} --user`, 'your own files, in ~/.claude'],
    [`${PROGRAM} doctor`, 'installed plugins, and the settings in effect'],
  ];
  if (isFailingOnly) steps.push([commandFor({ ...args, failing: false }, '--dry-run'), 'what is harmless today']);
  return steps;
}

export function nextSteps(args: ScanArguments, run: Run, isWritten: boolean): NextStep[] {
  const hasChanges = changesOf(run).length > 0;
  const steps: NextStep[] = [];
  const part = run.parts?.slice(1).find(({ findOnly, files }) => findOnly && files.length > 0);
  if (part)
    steps.push([commandFor({ ...args, paths: [checkoutOf(part)] }), 'a checkout is changed only when you name it']);
  if (run.survey.context.failuresOnly) steps.push([commandFor(args, '--dry-run'), 'see what the rules can fix']);
  if (modelCanHelp(run)) steps.push([commandFor(args, 'finish'), 'your Claude Code mends what is left; asks first']);
  if (hasChanges && !isWritten) {
    const command = commandFor(args, '--write', ...(args.unsafe ? ['--unsafe'] : []));
    steps.push([command, 'apply the fixes, with no model']);
  }
  if (!namedFilesOf(run).every(isWhole)) steps.push([commandFor(args), 'review the fixes, in a terminal']);
  if (hasChanges && isWritten) steps.push(UNDO_STEP);
  return steps;
}
