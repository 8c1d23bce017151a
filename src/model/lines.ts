import { oncePer } from '../support/once.js';
import { lastAtMost, type Range } from './range.js';

interface Source {
  readonly text: string;
}

/** How far a look at the surroundings reaches, so that one huge line costs no more than many short ones. */
export const REACH = 1000;

const lineStartsOf = oncePer(({ text }: Source): number[] => {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
});

const itself = (start: number): number => start;

export const lineCount = (source: Source): number => lineStartsOf(source).length;

/** Where a line starts; past the last line, where the text ends. */
export const lineStart = (source: Source, index: number): number => lineStartsOf(source)[index] ?? source.text.length;

/** A line without its line end. */
export function lineRange(source: Source, index: number): Range {
  const { text } = source;
  const starts = lineStartsOf(source);
  const start = starts[index] ?? text.length;
  if (index + 1 >= starts.length) return { start, end: text.length };
  const end = (starts[index + 1] as number) - 1;
  return { start, end: end > start && text[end - 1] === '\r' ? end - 1 : end };
}

export const lineIndexAt = (source: Source, offset: number): number => lastAtMost(lineStartsOf(source), offset, itself);

export const lineAt = (source: Source, offset: number): Range => lineRange(source, lineIndexAt(source, offset));

/** The start of a line's text; empty outside the file. */
export function lineText(source: Source, index: number): string {
  if (index < 0) return '';
  const { start, end } = lineRange(source, index);
  return source.text.slice(start, Math.min(end, start + 2 * REACH));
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

export const indentOf = (line: string): string => /^[ \t>]*/.exec(line)?.[0] ?? '';

export function positionOf(source: Source, offset: number): { line: number; column: number } {
  const index = lineIndexAt(source, offset);
  return { line: index + 1, column: offset - lineStart(source, index) + 1 };
}

/** The line end in use at `offset`; the last line borrows its neighbour's. */
export function lineEndAt(source: Source, offset: number): string {
  const index = Math.min(lineIndexAt(source, offset), lineCount(source) - 2);
  return index >= 0 && source.text[lineRange(source, index).end] === '\r' ? '\r\n' : '\n';
}
