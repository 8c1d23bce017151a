import { diffWords } from 'diff';
import type { Range } from '../model/range.js';
import { once } from '../support/once.js';
import type { Hunk } from './hunks.js';
import type { Row } from './rows.js';
import type { Screen } from './secrets.js';
import type { Style } from './style.js';

/** Its dictionary takes 15 ms to load, which only a reader at a terminal gains from. */
const segmenter = once(() => new Intl.Segmenter(undefined, { granularity: 'word' }));
const MAX_MARKED = 4000;

/** The changed words of two texts. Nothing where most of it changed, as marks would then only be noise. */
function changedWords(before: string, after: string, style: Style): [Range[], Range[]] {
  if (!before || !after || before.length + after.length > MAX_MARKED) return [[], []];
  const intlSegmenter = style.isColoured && /[\u3040-\u9fff]/.test(before + after) ? segmenter() : undefined;
  const changes = diffWords(before, after, { intlSegmenter, maxEditLength: 80 }) ?? [];
  const marksIn = (text: string, side: 'removed' | 'added'): Range[] => {
    const marks: { start: number; end: number }[] = [];
    let offset = 0;
    // The library may move white space between parts, so each is found by its other characters.
    for (const change of changes.filter((one) => one[side] || !(one.added || one.removed)))
      for (const word of change.value.match(/\S+/g) ?? []) {
        const start = text.indexOf(word, offset);
        const last = marks.at(-1);
        if (change[side] && last?.end === offset) last.end = start + word.length;
        else if (change[side]) marks.push({ start, end: start + word.length });
        offset = start + word.length;
      }
    return marks;
  };
  const marks: [Range[], Range[]] = [marksIn(before, 'removed'), marksIn(after, 'added')];
  const marked = marks.flat().reduce((sum, { start, end }) => sum + end - start, 0);
  return marked > 0.6 * (before.length + after.length) ? [[], []] : marks;
}

/** Marks the changed words of a run of removed lines and the added ones after it. */
function marked(removed: readonly Row[], added: readonly Row[], style: Style): Row[] {
  const isWorthIt =
    style.isColoured || (removed.length === added.length && removed.some(({ text }) => text.length > 60));
  if (!isWorthIt) return [...removed, ...added];
  // Lines that pair up are compared one by one, which keeps a long run cheap.
  const groups =
    removed.length === added.length ? removed.map((row, index) => [[row], [added[index] as Row]]) : [[removed, added]];
  const sides = groups.map((group) => {
    const [before = '', after = ''] = group.map((rows) => rows.map(({ text }) => text).join('\n'));
    return changedWords(before, after, style).map((marks, side) => {
      let offset = 0;
      return (group[side] ?? []).map((row) => {
        const base = offset;
        offset += row.text.length + 1;
        const own = marks.filter(({ start, end }) => start < offset - 1 && end > base);
        return { marks: own.map(({ start, end }) => ({ start: start - base, end: end - base })), ...row };
      });
    });
  });
  return [0, 1].flatMap((side) => sides.flatMap((pair) => pair[side] ?? []));
}

/** A hunk's lines as rows, numbered as in the old text. */
export function rowsOfHunk({ oldStart, lines }: Hunk, screen: Screen, style: Style): Row[] {
  const rows: Row[][] = [];
  let [removed, added]: [Row[], Row[]] = [[], []];
  const flush = (): void => {
    rows.push(marked(removed, added, style));
    [removed, added] = [[], []];
  };
  let line = oldStart;
  for (const entry of lines) {
    const text = screen(entry.slice(1).replace(/\r$/, ''));
    if (entry[0] === '-') removed.push({ sign: '-', line: line++, text });
    else if (entry[0] === '+') added.push({ sign: '+', text });
    else if (entry[0] === ' ') {
      flush();
      rows.push([{ sign: ' ', line: line++, text }]);
    }
  }
  flush();
  const all = rows.flat();
  // A blank line at either end adds nothing.
  return all.filter((row, index) => row.sign !== ' ' || row.text.trim() || (index > 0 && index < all.length - 1));
}
