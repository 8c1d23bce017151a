/** UTF-16 offsets; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export const textOf = (source: { text: string }, range: Range): string => source.text.slice(range.start, range.end);

export const contains = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const rangeOf = (match: RegExpExecArray, base = 0): Range => ({
  start: base + match.index,
  end: base + match.index + match[0].length,
});

/** The range of the end of a match, for patterns that finish with the group of interest. */
export function tailOf(match: RegExpExecArray, tail: string, base = 0): Range {
  const { end } = rangeOf(match, base);
  return { start: end - tail.length, end };
}

/** Index of the last of the sorted items that starts at or before `offset`, or -1. */
export function lastAtMost<T>(sorted: readonly T[], offset: number, startOf: (item: T) => number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (startOf(sorted[middle] as T) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const startOfRange = (range: Range): number => range.start;

export const indexAt = (sorted: readonly Range[], offset: number): number => lastAtMost(sorted, offset, startOfRange);

/** The one of the sorted, disjoint ranges that covers `offset`. */
export function rangeAt<T extends Range>(sorted: readonly T[], offset: number): T | undefined {
  const candidate = sorted[indexAt(sorted, offset)];
  return candidate && offset < candidate.end ? candidate : undefined;
}

/** Runs a sticky pattern at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Every match of a global pattern. Unlike `matchAll`, this does not copy the pattern on each use. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) {
    matches.push(match);
    if (!match[0]) pattern.lastIndex += 1;
  }
  return matches;
}

export function trimmed(text: string, range: Range): Range {
  const slice = text.slice(range.start, range.end);
  const start = range.end - slice.trimStart().length;
  return { start, end: start + slice.trim().length };
}
