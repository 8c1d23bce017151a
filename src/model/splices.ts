import { type Edit, replace, type Splice } from './edit.js';
import { lineAt, lineEndAt, lineIndexAt, lineStart, textAfter, textBefore } from './lines.js';
import { contains, indexAt, type Range } from './range.js';

type Source = { readonly text: string };

const LINE_LEAD = /^[ \t>]*(?:[-*+#][ \t]+|\/\/[ \t]*)?$/;
const LINE_TRAIL = /^[ \t]*(?:[,;][ \t]*)?((?:#|\/\/).*)?$/;

function removeRun(source: Source, list: readonly Range[], from: number, to: number): Splice[] {
  const { start } = list[from] as Range;
  const { end } = list[to] as Range;
  const previous = list[from - 1];
  const next = list[to + 1];
  const trail = textAfter(source, end);
  const comma = /^[ \t]*,/.exec(trail)?.[0] ?? '';
  const cut = (cutStart: number, cutEnd: number): Splice => ({ start: cutStart, end: cutEnd, text: '' });
  const startsLine = LINE_LEAD.test(textBefore(source, start));

  const endsLine = LINE_TRAIL.exec(trail);

  if (startsLine && endsLine) {
    const comment = endsLine[1];
    const wholeLines = comment
      ? cut(
          start - (/[-*+][ \t]+$/.exec(textBefore(source, start))?.[0].length ?? 0),
          end + trail.length - comment.length,
        )
      : cut(lineAt(source, start).start, lineStart(source, lineIndexAt(source, end) + 1));
    const strandedComma = previous && !next && !comma && source.text[previous.end] === ',';
    return strandedComma ? [cut(previous.end, previous.end + 1), wholeLines] : [wholeLines];
  }
  if (next && !endsLine?.[1] && (!previous || next.start <= lineAt(source, end).end)) return [cut(start, next.start)];
  const padding = /[{[(]( +)$/.exec(textBefore(source, start))?.[1];
  if (!previous && padding) return [cut(start - padding.length, end + (/^,? */.exec(trail)?.[0].length ?? 0))];
  const keepsComment = previous && /#|\/\//.test(source.text.slice(previous.end, start));
  return [previous && !keepsComment ? cut(previous.end, end) : cut(start, end + comma.length)];
}

function resolveRemovals(source: Source, edits: readonly Edit[]): Splice[] {
  const splices: Splice[] = [];
  const removals = new Map<readonly Range[], Set<number>>();
  for (const edit of edits) {
    if (edit.list) removals.set(edit.list, (removals.get(edit.list) ?? new Set()).add(indexAt(edit.list, edit.start)));
    else if (edit.text.includes('\n'))
      splices.push(replace(edit, edit.text.replace(/\r?\n/g, lineEndAt(source, edit.start))));
    else splices.push(edit);
  }
  for (const [list, removed] of removals) {
    // A comment between two items parts their removals, so that it stays.
    const continuesRun = (index: number): boolean =>
      removed.has(index) &&
      removed.has(index - 1) &&
      !/#|\/\//.test(source.text.slice(list[index - 1]?.end, list[index]?.start));
    for (const from of removed) {
      if (continuesRun(from)) continue;
      let to = from;
      while (continuesRun(to + 1)) to++;
      splices.push(...removeRun(source, list, from, to));
    }
  }
  return splices;
}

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
  const sorted = resolveRemovals(source, edits).sort(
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
