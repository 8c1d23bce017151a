import { groupedBy } from '../support/grouped.js';
import { type Edit, replace, type Splice } from './edit.js';
import { lineAt, lineEndAt, lineIndexAt, lineStart, textAfter, textBefore } from './lines.js';
import { contains, indexAt, type Range, rangeAt, textOf } from './range.js';

type Source = { readonly text: string };

const LINE_LEAD = /^[ \t>]*(?:[-*+#][ \t]+|\/\/[ \t]*)?$/;
const LINE_TRAIL = /^[ \t]*(?:[,;][ \t]*)?((?:#|\/\/).*)?$/;

const COMMENT = /#|\/\//;

const cut = (start: number, end: number): Splice => ({ start, end, text: '' });

/** Neighbouring items of a list that go together, and those beside them that stay. */
interface Removal extends Range {
  readonly previous?: Range;
  readonly next?: Range;
}

const commaAfter = (source: Source, offset: number): string => /^[ \t]*,/.exec(textAfter(source, offset))?.[0] ?? '';

/** The items fill their lines, but for a `comment` that stays. */
function removeOwnLines(
  source: Source,
  { start, end, previous, next }: Removal,
  comment: string | undefined,
): Splice[] {
  const bullet = /[-*+][ \t]+$/.exec(textBefore(source, start))?.[0] ?? '';
  const lines = comment
    ? cut(start - bullet.length, lineAt(source, end).end - comment.length)
    : cut(lineAt(source, start).start, lineStart(source, lineIndexAt(source, end) + 1));
  const strandsComma = previous && !next && !commaAfter(source, end) && source.text[previous.end] === ',';
  return strandsComma ? [cut(previous.end, previous.end + 1), lines] : [lines];
}

function removeItems(source: Source, removal: Removal): Splice[] {
  const { start, end, previous, next } = removal;
  const trail = textAfter(source, end);
  const endsLine = LINE_TRAIL.exec(trail);
  const comment = endsLine?.[1];
  if (endsLine && LINE_LEAD.test(textBefore(source, start))) return removeOwnLines(source, removal, comment);
  if (next && !comment && (!previous || next.start <= lineAt(source, end).end)) return [cut(start, next.start)];
  const padding = /[{[(]( +)$/.exec(textBefore(source, start))?.[1];
  if (!previous && padding) return [cut(start - padding.length, end + (/^,? */.exec(trail)?.[0].length ?? 0))];
  if (previous && !COMMENT.test(source.text.slice(previous.end, start))) return [cut(previous.end, end)];
  return [cut(start, end + commaAfter(source, end).length)];
}

function removeFromList(source: Source, list: readonly Range[], edits: readonly Edit[]): Splice[] {
  const removed = new Set(edits.map(({ start }) => indexAt(list, start)));
  // A comment between two items parts their removals, so that it stays.
  const goesWithPrevious = (index: number): boolean =>
    removed.has(index) &&
    removed.has(index - 1) &&
    !COMMENT.test(source.text.slice(list[index - 1]?.end, list[index]?.start));
  return [...removed]
    .filter((first) => !goesWithPrevious(first))
    .flatMap((first) => {
      let last = first;
      while (goesWithPrevious(last + 1)) last++;
      const { start } = list[first] as Range;
      const { end } = list[last] as Range;
      return removeItems(source, { start, end, previous: list[first - 1], next: list[last + 1] });
    });
}

/** Lowers each number by how many steps before it go. */
function renumber(source: Source, numbers: readonly Range[], edits: readonly Edit[]): Splice[] {
  const removed = edits.toSorted((a, b) => a.start - b.start);
  const splices: Splice[] = [];
  let gone = 0;
  for (const number of numbers) {
    if (rangeAt(removed, number.start)) gone++;
    else if (gone > 0) splices.push(replace(number, String(Number(textOf(source, number)) - gone)));
  }
  return splices;
}

function editsBy(key: 'list' | 'numbers', edits: readonly Edit[]): [readonly Range[], Edit[]][] {
  const sharing = groupedBy(
    edits.filter((edit) => edit[key]),
    (edit) => edit[key],
  );
  return sharing.map((group) => [group[0][key] as readonly Range[], group]);
}

const withOwnLineEnds = (source: Source, edit: Edit): Splice =>
  edit.text.includes('\n') ? replace(edit, edit.text.replace(/\r?\n/g, lineEndAt(source, edit.start))) : edit;

const resolved = (source: Source, edits: readonly Edit[]): Splice[] => [
  ...edits.filter(({ list }) => !list).map((edit) => withOwnLineEnds(source, edit)),
  ...editsBy('list', edits).flatMap(([list, own]) => removeFromList(source, list, own)),
  ...editsBy('numbers', edits).flatMap(([numbers, own]) => renumber(source, numbers, own)),
];

/** Keeps a file without a final line end that way when its last line goes. */
function keepOpenEnd(source: Source, splices: Splice[]): Splice[] {
  const last = splices.at(-1);
  const { text } = source;
  if (!last || last.text || last.end < text.length || text.endsWith('\n') || text[last.start - 1] !== '\n')
    return splices;
  const start = Math.max(lineAt(source, last.start - 1).end, splices.at(-2)?.end ?? 0);
  return [...splices.slice(0, -1), { ...last, start }];
}

/** Turns edits that do not conflict into ordered, disjoint splices. */
export function toSplices(source: Source, edits: readonly Edit[]): Splice[] {
  const isInsertion = (range: Range): number => Number(range.start === range.end);
  const sorted = resolved(source, edits).sort(
    (a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end,
  );
  const splices: Splice[] = [];
  for (const splice of sorted) {
    const last = splices.at(-1);
    if (last && !last.text && !splice.text && splice.start <= last.end) {
      splices[splices.length - 1] = { ...last, end: Math.max(last.end, splice.end) };
    } else if (!last || (splice.start >= last.end && !(contains(last, splice) && last.text === splice.text))) {
      splices.push(splice);
    }
  }
  return keepOpenEnd(source, splices);
}

/** The text of `range` with the splices that lie in it applied. */
export function applySplices(
  text: string,
  splices: readonly Splice[],
  range: Range = { start: 0, end: text.length },
): string {
  let result = '';
  let offset = range.start;
  for (const splice of splices) {
    result += text.slice(offset, splice.start) + splice.text;
    offset = splice.end;
  }
  return result + text.slice(offset, range.end);
}

const growth = (splice: Splice): number => splice.text.length - (splice.end - splice.start);

/** The splices on the original that equal `first` and then `second`, which is placed in `middle`, the result of `first`. */
export function chainSplices(first: readonly Splice[], middle: string, second: readonly Splice[]): Splice[] {
  let moved = 0;
  const written = first.map((splice) => {
    const start = splice.start + moved;
    moved += growth(splice);
    return { start, end: start + splice.text.length, grew: growth(splice), later: [] as Splice[] };
  });
  const parts = [...written, ...second.map((splice) => ({ ...splice, grew: 0, later: [splice] }))];
  const groups: typeof written = [];
  for (const part of parts.sort((a, b) => a.start - b.start)) {
    const group = groups.at(-1);
    if (group && part.start <= group.end) {
      group.end = Math.max(group.end, part.end);
      group.grew += part.grew;
      group.later.push(...part.later);
    } else groups.push(part);
  }
  moved = 0;
  return groups.map((group) => {
    const start = group.start - moved;
    moved += group.grew;
    return { start, end: group.end - moved, text: applySplices(middle, group.later, group) };
  });
}
