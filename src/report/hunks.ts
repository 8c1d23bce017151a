import { type StructuredPatchHunk, structuredPatch } from 'diff';
import type { Revision } from '../engine/revision.js';
import type { Splice } from '../model/edit.js';
import { lineAt, lineCount, lineIndexAt, lineStart, lineText } from '../model/lines.js';
import { textOf } from '../model/range.js';
import { applySplices } from '../model/splices.js';

export type Hunk = Pick<StructuredPatchHunk, 'oldStart' | 'oldLines' | 'lines'>;

export const hunksBetween = (before: string, after: string, context: number): StructuredPatchHunk[] =>
  structuredPatch('', '', before, after, undefined, undefined, { context }).hunks;

/** The changed lines of a revision. Each run of them is compared alone, so that a blank line cannot tie two changes together. */
function changedRuns({ original, splices }: Revision): StructuredPatchHunk[] {
  const runs: { start: number; end: number; splices: Splice[] }[] = [];
  for (const splice of splices) {
    const { start } = lineAt(original, splice.start);
    const last = runs.at(-1);
    const run = last && start <= last.end ? last : { start, end: 0, splices: [] };
    run.end = lineStart(original, lineIndexAt(original, splice.end) + 1);
    run.splices.push(splice);
    if (run !== last) runs.push(run);
  }
  return runs.flatMap((run) =>
    hunksBetween(textOf(original, run), applySplices(original.text, run.splices, run), 0).map((hunk) => ({
      ...hunk,
      oldStart: hunk.oldStart + lineIndexAt(original, run.start),
    })),
  );
}

/** What a report shows of a revision. */
export function hunksOf(revision: Revision, context: number): Hunk[] {
  const { original } = revision;
  const count = lineCount(original) - Number(original.text.endsWith('\n'));
  const hunks: Hunk[] = [];
  const showUpTo = (hunk: Hunk, line: number): void => {
    for (; hunk.oldStart + hunk.oldLines < Math.min(line, count + 1); hunk.oldLines++)
      hunk.lines.push(` ${lineText(original, hunk.oldStart + hunk.oldLines - 1)}`);
  };
  const runs = changedRuns(revision);
  for (const [index, { oldStart, oldLines, lines }] of runs.entries()) {
    const last = hunks.at(-1);
    const from = Math.max(1, oldStart - context);
    const hunk = last && from <= last.oldStart + last.oldLines ? last : { oldStart: from, oldLines: 0, lines: [] };
    if (hunk !== last) hunks.push(hunk);
    showUpTo(hunk, oldStart);
    hunk.oldLines += oldLines;
    for (const line of lines) hunk.lines.push(line);
    showUpTo(hunk, Math.min(oldStart + oldLines + context, runs[index + 1]?.oldStart ?? Number.POSITIVE_INFINITY));
  }
  return hunks;
}
