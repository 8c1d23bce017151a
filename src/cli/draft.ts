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
import { changesOf, type Run } from '../plan/run.js';
import { renderDraft } from '../report/draft.js';
import { patchOf } from '../report/patch.js';
import { maskedMessage, printable } from '../report/sanitize.js';
import type { NextStep } from '../report/summary.js';
import type { Skipped } from '../workspace/documents.js';
import { askAboutDraft } from './draft-review.js';
import { type MigrateArguments, type Mode, modeOf, show, withBaselines } from './migrate.js';
import { exitCodeOf, reportStyle, tell } from './output.js';
import { savePatch } from './patch.js';
import { commandFor, PROGRAM, runFor, type ScanArguments } from './selection.js';
import { onWait } from './terminal.js';

/** What the sending of a draft adds to its report. */
export interface DraftExtras {
  /** Sections for the text report. */
  readonly more?: readonly string[];
  /** Fields for `finish` in the JSON report. */
  readonly details?: object;
  readonly skipped?: readonly Skipped[];
}

/** `--failing` is left out: it would change the safe fixes that the model's changes build on. */
export function draftFor(args: ScanArguments & { readonly fresh?: boolean }): OpenDraft {
  const draft = runFor({ ...args, failing: false }, (options) => new OpenDraft(options));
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
  const steps: NextStep[] = [];
  if (waiting.length > 0) steps.push([again(), 'say yes or no to each change, in a terminal']);
  if (!isWritten && changesOf(run).length > 0)
    steps.push(
      args.unsafe
        ? [again('--write', '--unsafe'), 'apply this']
        : [again('--write'), 'apply the safe fixes and what passed'],
    );
  if (waiting.length > 0 && !args.unsafe) steps.push([again('--write', '--unsafe'), 'apply all that --dry-run shows']);
  if (isWritten && changesOf(run).length > 0) steps.push([`${PROGRAM} undo`, 'take this write back']);
  return steps;
}

function sectionsOf(draft: OpenDraft, result: DraftResult, isWritten: boolean): string[] {
  const summary = {
    applied: result.changes.length,
    waiting: result.waiting.map(describeChange),
    dropped: draft.dropped.map((change) => describeChange({ ...change, flags: [] })),
    replies: repliesOf(result.run, isWritten),
  };
  return renderDraft(summary, isWritten, reportStyle());
}

function report(
  args: MigrateArguments,
  mode: Mode,
  draft: OpenDraft,
  result: DraftResult,
  extras: DraftExtras,
): number {
  const isWritten = mode === 'write' || mode === 'ask';
  const shown: Run = isWritten ? result.run : withPreview(draft, result);
  const run = withBaselines(args, { ...shown, skipped: [...shown.skipped, ...(extras.skipped ?? [])] });
  const asData = (state: string) => (change: DraftChange) => ({
    number: change.number,
    state,
    why: maskedMessage(change.why),
    flags: change.flags,
    paths: [...new Set(change.replacements.map(({ path }) => draft.files.at(path)?.path ?? path))],
  });
  const changes = [
    ...result.changes.map(asData('applied')),
    ...result.waiting.map(asData('waiting')),
    ...draft.dropped.map(asData('dropped')),
  ];
  return show(args, mode, run, {
    more: [...sectionsOf(draft, result, isWritten), ...(mode === 'ask' ? [] : (extras.more ?? []))],
    next: nextSteps(args, result, isWritten),
    report: {
      edits: shown.files.flatMap((file) => (file.preview ?? file).outcome.edits),
      replies: repliesOf(result.run, isWritten),
      details: { finish: { changes, ...extras.details } },
    },
  });
}

/** Shows, reviews, saves or writes the draft as it stands. Resolves to the exit code. */
export async function concludeDraft(
  args: MigrateArguments,
  draft: OpenDraft,
  extras: DraftExtras = {},
): Promise<number> {
  const mode = modeOf(args);
  const unsafe = Boolean(args.unsafe);
  const planned = resultOf(draft.refresh(), { accepts: (change) => unsafe || hasPassed(change), unsafe });
  const written = (result: DraftResult): DraftResult => ({ ...result, run: writeResult(draft, result, onWait).run });
  if (mode === 'write') return report(args, mode, draft, written(planned), extras);
  if (mode === 'patch') {
    const result = forPatch(draft, planned);
    savePatch(result.run, args.patch as string);
    return report(args, mode, draft, result, extras);
  }
  const hasChoice = planned.waiting.length > 0 || changesOf(planned.run).length > 0;
  if (mode !== 'ask' || !hasChoice) return report(args, mode === 'ask' ? 'dry-run' : mode, draft, planned, extras);
  const chosen = await askAboutDraft(draft, unsafe, (all) => [
    ...sectionsOf(draft, all, false),
    ...(extras.more ?? []),
  ]);
  if (chosen) return report(args, mode, draft, written(chosen), extras);
  tell('Nothing was written.');
  return exitCodeOf({ skipped: [...planned.run.skipped, ...(extras.skipped ?? [])], findings: [] }, false);
}
