import type { Document } from '../model/document.js';
import type { Splice } from '../model/edit.js';
import { lineAt, lineIndexAt, lineStart, lineText } from '../model/lines.js';
import { matchesOf, type Range, textOf } from '../model/range.js';
import { applySplices } from '../model/splices.js';
import { anchorOf, blockAfter, blockAt, FENCE_LINE, fencesOf, outlineOf } from '../syntax/outline.js';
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
    'loses a heading': -anchors.length,
    'leaves a list item empty': blocks.filter(({ type, start, end }) => type === 'item' && start === end).length,
    'leaves a code fence open': fences.filter(
      ({ firstLine, lastLine }) => firstLine === lastLine || !FENCE_LINE.test(lineText(doc, lastLine)),
    ).length,
    'leaves a code fence empty': fences.filter(
      ({ firstLine, lastLine }) => !doc.text.slice(lineStart(doc, firstLine + 1), lineStart(doc, lastLine)).trim(),
    ).length,
    'breaks a link to a heading': matchesOf(/\]\(#([^)\s]+)/g, doc.text).filter(({ 1: link = '' }) => !known.has(link))
      .length,
  };
}

/** What a revision does to the outline that it must not, as "loses a heading". */
export const outlineDamage = ({ original, current, splices }: Revision): string | undefined =>
  splices.some((splice) => mayChangeOutline(original, splice))
    ? riseOf(faultsIn(original), faultsIn(current))
    : undefined;

function faultsByRemark(markdown: string): Faults {
  const nodes = markdownNodesOf(markdown);
  return {
    'loses the frontmatter': -nodes.filter((node) => node.type === 'yaml').length,
    'loses a heading': -nodes.filter((node) => node.type === 'heading').length,
    'leaves a list item empty': nodes.filter((node) => node.type === 'listItem' && node.children.length === 0).length,
    'leaves a code fence empty': nodes.filter((node) => node.type === 'code' && !node.value.trim()).length,
  };
}

/** remark slows down sharply on long input. A larger block has passed the outline's check. */
const MAX_SECTION = 20_000;

/** The changed blocks, each with the one below, where a lost line would show. */
function changedSections({ original, splices }: Revision): (Range & { splices: Splice[] })[] {
  const sections: { start: number; end: number; splices: Splice[] }[] = [];
  for (const splice of splices) {
    const [first, last] = [blockAt(original, splice.start), blockAt(original, splice.end)];
    const below = last ? (blockAfter(original, last) ?? last) : outlineOf(original)[0];
    const end = lineStart(
      original,
      lineIndexAt(original, Math.max(splice.end, below?.end ?? original.text.length)) + 1,
    );
    const open = sections.at(-1);
    if (open && splice.start < open.end) {
      open.end = splice.end > open.end ? end : open.end;
      open.splices.push(splice);
    } else
      sections.push({
        start: Math.max(open?.end ?? 0, first ? lineAt(original, first.start).start : 0),
        end,
        splices: [splice],
      });
  }
  return sections.filter(
    (section) =>
      section.end - section.start < MAX_SECTION && section.splices.some((splice) => mayChangeOutline(original, splice)),
  );
}

/** The same question put to a real Markdown parser, as the last check before a write. */
export function damageByRemark(revision: Revision): string | undefined {
  const { original } = revision;
  if (original.kind !== 'markdown') return undefined;
  return changedSections(revision)
    .map((section) =>
      riseOf(
        faultsByRemark(textOf(original, section)),
        faultsByRemark(applySplices(original.text, section.splices, section)),
      ),
    )
    .find(Boolean);
}
