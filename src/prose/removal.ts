import type { Document } from '../model/document.js';
import type { Edit } from '../model/edit.js';
import { lineCount, lineIndexAt, lineStart, lineText, neighbourLine } from '../model/lines.js';
import type { Project } from '../model/project.js';
import type { Range } from '../model/range.js';
import { blockAt, fenceAt } from '../syntax/outline.js';
import { isLinkTarget } from './headings.js';
import { isNumberReferredTo, seriesOf, stepNumberAt } from './numbering.js';

const isBlank = (doc: Document, line: number): boolean => /^[\s>]*$/.test(lineText(doc, line));

const isRule = (doc: Document, line: number | undefined): boolean => /^-{3,}\s*$/.test(lineText(doc, line ?? -1));

/** The lines of `range`, with the blank lines and the `---` that would otherwise stand twice or at an end. */
function linesWithSpacing(doc: Document, range: Range): Range {
  const fence = fenceAt(doc, range.start);
  let first = lineIndexAt(doc, range.start);
  let after = lineIndexAt(doc, range.end) + 1;
  const isInside = fence !== undefined && first > fence.firstLine;
  const top = isInside ? fence.firstLine + 1 : 0;
  const bottom = isInside ? fence.lastLine : lineCount(doc);
  const below = neighbourLine(doc, after - 1, 1);
  const above = neighbourLine(doc, first, -1);
  const needsNoRule = isRule(doc, above) || lineText(doc, above ?? -1).startsWith('#');
  if (!isInside && needsNoRule && isRule(doc, below)) after = (below as number) + 1;
  const hasSpaceAbove = first === top || isBlank(doc, first - 1);
  while (hasSpaceAbove && after < bottom && isBlank(doc, after)) after++;
  while (after >= bottom && first > top && isBlank(doc, first - 1)) first--;
  return { start: lineStart(doc, first), end: lineStart(doc, after) };
}

/** Takes out whole lines, and renumbers the steps after them. Nothing if a link or a number leads to one of those. */
export function removeStep(doc: Document, range: Range, project: Project): Edit | undefined {
  const number = stepNumberAt(doc, range.start);
  const numbers = number && seriesOf(doc, number);
  if (number && isNumberReferredTo(doc, number, () => project.markdownBeside(doc))) return undefined;
  // A numbered list of one item would be left.
  if (numbers?.length === 2 && blockAt(doc, range.start)?.type === 'item') return undefined;
  const moved = [range, ...(numbers?.filter(({ start }) => start > range.end) ?? [])];
  const headings = moved.flatMap(({ start }) => blockAt(doc, start) ?? []).filter(({ type }) => type === 'heading');
  if (headings.some((heading) => isLinkTarget(doc, heading, project.documents))) return undefined;
  return { text: '', numbers, ...linesWithSpacing(doc, range) };
}
