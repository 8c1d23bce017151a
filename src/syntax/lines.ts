import { oncePer } from './document.js';
import { indexAt, type Range } from './range.js';

interface Source {
  readonly text: string;
}

/** How far a look at the surroundings reaches, so that one huge line costs no more than many short ones. */
const REACH = 1000;

/** Each line without its line end. */
export const linesOf = oncePer(({ text }: Source): Range[] => {
  const lines: Range[] = [];
  let start = 0;
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
    lines.push({ start, end: end > start && text[end - 1] === '\r' ? end - 1 : end });
    start = end + 1;
  }
  lines.push({ start, end: text.length });
  return lines;
});

export const lineIndexAt = (source: Source, offset: number): number => indexAt(linesOf(source), offset);

export const lineAt = (source: Source, offset: number): Range => linesOf(source)[lineIndexAt(source, offset)] as Range;

/** The start of a line's text; empty outside the file. */
export function lineText(source: Source, index: number): string {
  const line = linesOf(source)[index];
  return line ? source.text.slice(line.start, Math.min(line.end, line.start + 2 * REACH)) : '';
}

export const textBefore = (source: Source, offset: number): string =>
  source.text.slice(Math.max(lineAt(source, offset).start, offset - REACH), offset);

export const textAfter = (source: Source, offset: number): string =>
  source.text.slice(offset, Math.min(lineAt(source, offset).end, offset + REACH));

export const lineAround = (source: Source, offset: number): string =>
  textBefore(source, offset) + textAfter(source, offset);

/** The nearest line with text above (-1) or below (1) the given one, within a few lines. */
export function neighbourLine(source: Source, index: number, step: 1 | -1): number | undefined {
  for (let distance = 1; distance <= 4; distance++) {
    if (lineText(source, index + step * distance).trim()) return index + step * distance;
  }
  return undefined;
}

export const neighbourText = (source: Source, offset: number, step: 1 | -1): string =>
  lineText(source, neighbourLine(source, lineIndexAt(source, offset), step) ?? -1);

export const indentOf = (line: string): string => /^[ \t>]*/.exec(line)?.[0] ?? '';

export function positionOf(source: Source, offset: number): { line: number; column: number } {
  return { line: lineIndexAt(source, offset) + 1, column: offset - lineAt(source, offset).start + 1 };
}

/** The line end in use at `offset`; the last line borrows its neighbour's. */
export function lineEndAt(source: Source, offset: number): string {
  const lines = linesOf(source);
  const line = lines[Math.min(lineIndexAt(source, offset), lines.length - 2)];
  return line && source.text[line.end] === '\r' ? '\r\n' : '\n';
}
