import { type Edit, replace } from '../model/edit.js';
import { textOf } from '../model/range.js';
import { type Mention, matchAround, type Sentence } from './sentence.js';
import type { Token } from './tokens.js';

/** Names in a row: "`A`, `B` and `C`". */
export interface NameList {
  readonly sentence: Sentence;
  readonly items: readonly Token[];
  /** The index of its first token, and the one after its last. */
  readonly from: number;
  readonly to: number;
}

/** The list that the mention is an entry of. `isEntry` says which plain words count as names. */
export function listAround(mention: Mention, isEntry: (token: Token) => boolean): NameList | undefined {
  const { sentence } = mention;
  const { tokens } = sentence;
  const isName = (index: number): boolean => {
    const token = tokens[index];
    return token !== undefined && (token.kind === 'code' || isEntry(token));
  };
  const indexes = [mention.index];
  for (;;) {
    const next = matchAround({ ...mention, index: indexes.at(-1) as number }, '$it SEPARATOR')?.to;
    if (next === undefined || !isName(next)) break;
    indexes.push(next);
  }
  for (;;) {
    const gap = matchAround({ ...mention, index: indexes[0] as number }, 'SEPARATOR $it')?.from;
    if (gap === undefined || !isName(gap - 1)) break;
    indexes.unshift(gap - 1);
  }
  const items = indexes.map((index) => tokens[index] as Token);
  return items.length > 1
    ? { sentence, items, from: indexes[0] as number, to: (indexes.at(-1) as number) + 1 }
    : undefined;
}

/** Takes an entry out with its separator. Nothing where emphasis lies between the entries. */
export function withoutEntry({ sentence: { doc }, items }: NameList, entry: Token): Edit | undefined {
  const gaps = items.slice(1).map((item, index) => doc.text.slice(items[index]?.end, item.start));
  if (gaps.some((gap) => /[*_]/.test(gap))) return undefined;
  const kept = items.filter((item) => item !== entry).map((item) => textOf(doc, item));
  const last = kept.pop();
  // The closing "and" stays at the end: "A, B, and C" becomes "A and C".
  const closing = gaps.at(-1) as string;
  const lastGap = kept.length === 1 ? closing.replace(/^,(?= \w)/, '') : closing;
  const text = kept.length === 0 ? last : kept.join(gaps[0]) + lastGap + last;
  return replace({ start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 }, text ?? '');
}
