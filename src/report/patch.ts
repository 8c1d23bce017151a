import { formatPatch, type StructuredPatchHunk } from 'diff';
import type { Revision } from '../engine/revision.js';
import { displayPath } from '../workspace/locations.js';
import { withBom } from '../workspace/read.js';
import { hunksOf } from './hunks.js';

function patchHunks(revision: Revision): StructuredPatchHunk[] {
  const { bom, kind } = revision.original;
  // Beside a setting there may be a secret, so those files get the least context that `git apply` takes.
  const hunks = kind === 'markdown' ? hunksOf(revision, 3, 3) : hunksOf(revision, 0, 1);
  let moved = 0;
  return hunks.map(({ start, end, rows }) => {
    const firsts = start === 0 ? [rows.find((row) => row.sign !== '+'), rows.find((row) => row.sign !== '-')] : [];
    const lines = rows.flatMap((row) => {
      const isFirst = bom && firsts.includes(row);
      const texts =
        isFirst && row.sign === ' ' && firsts[0] !== firsts[1]
          ? [`-${withBom(row.text, row === firsts[0])}`, `+${withBom(row.text, row === firsts[1])}`]
          : [row.sign + withBom(row.text, isFirst)];
      return texts.flatMap((text) =>
        text.endsWith('\n') ? [text.slice(0, -1)] : [text, '\\ No newline at end of file'],
      );
    });
    const newLines = rows.filter((row) => row.sign !== '-').length;
    const hunk = { oldStart: start + 1, oldLines: end - start, newStart: start + 1 + moved, newLines, lines };
    moved += newLines - hunk.oldLines;
    return hunk;
  });
}

/** A patch for `git apply`, run in `folder`. Nothing in it is masked. */
export const renderPatch = (revisions: readonly Revision[], folder: string): string =>
  revisions
    .map((revision) => {
      const path = displayPath(folder, revision.original.file);
      const patch = {
        oldFileName: `a/${path}`,
        newFileName: `b/${path}`,
        oldHeader: undefined,
        newHeader: undefined,
        hunks: patchHunks(revision),
      };
      return formatPatch(patch, { includeIndex: false, includeUnderline: false, includeFileHeaders: true });
    })
    .join('');
