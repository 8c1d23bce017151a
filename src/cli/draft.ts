import type { DraftChange } from '../finish/change.js';
import { OpenDraft } from '../finish/draft.js';
import {
  type DraftResult,
  describeChange,
  hasPassed,
  repliesOf,
  resultOf,
  withPreview,
  writeResult,
} from '../finish/result.js';
import { discardDraft } from '../finish/store.js';
import { changesOf, isWhole } from '../plan/run.js';
import { patchOf } from '../report/patch.js';
import { placeOf } from '../report/problems.js';
import { maskedMessage, printable, sanitized } from '../report/sanitize.js';
import { counted, titled, wrapped } from '../report/style.js';
import { type NextStep, renderSkipped } from '../report/summary.js';
import { groupedBy } from '../support/grouped.js';
import type { Skipped } from '../workspace/documents.js';
import { askAboutDraft, renderWrite } from './draft-review.js';
import { type MigrateArguments, type Mode, modeOf, show, withBaselines } from './migrate.js';
import { UNDO_STEP } from './next.js';
import { exitCodeOf, print, reportStyle, tell } from './output.js';
import { savePatch } from './patch.js';
import { commandFor, runFor, type ScanArguments } from './selection.js';
import { onWait } from './terminal.js';

/** What the sending of a draft adds to its report. */
export interface SendOutcome {
  readonly costUsd: number | null;
  readonly unfinished: readonly Skipped[];
  readonly summary: string;
}

export function draftFor(args: ScanArguments & { readonly fresh?: boolean }): OpenDraft {
  const draft = runFor(args, (options) => new OpenDraft(options));
  if (args.fresh) discardDraft(draft.survey.root);
  return draft.refresh();
}

/** A patch leaves out some files, and must not hold half a change. */
function forPatch(draft: OpenDraft, result: DraftResult): DraftResult {
  const leftOut = new Set(patchOf(result.run).leftOut.map(({ path }) => path));
  const isHeld = ({ replacements }: DraftChange): boolean =>
    replacements.every(({ path }) => !leftOut.has(draft.files.at(path)?.path ?? ''));
  const held = result.changes.filter(isHeld);
  if (held.length === result.changes.length) return result;
  tell(
    `Left out the changes to ${[...leftOut].map(printable).join(', ')}, which a patch cannot hold. Use --write for them.`,
  );
  return resultOf(draft, { accepts: (change) => held.includes(change), unsafe: result.run.unsafe });
}

function nextSteps(args: MigrateArguments, { run, waiting }: DraftResult, isWritten: boolean): NextStep[] {
  const again = (...flags: string[]): string => commandFor(args, 'finish', '--no-send', ...flags);
  const hasChanges = changesOf(run).length > 0;
  const hasFixesToReview = !run.files.every(isWhole);
  const steps: NextStep[] = [];
  if (waiting.length > 0) steps.push([again(), 'say yes or no to each change, in a terminal']);
  if (hasChanges && !isWritten && !args.unsafe) steps.push([again('--write'), 'apply the safe fixes and what passed']);
  if (args.unsafe ? hasChanges && !isWritten : waiting.length > 0 || hasFixesToReview)
    steps.push([again('--write', '--unsafe'), 'apply all that --dry-run shows']);
  if (hasFixesToReview && !args.unsafe) steps.push([commandFor(args), "review the rules' other fixes, in a terminal"]);
  if (hasChanges && isWritten) steps.push(UNDO_STEP);
  return steps;
}

/** What the model did, and what it asks. */
function renderDraft({ dropped }: OpenDraft, { run, changes, waiting }: DraftResult, isWritten: boolean): string[] {
  const style = reportStyle();
  const describe = (change: DraftChange): string => sanitized(describeChange(change));
  const lost = dropped.map((change) => describe({ ...change, flags: [] }));
  const asked = repliesOf(run, isWritten).filter(({ kind }) => kind === 'ask');
  const questions = groupedBy(asked, ({ text }) => text).map(([one]) => sanitized(`${placeOf(one)}: ${one.text}`));
  const made = changes.length + waiting.length;
  const counts = `${changes.length} ${isWritten ? 'written' : 'to write'}, ${waiting.length} waiting for your yes`;
  return [
    titled('Dropped, as their lines were edited since, or other options change the safe fixes', lost, style),
    isWritten ? titled('Waiting in the draft', waiting.map(describe), style, 10) : '',
    titled('Questions for the author', questions, style),
    made > 0 ? wrapped(`The model made ${counted(made, 'change')}: ${counts}.`, '', style) : '',
  ];
}

function changesAsData({ files, dropped }: OpenDraft, { changes: applied, waiting }: DraftResult): object[] {
  return Object.entries({ applied, waiting, dropped }).flatMap(([state, changes]) =>
    changes.map(({ number, why, flags, replacements }) => {
      const paths = new Set(replacements.map(({ path }) => files.at(path)?.path ?? path));
      return { number, state, why: maskedMessage(why), flags, paths: [...paths] };
    }),
  );
}

/** Shows, reviews, saves or writes the draft as it stands. Resolves to the exit code. */
export async function concludeDraft(args: MigrateArguments, draft: OpenDraft, sent: SendOutcome): Promise<number> {
  function report(mode: Mode, result: DraftResult): number {
    const isWritten = mode === 'write' || mode === 'ask';
    const shown = isWritten ? result.run : withPreview(draft, result);
    return show(args, mode, withBaselines(args, { ...shown, skipped: [...shown.skipped, ...sent.unfinished] }), {
      more: [...renderDraft(draft, result, isWritten), sent.summary],
      next: nextSteps(args, result, isWritten),
      report: {
        edits: shown.files.flatMap((file) => (file.preview ?? file).outcome.edits),
        replies: repliesOf(result.run, isWritten),
        details: { finish: { changes: changesAsData(draft, result), costUsd: sent.costUsd } },
      },
    });
  }

  const mode = modeOf(args);
  const unsafe = Boolean(args.unsafe);
  const planned = resultOf(draft.refresh(), { accepts: (change) => unsafe || hasPassed(change), unsafe });
  const written = (result: DraftResult): DraftResult => ({ ...result, run: writeResult(draft, result, onWait).run });
  if (mode === 'write') return report(mode, written(planned));
  if (mode === 'patch') {
    const result = forPatch(draft, planned);
    savePatch(result.run, args.patch as string);
    return report(mode, result);
  }
  if (mode !== 'ask') return report(mode, planned);
  if (planned.waiting.length + changesOf(planned.run).length === 0) return report('dry-run', planned);
  const all = resultOf(draft, { accepts: () => true, unsafe });
  const failures = renderSkipped(sent.unfinished, reportStyle());
  print([...renderWrite(all.run, reportStyle()), ...renderDraft(draft, all, false), ...failures, sent.summary, ' ']);
  const chosen = await askAboutDraft(draft, all);
  if (chosen) return report(mode, written(chosen));
  tell('Nothing was written.');
  return exitCodeOf({ skipped: [...planned.run.skipped, ...sent.unfinished], findings: [] }, false);
}
