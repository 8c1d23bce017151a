import { formatPatch, type StructuredPatchHunk } from 'diff';
import type { Document } from '../model/document.js';
import type { Outcome } from '../plan/outcome.js';
import { changesOf, type Run } from '../plan/run.js';
import type { Skipped } from '../workspace/documents.js';
import { ancestorsOf, displayPath, isWithin } from '../workspace/locations.js';
import { withBom } from '../workspace/read.js';
import { hunksBetween } from './hunks.js';
import { printable, shellWord } from './sanitize.js';
import { screenFor } from './secrets.js';
import { counted } from './style.js';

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

const isPrivate = ({ isGitIgnored, scope }: Document): boolean => isGitIgnored || scope === 'local';

/** A patch gets passed around, so it holds nothing from a file that git ignores, and no value that the diff would hide. */
export function patchOf(run: Run): Patch {
  const { cwd, root } = run.survey;
  const changes = changesOf(run).map((change) => ({
    doc: change.original,
    isNew: change.isNew,
    hunks: isPrivate(change.original) ? undefined : hunksFor(change),
  }));
  const held = changes.flatMap(({ hunks, ...file }) => (hunks ? [{ ...file, hunks }] : []));
  const folder = [cwd, ...ancestorsOf(root)].find((path) => held.every(({ doc }) => isWithin(path, doc.file))) ?? cwd;
  const texts = held.map(({ doc, hunks, isNew }) => {
    const path = displayPath(folder, doc.file);
    const patch = {
      oldFileName: isNew ? '/dev/null' : `a/${path}`,
      newFileName: `b/${path}`,
      oldHeader: undefined,
      newHeader: undefined,
      hunks,
    };
    return formatPatch(patch, { includeIndex: false, includeUnderline: false, includeFileHeaders: true });
  });
  const leftOut = changes
    .filter(({ hunks }) => !hunks)
    .map(({ doc }) => ({
      path: doc.path,
      reason: isPrivate(doc)
        ? 'it is ignored by git, or private'
        : 'the patch would have to quote a value that may be secret',
      loaded: false,
    }));
  return { text: texts.join(''), folder, paths: held.map(({ doc }) => doc.path), leftOut };
}

/** What `--patch` says that it did. */
export function renderPatchNote({ folder, paths, leftOut }: Patch, file: string, cwd: string): string {
  const where =
    folder === cwd ? `git apply ${shellWord(file)}` : `git apply, in ${printable(displayPath(cwd, folder))}`;
  return [
    paths.length === 0
      ? `${printable(file)} is empty${leftOut.length === 0 ? ', as there is nothing to fix' : ''}.`
      : `Wrote the fixes for ${counted(paths.length, 'file')} to ${printable(file)}. Apply them with: ${where}`,
    ...leftOut.map(({ path, reason }) => `Left out ${printable(path)}: ${reason}. Use --write for it.`),
  ].join('\n');
}
