import type { Document } from '../model/document.js';
import { type Draft, withoutFix } from '../model/finding.js';
import { indexAt, type Range } from '../model/range.js';
import { oncePerText } from '../support/once.js';
import { everyPartOf } from '../syntax/embedded.js';
import type { Node, Tree } from '../syntax/tree.js';
import { treeOf } from '../syntax/trees.js';
import { compatible } from './compose.js';
import { type Revision, revise, revisedRange, unrevised, writtenRanges } from './revision.js';
import { outlineDamage } from './structure.js';

/** A token of a file, with the kinds of node that it lies in. */
interface Leaf extends Range {
  readonly path: string;
}

const touches = (sorted: readonly Range[], { start, end }: Range): boolean =>
  (sorted[indexAt(sorted, end)]?.end ?? -1) >= start;

/** Nodes in the same kind of place share one text, which keeps a large file's paths small. */
const pathBelow = oncePerText((above) => oncePerText((type) => `${above.slice(-200)}/${type}`));

function leavesOf({ nodes }: Tree, toHost = (offset: number): number => offset): Leaf[] {
  const paths = new Map<Node | undefined, string>();
  for (const node of nodes) {
    const above = paths.get(node.parent) ?? '';
    // `a || b || c` is one chain, however deep its tree.
    paths.set(node, node.type === node.parent?.type ? above : pathBelow(above)(node.type));
  }
  return nodes
    .filter(({ children, type }) => children.length === 0 && type !== 'Comment')
    .map((node) => ({ start: toHost(node.start), end: toHost(node.end), path: paths.get(node) as string }));
}

/** The leaves of a file and of the embedded code at `ranges`; nothing if any of it does not parse or is empty. */
function allLeavesOf(doc: Document, ranges: readonly Range[]): Leaf[] | undefined {
  const own = treeOf(doc);
  const parts = (ranges.length > 0 ? everyPartOf(doc) : [])
    .filter((part) => touches(ranges, part))
    .map(({ doc: inner, toHost }) => ({ tree: treeOf(inner), toHost }));
  if (own?.isValid === false || parts.some(({ tree }) => tree && (!tree.isValid || tree.nodes.length < 2)))
    return undefined;
  return [...(own ? leavesOf(own) : []), ...parts.flatMap(({ tree, toHost }) => (tree ? leavesOf(tree, toHost) : []))];
}

/**
 * Whether the result parses, and every token that no edit touched is still there and in the same kind of place.
 * `embedded` are the edits that lie in code inside the file.
 */
export function isSound(revision: Revision, embedded: readonly Range[] = []): boolean {
  const { original, current, splices } = revision;
  if (original.kind === 'markdown' && outlineDamage(revision)) return false;
  const ranges = embedded.toSorted((a, b) => a.start - b.start);
  const before = allLeavesOf(original, ranges);
  const after = allLeavesOf(
    current,
    ranges.map((range) => revisedRange(revision, range)),
  );
  if (!before || !after || (after.length === 0 && ranges.length > 0)) return false;
  const kept = before.filter((leaf) => !touches(splices, leaf));
  const written = writtenRanges(splices);
  const now = after.filter((leaf) => !touches(written, leaf));
  return (
    kept.length === now.length &&
    kept.every((leaf, index) => {
      const { start, end } = revisedRange(revision, leaf);
      const twin = now[index] as Leaf;
      return twin.start === start && twin.end === end && twin.path === leaf.path;
    })
  );
}

/** Each parse costs as much as the file is long, so only so many are spent on finding the fixes at fault. */
const MAX_PARSES = 24;

/** Those of the fixes that leave the file sound when applied together. Earlier ones go first. */
export function soundFixes<T extends Pick<Draft, 'edits'>>(doc: Document, fixes: readonly T[]): T[] {
  let parses = 0;
  const add = (kept: readonly T[], more: readonly T[]): readonly T[] => {
    if (more.length === 0 || parses >= MAX_PARSES) return kept;
    parses += 1;
    const all = [...kept, ...more];
    const embedded = [...new Set(all.map(({ edits }) => edits))].flat().filter((edit) => edit.isEmbedded);
    if (isSound(revise(unrevised(doc), all), embedded)) return all;
    const half = more.length >> 1;
    return half === 0 ? kept : add(add(kept, more.slice(0, half)), more.slice(half));
  };
  return [...add([], fixes)];
}

/** Makes manual each fix that would leave the file unsound, alone or beside the safe ones. */
export function withVerifiedFixes<T extends Draft>(doc: Document, drafts: T[]): T[] {
  const fixes = compatible(['safe', 'review'].flatMap((grade) => drafts.filter(({ fix }) => fix === grade)));
  const sound = new Set(soundFixes(doc, fixes).map(({ edits }) => edits));
  const unsound = new Set(fixes.map(({ edits }) => edits).filter((edits) => !sound.has(edits)));
  return unsound.size === 0 ? drafts : drafts.map((draft) => (unsound.has(draft.edits) ? withoutFix(draft) : draft));
}
