import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from 'diff';
import type { Outcome } from '../plan/outcome.js';
import { changesOf, type Run } from '../plan/run.js';
import type { Skipped } from '../workspace/documents.js';
import { ancestorsOf, displayPath, isWithin } from '../workspace/locations.js';
import { withBom } from '../workspace/read.js';
import { hunksBetween } from './hunks.js';
import { screenFor } from './secrets.js';

export interface Patch {
  /** For `git apply`. */
  readonly text: string;
  /** Where to apply it: `git apply` takes no path that leaves the folder it runs in. */
  readonly folder: string;
  readonly paths: readonly string[];
  /** The changed files that it does not hold. */
  readonly leftOut: readonly Skipped[];
}

/** `git apply` needs a line below a change, but none above. */
function withoutLineAbove(hunk: StructuredPatchHunk): StructuredPatchHunk {
  const { oldStart, oldLines, newStart, newLines, lines } = hunk;
  if (!lines[0]?.startsWith(' ') || oldLines <= 1) return hunk;
  const shorter = { oldLines: oldLines - 1, newLines: newLines - 1, lines: lines.slice(1) };
  return { oldStart: oldStart + 1, newStart: newStart + 1, ...shorter };
}

/** The hunks with the most context that shows no more than a diff would; nothing if even the least does. */
function hunksFor(change: Outcome): StructuredPatchHunk[] | undefined {
  const { original, current } = change;
  const screen = change.screen ?? screenFor(change, change.fixed);
  const isShown = ({ lines }: StructuredPatchHunk): boolean =>
    lines.map((line) => line.replace(/^\\.*|^.\uFEFF?/, '')).every((text) => screen(text) === text);
  // To git, a byte order mark is part of the first line.
  const withContext = (lines: number) =>
    hunksBetween(withBom(original.text, original.bom), withBom(current.text, current.bom), lines);
  const wide = original.kind === 'markdown' ? withContext(3) : undefined;
  if (wide?.every(isShown)) return wide;
  const narrow = withContext(1).map(withoutLineAbove);
  return narrow.every(isShown) ? narrow : undefined;
}

const PRIVATE = 'it is ignored by git, or private';
const SECRET = 'the patch would have to quote a value that may be secret';

/** A patch gets passed around, so it holds nothing from a file that git ignores, and no value that the diff would hide. */
export function patchOf(run: Run): Patch {
  const { cwd, root } = run.survey;
  const held: (Outcome & { hunks: StructuredPatchHunk[] })[] = [];
  const leftOut: Skipped[] = [];
  for (const change of changesOf(run)) {
    const { path, isGitIgnored, scope } = change.original;
    const isPrivate = isGitIgnored || scope === 'local';
    const hunks = isPrivate ? undefined : hunksFor(change);
    if (hunks) held.push({ ...change, hunks });
    else leftOut.push({ path, reason: isPrivate ? PRIVATE : SECRET, loaded: false });
  }
  const holdsAll = (path: string): boolean => held.every(({ original }) => isWithin(path, original.file));
  const folder = [cwd, ...ancestorsOf(root)].find(holdsAll) ?? cwd;
  const texts = held.map(({ original, hunks, isNew }) => {
    const path = displayPath(folder, original.file);
    const names = { oldFileName: isNew ? '/dev/null' : `a/${path}`, newFileName: `b/${path}` };
    return formatPatch({ ...names, oldHeader: undefined, newHeader: undefined, hunks }, FILE_HEADERS_ONLY);
  });
  return { text: texts.join(''), folder, paths: held.map(({ original }) => original.path), leftOut };
}
