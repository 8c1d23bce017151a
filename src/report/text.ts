import { unrevised } from '../engine/revision.js';
import { type Finding, keyOf } from '../model/finding.js';
import { findingsOf, hasFix, replyOn, resolve } from '../plan/outcome.js';
import { changesOf, isWhole, type PlannedFile, type Run } from '../plan/run.js';
import { type FileView, renderFiles } from './file.js';
import { locatedIn, renderProblems } from './problems.js';
import { printable } from './sanitize.js';
import type { Style } from './style.js';
import {
  type NextStep,
  renderCheckouts,
  renderNext,
  renderRemarks,
  renderSkipped,
  renderTotals,
  renderWorstFiles,
} from './summary.js';

export interface TextOptions {
  readonly isWritten: boolean;
  readonly isCheck: boolean;
  /** Leaves out the files. */
  readonly isBrief: boolean;
  /** Whether harmless findings were left out. */
  readonly isFailingOnly: boolean;
  readonly next: readonly NextStep[];
  /** Sections that go just above the totals. */
  readonly more?: readonly string[];
}

/** Above this many lines, the report names the worst files. */
const LONG_REPORT = 80;
const REMARKS_IN_SUMMARY = 2;

function remarkOn(file: PlannedFile, finding: Finding): string | undefined {
  const reply = replyOn(file, finding);
  return reply && `The model ${reply.kind === 'ask' ? 'asks' : 'kept it'}: ${reply.text}`;
}

function diffView(file: PlannedFile): FileView {
  const preview = file.preview?.outcome ?? (isWhole(file) ? file.outcome : resolve(file, hasFix));
  const graded = new Map(
    preview === file.outcome ? [] : findingsOf(file.outcome).map((finding) => [keyOf(finding), finding]),
  );
  const asCounted = (finding: Finding): Finding => graded.get(keyOf(finding)) ?? finding;
  // What a model's edit closes is told by that edit's reason.
  const isTold = (finding: Finding): boolean =>
    file.preview !== undefined &&
    (finding.fix === 'manual' || preview.edits.some((edit) => edit.start < finding.end && finding.start < edit.end));
  return {
    ...preview,
    changed: [...preview.edits, ...preview.fixed.map(asCounted).filter((finding) => !isTold(finding))],
    open: preview.left.toSorted((a, b) => a.start - b.start),
    remarkOn: (finding) => remarkOn(file.preview ?? file, finding),
  };
}

/** The open findings, at their lines in the file as it is now. */
function writtenView(file: PlannedFile): FileView {
  const { outcome, survey } = file;
  const open = outcome.open.filter(({ reported }) => survey.isShown(reported));
  const reportedAs = new Map(open.map(({ now, reported }) => [now, reported]));
  return {
    ...unrevised(outcome.current),
    changed: [],
    open: [...reportedAs.keys()],
    remarkOn: (now) => remarkOn(file, reportedAs.get(now) as Finding),
  };
}

export const renderDiffs = (run: Run, style: Style): string[] => renderFiles(run.files.map(diffView), style);

function bodyOf(run: Run, { isWritten, isCheck, isBrief }: TextOptions, style: Style): string[] {
  if (isBrief) return [];
  if (isWritten) {
    const changed = changesOf(run).map(({ original }) => `${style.green('changed')} ${printable(original.path)}`);
    const left = renderFiles(run.files.map(writtenView), style);
    return [changed.join('\n'), left.length > 0 ? style.bold('Still open') : '', ...left];
  }
  if (!isCheck) return renderDiffs(run, style);
  const views = run.files.map(({ doc, outcome }) => ({ ...unrevised(doc), changed: [], open: findingsOf(outcome) }));
  return renderFiles(views, style, run.survey.context.failuresOnly);
}

/** The report for people, in sections. */
export function renderText(run: Run, options: TextOptions, style: Style): string[] {
  const { isWritten, isBrief, isFailingOnly } = options;
  const body = bodyOf(run, options, style);
  const isLong =
    body.slice(0, LONG_REPORT + 1).flatMap((section) => section.split('\n', LONG_REPORT + 1)).length > LONG_REPORT;
  const problems = renderProblems(run, isWritten, style);
  // A terminal shows the end of a long report, and a program its start.
  const endsWithProblems = isLong && Number.isFinite(style.width);
  const remarks = isBrief
    ? run.remarks.filter((remark) => remark.length < 300).slice(0, REMARKS_IN_SUMMARY)
    : run.remarks;
  return [
    endsWithProblems ? '' : problems,
    ...body,
    ...renderSkipped(run.skipped, style, isBrief ? 2 : undefined),
    ...renderRemarks(remarks, style),
    ...(isBrief || isLong ? renderWorstFiles(locatedIn(run, isWritten), style) : []),
    ...renderCheckouts(run, isWritten, style),
    endsWithProblems ? problems : '',
    ...(options.more ?? []),
    renderTotals(run, isWritten, style, isFailingOnly ? 'nothing fails' : undefined),
    ...renderNext(options.next, style, run.files.length > 0 ? 'Next:' : 'Not looked at:'),
  ];
}
