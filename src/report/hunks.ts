import { diffArrays } from 'diff';
import type { Revision } from '../engine/revision.js';
import { applySplices, type Splice } from '../model/edit.js';
import { lineIndexAt, lineStart } from '../model/lines.js';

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

/** Lines of the original, and what takes their place. */
interface Run {
  readonly start: number;
  end: number;
  readonly added: string[];
}

interface Span {
  readonly first: number;
  last: number;
  readonly splices: Splice[];
}

const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Only the lines that an edit touches are compared, so the cost follows the edits. */
function touchedSpans({ original, splices }: Revision): Span[] {
  const spans: Span[] = [];
  for (const splice of splices) {
    const first = lineIndexAt(original, splice.start);
    const last = lineIndexAt(original, splice.end);
    const span = spans.at(-1);
    if (span && first <= span.last) {
      span.last = last;
      span.splices.push(splice);
    } else spans.push({ first, last, splices: [splice] });
  }
  return spans;
}

function changedRuns(revision: Revision): Run[] {
  const { original } = revision;
  const runs: Run[] = [];
  const addRun = (start: number, removed: number, added: readonly string[]): void => {
    if (runs.at(-1)?.end !== start) runs.push({ start, end: start, added: [] });
    const run = runs.at(-1) as Run;
    run.end = start + removed;
    for (const text of added) run.added.push(text);
  };
  for (const { first, last, splices } of touchedSpans(revision)) {
    const range = { start: lineStart(original, first), end: lineStart(original, last + 1) };
    const before = splitLines(original.text.slice(range.start, range.end));
    const after = splitLines(applySplices(original.text, splices, range));
    // A removed line takes its line end along, which touches the next line and leaves it as it was.
    if (before.length > 1 && before.at(-1) === after.at(-1)) {
      before.pop();
      after.pop();
    }
    const mayShareLines = before.length + after.length > 2 && after.length > 0;
    const changes = mayShareLines && diffArrays(before, after, { maxEditLength: 200 });
    if (!changes) addRun(first, before.length, after);
    let line = first;
    for (const { added, removed, value } of changes || []) {
      if (added || removed) addRun(line, removed ? value.length : 0, added ? value : []);
      if (!added) line += value.length;
    }
  }
  return runs;
}

/** The changes with some unchanged lines above and below each. */
export function hunksOf(revision: Revision, above: number, below: number): Hunk[] {
  const { original } = revision;
  const hunks: Hunk[] = [];
  const extend = (hunk: Hunk, sign: Row['sign'], end: number): void => {
    for (; hunk.end < end; hunk.end++) {
      const text = original.text.slice(lineStart(original, hunk.end), lineStart(original, hunk.end + 1));
      if (!text) return;
      hunk.rows.push({ sign, text });
    }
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
