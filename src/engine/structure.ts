import type { Document } from '../model/document.js';
import type { Splice } from '../model/edit.js';
import { lineAt, lineIndexAt, lineStart, lineText } from '../model/lines.js';
import { type Range, textOf } from '../model/range.js';
import { applySplices } from '../model/splices.js';
import { anchorLinksIn, anchorOf, blockAfter, blockAt, FENCE_LINE, fencesOf, outlineOf } from '../syntax/outline.js';
import { markdownNodesOf } from '../syntax/remark.js';
import type { Revision } from './revision.js';

/** Counts that an edit to Markdown must not raise, by what a rise would mean. */
type Faults = Readonly<Record<string, number>>;

const riseOf = (before: Faults, after: Faults): string | undefined =>
  Object.keys(after).find((fault) => (after[fault] as number) > (before[fault] as number));

/** A swap of words inside a line cannot change the outline, unless the line is a heading. */
function mayChangeOutline(doc: Document, { start, end, text }: Splice): boolean {
  const line = lineAt(doc, start);
  const keepsText = /[\w\u0080-\uffff]/.test(doc.text.slice(end, line.end)) || /^\w/.test(text);
  return end > line.end || !keepsText || text.includes('\n') || doc.text[line.start] === '#' || start === line.start;
}

function faultsIn(doc: Document): Faults {
  const blocks = outlineOf(doc);
  const anchors = blocks.filter(({ type }) => type === 'heading').map((heading) => anchorOf(textOf(doc, heading)));
  const known = new Set(anchors);
  const fences = fencesOf(doc);
  return {
    'leaves a list item empty': blocks.filter(({ type, start, end }) => type === 'item' && start === end).length,
    'leaves a code fence open': fences.filter(
      ({ firstLine, lastLine }) => firstLine === lastLine || !FENCE_LINE.test(lineText(doc, lastLine)),
    ).length,
    'leaves a code fence empty': fences.filter(
      ({ firstLine, lastLine }) => !doc.text.slice(lineStart(doc, firstLine + 1), lineStart(doc, lastLine)).trim(),
    ).length,
    'breaks a link to a heading': anchorLinksIn(doc).filter(({ anchor }) => !known.has(anchor)).length,
  };
}

/** What a revision does to the outline that it must not, as "leaves a code fence open". */
export const outlineDamage = ({ original, current, splices }: Revision): string | undefined =>
  splices.some((splice) => mayChangeOutline(original, splice))
    ? riseOf(faultsIn(original), faultsIn(current))
    : undefined;

/** `removed` is how many headings an edit takes out on purpose. */
function faultsByRemark(markdown: string, removed = 0): Faults {
  const nodes = markdownNodesOf(markdown);
  return {
    'loses the frontmatter': -nodes.filter((node) => node.type === 'yaml').length,
    'loses a heading': removed - nodes.filter((node) => node.type === 'heading').length,
    'leaves a list item empty': nodes.filter((node) => node.type === 'listItem' && node.children.length === 0).length,
    'leaves a code fence empty': nodes.filter((node) => node.type === 'code' && !node.value.trim()).length,
  };
}

/** remark slows down sharply on long input. A larger block has passed the outline's check. */
const MAX_SECTION = 20_000;

interface Section {
  readonly start: number;
  end: number;
  readonly splices: Splice[];
}

/** The lines of the blocks that a splice changes, and of the block below, where a lost line would show. */
function linesAround(doc: Document, splice: Splice): Range {
  const first = blockAt(doc, splice.start);
  const last = blockAt(doc, splice.end);
  const below = last ? (blockAfter(doc, last) ?? last) : outlineOf(doc)[0];
  const lastLine = lineIndexAt(doc, Math.max(splice.end, below?.end ?? doc.text.length));
  return { start: first ? lineAt(doc, first.start).start : 0, end: lineStart(doc, lastLine + 1) };
}

function changedSections({ original, splices }: Revision): Section[] {
  const sections: Section[] = [];
  for (const splice of splices) {
    const { start, end } = linesAround(original, splice);
    const open = sections.at(-1);
    if (open && splice.start < open.end) {
      if (splice.end > open.end) open.end = end;
      open.splices.push(splice);
    } else sections.push({ start: Math.max(open?.end ?? 0, start), end, splices: [splice] });
  }
  return sections.filter(
    ({ start, end, splices }) =>
      end - start < MAX_SECTION && splices.some((splice) => mayChangeOutline(original, splice)),
  );
}

const headingsIn = (doc: Document, splices: readonly Splice[]): number =>
  splices.flatMap((splice) => textOf(doc, splice).match(/^[ \t>]*#{1,6} /gm) ?? []).length;

/** The same question put to a real Markdown parser, as the last check before a write. */
export function damageByRemark(revision: Revision): string | undefined {
  const { original } = revision;
  if (original.kind !== 'markdown') return undefined;
  return changedSections(revision)
    .map((section) => {
      const before = faultsByRemark(textOf(original, section), headingsIn(original, section.splices));
      return riseOf(before, faultsByRemark(applySplices(original.text, section.splices, section)));
    })
    .find(Boolean);
}
