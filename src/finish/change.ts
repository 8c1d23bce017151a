import { MASK } from '../report/sanitize.js';

/** Whole lines of masked text, with enough around them to occur once. So it holds no secret, and needs no line number. */
export interface Replacement {
  /** From the project's root. */
  readonly path: string;
  /** Empty makes the file. */
  readonly before: string;
  readonly after: string;
}

/** One `edit` call. It is applied whole or not at all. */
export interface DraftChange {
  /** From 1. */
  readonly number: number;
  readonly why: string;
  /** Why it needs a person's yes; each completes "It …". With none, it passed the guard. */
  readonly flags: readonly string[];
  readonly replacements: readonly Replacement[];
  /** A hash of the call's edits, by which a repeated call is known. */
  readonly call?: string;
  /** It stays in the draft after a write, so that an undo brings it back. */
  readonly isWritten?: boolean;
}

/** The text's two ends count as lines, so that a replacement can name them. */
const framed = (text: string): string => `\n\0\n${text}\n\0\n`;

/** Where the lines stand in a framed text, or -1 unless they occur exactly once. */
function onlyPlaceOf(lines: string, text: string): number {
  const start = text.indexOf(`\n${lines}`);
  return start >= 0 && !text.includes(`\n${lines}`, start + 1) ? start + 1 : -1;
}

/** The line, from 1, at which the lines of a replacement stand in a text; 0 if they do not. */
export function lineOf(lines: string, text: string): number {
  const start = lines ? onlyPlaceOf(lines, framed(text)) : -1;
  return start < 0 ? 0 : Math.max(1, text.slice(0, Math.max(0, start - 3)).split('\n').length);
}

export const holds = (text: string, lines: string): boolean => framed(text).includes(`\n${lines}`);

/** Nothing if it does not fit. */
export function replaced(text: string, { before, after }: Replacement): string | undefined {
  if (before.split(MASK).length !== after.split(MASK).length) return undefined;
  if (before === '') return text === '' ? after : undefined;
  const whole = framed(text);
  const start = onlyPlaceOf(before, whole);
  return start < 0 ? undefined : (whole.slice(0, start) + after + whole.slice(start + before.length)).slice(3, -3);
}

/** The smallest one that turns `old` into `now`, and that does not fit a second time. */
export function replacementOf(path: string, old: string, now: string): Replacement {
  if (old === '') return { path, before: '', after: now };
  const oldText = framed(old);
  const newText = framed(now);
  let same = 0;
  while (same < oldText.length - 3 && oldText[same] === newText[same]) same++;
  let start = oldText.lastIndexOf('\n', same - 1) + 1;
  const growth = newText.length - oldText.length;
  let end = oldText.length;
  while (end > start && end + growth > start && oldText[end - 1] === newText[end + growth - 1]) end--;
  const isLineStart = (): boolean => oldText[end - 1] === '\n' && newText[end + growth - 1] === '\n';
  while (!isLineStart()) end++;
  for (;;) {
    const before = oldText.slice(start, end);
    const isAll = start === 1 && end === oldText.length;
    if (isAll || (before && onlyPlaceOf(before, oldText) >= 0 && !holds(now, before)))
      return { path, before, after: newText.slice(start, end + growth) };
    start = Math.max(1, oldText.lastIndexOf('\n', start - 2) + 1);
    end = oldText.indexOf('\n', end) + 1 || end;
  }
}
