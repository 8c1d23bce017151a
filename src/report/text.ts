import { unrevised } from '../engine/revision.js';
import { type Finding, failsCheck, keyOf } from '../model/finding.js';
import { findingsOf, hasFix, replyOn, resolve } from '../plan/outcome.js';
import { allFindingsOf, changesOf, isWhole, type PlannedFile, type Run } from '../plan/run.js';
import { type FileView, renderFiles } from './file.js';
import { printable } from './sanitize.js';
import { type Style, wrapped } from './style.js';
import { type NextStep, renderNext, renderOverview, renderRemarks, renderSkipped, renderTotals } from './summary.js';

export interface TextOptions {
  readonly isWritten: boolean;
  readonly isCheck: boolean;
  /** Leaves out the files. */
  readonly isBrief: boolean;
  readonly next: readonly NextStep[];

  /** Sections that go just above the totals. */
  readonly more?: readonly string[];
}

/** Above this many lines, the report ends with where to start. */
const LONG_REPORT = 80;
const REMARKS_IN_SUMMARY = 2;

function remarkOn(file: PlannedFile, finding: Finding): string | undefined {
  const reply = replyOn(file, finding);
  return reply && `The model ${reply.kind === 'ask' ? 'asks' : 'kept it'}: ${reply.text}`;
}

function diffView(file: PlannedFile, run: Run): FileView {
  const preview = isWhole(file) ? file.outcome : resolve(file, hasFix, run.survey);
  const graded = new Map(
    preview === file.outcome ? [] : findingsOf(file.outcome).map((finding) => [keyOf(finding), finding]),
  );
  const asCounted = (finding: Finding): Finding => graded.get(keyOf(finding)) ?? finding;
  // What a model's edit closes is told by that edit's reason.
  const isTold = (finding: Finding): boolean =>
    finding.fix !== 'safe' &&
    preview.edits.length > 0 &&
    (finding.fix === 'manual' || preview.edits.some((edit) => edit.start < finding.end && finding.start < edit.end));
  return {
    ...preview,
    changed: [...preview.edits, ...preview.fixed.map(asCounted).filter((finding) => !isTold(finding))],
    open: preview.left.toSorted((a, b) => a.start - b.start),
    remarkOn: (finding) => remarkOn(file, finding),
  };
}

/** The open findings, at their lines in the file as it is now. */
function writtenView(file: PlannedFile, { survey }: Run): FileView {
  const { outcome } = file;
  const open = outcome.open.filter(({ reported }) => survey.isShown(reported));
  const reportedAs = new Map(open.map(({ now, reported }) => [now, reported]));
  return {
    ...unrevised(outcome.current),
    changed: [],
    open: [...reportedAs.keys()],
    remarkOn: (now) => remarkOn(file, reportedAs.get(now) as Finding),
  };
}

export const renderDiffs = (run: Run, style: Style): string[] =>
  renderFiles(
    run.files.map((file) => diffView(file, run)),
    style,
  );

function bodyOf(run: Run, { isWritten, isCheck, isBrief }: TextOptions, style: Style): string[] {
  if (isBrief) return [];
  if (isWritten) {
    const changed = changesOf(run).map(({ original }) => `${style.green('changed')} ${printable(original.path)}`);
    const left = renderFiles(
      run.files.map((file) => writtenView(file, run)),
      style,
    );
    return [changed.join('\n'), left.length > 0 ? style.bold('Still open') : '', ...left];
  }
  if (!isCheck) return renderDiffs(run, style);
  const failing = run.files.map(({ doc, outcome }) => ({
    ...unrevised(doc),
    changed: [],
    open: findingsOf(outcome).filter(failsCheck),
  }));
  const passes =
    allFindingsOf(run).length > 0 &&
    failing.every(({ open }) => open.length === 0) &&
    !run.skipped.some(({ loaded }) => loaded);
  return passes
    ? [wrapped('The check passes. What is left is harmless today; --dry-run lists it.', '', style)]
    : renderFiles(failing, style);
}

/** The report for people, in sections. */
export function renderText(run: Run, options: TextOptions, style: Style): string[] {
  const body = bodyOf(run, options, style);
  const { isWritten, isBrief } = options;
  const isLong = body.join('\n').split('\n', LONG_REPORT + 1).length > LONG_REPORT;
  const failing = options.isCheck ? allFindingsOf(run).filter(failsCheck).length : 0;
  const remarks = isBrief
    ? run.remarks.filter((remark) => remark.length < 300).slice(0, REMARKS_IN_SUMMARY)
    : run.remarks;
  return [
    ...body,
    ...renderSkipped(run.skipped, style, isBrief ? 2 : undefined),
    ...renderRemarks(remarks, style),
    ...(isBrief || isLong ? renderOverview(run, isWritten, style) : []),
    ...(options.more ?? []),
    renderTotals(run, isWritten, style),
    failing > 0 ? style.red(`${failing} of them ${failing === 1 ? 'fails' : 'fail'} the check.`) : '',
    ...renderNext(options.next, style),
  ];
}
