import { diffArrays } from 'diff';
import type { Range } from '../model/range.js';
import type { Hunk } from './hunks.js';
import { LONG_LINE, type Row } from './rows.js';
import type { Screen } from './secrets.js';
import type { Style } from './style.js';

/** Where words have no spaces between them, each character is one. */
const WORD = /[\w\u00c0-\u024f]+|./gsu;
const MAX_MARKED = 4000;

/** Two rows with their changed words marked. None is where most changed, as marks would then only be noise. */
function withMarks(before: Row, after: Row): [Row, Row] {
  const length = before.text.length + after.text.length;
  if (length > MAX_MARKED) return [before, after];
  const parts = diffArrays(before.text.match(WORD) ?? [], after.text.match(WORD) ?? [], { maxEditLength: 160 }) ?? [];
  const changed = parts.flatMap(({ added, removed, value }) => (added || removed ? value : [])).join('');
  const marked = (row: Row, side: 'removed' | 'added'): Row => {
    const marks: Range[] = [];
    let start = 0;
    for (const part of parts.filter((one) => one[side] || !(one.added || one.removed))) {
      const end = start + part.value.join('').length;
      if (part[side]) marks.push({ start, end });
      start = end;
    }
    return { ...row, marks };
  };
  return changed.length > 0.6 * length ? [before, after] : [marked(before, 'removed'), marked(after, 'added')];
}

/** A run of removed lines and the added ones after it. Words are marked where the lines pair up. */
function compared(rows: readonly Row[], style: Style): readonly Row[] {
  const removed = rows.filter(({ sign }) => sign === '-');
  const isShown = style.isColoured || removed.some(({ text }) => text.length > LONG_LINE);
  if (!isShown || rows.length !== 2 * removed.length) return rows;
  const pairs = removed.map((row, index) => withMarks(row, rows[removed.length + index] as Row));
  return [...pairs.map(([before]) => before), ...pairs.map(([, after]) => after)];
}

/** A hunk's lines as rows, numbered as in the old text. */
export function rowsOfHunk({ oldStart, lines }: Hunk, screen: Screen, style: Style): Row[] {
  const runs: Row[][] = [[]];
  let line = oldStart;
  for (const entry of lines.filter((one) => !one.startsWith('\\'))) {
    const sign = entry[0] as Row['sign'];
    const row = { sign, line: sign === '+' ? undefined : line++, text: screen(entry.slice(1).replace(/\r$/, '')) };
    if (sign === ' ') runs.push([row], []);
    else runs.at(-1)?.push(row);
  }
  const rows = runs.flatMap((run) => compared(run, style));
  // A blank line at either end adds nothing.
  return rows.filter((row, index) => row.sign !== ' ' || row.text.trim() || (index > 0 && index < rows.length - 1));
}
