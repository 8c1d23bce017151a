import { formatPatch, type StructuredPatchHunk } from 'diff';
import type { Revision } from '../engine/revision.js';
import { displayPath } from '../workspace/locations.js';
import { withBom } from '../workspace/read.js';
import { hunksOf } from './hunks.js';

/** To git, a byte order mark is part of the first line. */
function asStored({ original, current, splices }: Revision): Revision {
  const shift = Number(original.bom);
  return {
    original: { ...original, text: withBom(original.text, original.bom) },
    current,
    splices: splices.map(({ start, end, text }) => ({ start: start + shift, end: end + shift, text })),
  };
}

function patchHunks(revision: Revision): StructuredPatchHunk[] {
  // Beside a setting there may be a secret, so those files get the least context that `git apply` takes.
  const [above, below] = revision.original.kind === 'markdown' ? [3, 3] : [0, 1];
  let moved = 0;
  return hunksOf(asStored(revision), above, below).map(({ start, end, rows }) => {
    const lines = rows.flatMap(({ sign, text }) =>
      text.endsWith('\n') ? [sign + text.slice(0, -1)] : [sign + text, '\\ No newline at end of file'],
    );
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
