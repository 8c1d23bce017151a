import { diffArrays } from 'diff';
import type { Revision } from '../engine/revision.js';
import { applySplices, type Splice } from '../syntax/edit.js';
import { lineIndexAt, linesOf } from '../syntax/lines.js';

export interface Row {
  readonly sign: ' ' | '-' | '+';
  /** With its line end, if it has one. */
  readonly text: string;
}

export interface Hunk {
  /** Indexes of lines in the original; `end` is exclusive. */
  readonly start: number;
  end: number;
  readonly rows: Row[];
}

const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Each run of replaced lines. Only the lines that an edit touches are compared, so the cost follows the edits. */
function changedRuns({ original, splices }: Revision): { start: number; end: number; added: string[] }[] {
  const lines = linesOf(original);
  const spans: { first: number; last: number; splices: Splice[] }[] = [];
  for (const splice of splices) {
    const [first, last] = [lineIndexAt(original, splice.start), lineIndexAt(original, splice.end)];
    const span = spans.at(-1);
    if (span && first <= span.last) {
      span.last = last;
      span.splices.push(splice);
    } else spans.push({ first, last, splices: [splice] });
  }
  const runs: ReturnType<typeof changedRuns> = [];
  for (const span of spans) {
    const range = { start: lines[span.first]?.start ?? 0, end: lines[span.last + 1]?.start ?? original.text.length };
    const [before, after] = [
      splitLines(original.text.slice(range.start, range.end)),
      splitLines(applySplices(original.text, span.splices, range)),
    ];
    const whole = [
      { removed: true, added: false, value: before },
      { removed: false, added: true, value: after },
    ];
    let line = span.first;
    for (const { added, removed, value } of (before.length + after.length > 2 &&
      diffArrays(before, after, { maxEditLength: 200 })) ||
      whole) {
      const start = line;
      if (!added) line += value.length;
      if (!added && !removed) continue;
      if (runs.at(-1)?.end !== start) runs.push({ start, end: start, added: [] });
      const run = runs.at(-1) as (typeof runs)[number];
      run.end = line;
      if (added) for (const text of value) run.added.push(text);
    }
  }
  return runs;
}

/** The changes with some unchanged lines above and below each. */
export function hunksOf(revision: Revision, above: number, below: number): Hunk[] {
  const lines = splitLines(revision.original.text);
  const hunks: Hunk[] = [];
  const extend = (hunk: Hunk, sign: Row['sign'], end: number): void => {
    for (; hunk.end < Math.min(end, lines.length); hunk.end++)
      hunk.rows.push({ sign, text: lines[hunk.end] as string });
  };
  for (const run of changedRuns(revision)) {
    let hunk = hunks.at(-1);
    if (!hunk || run.start - hunk.end >= above + below) {
      if (hunk) extend(hunk, ' ', hunk.end + below);
      const start = Math.max(0, run.start - above);
      hunk = { start, end: start, rows: [] };
      hunks.push(hunk);
    }
    extend(hunk, ' ', run.start);
    extend(hunk, '-', run.end);
    for (const text of run.added) hunk.rows.push({ sign: '+', text });
  }
  const last = hunks.at(-1);
  if (last) extend(last, ' ', last.end + below);
  return hunks;
}
