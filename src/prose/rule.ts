import { type Edit, replace } from '../model/edit.js';
import { type Fix, safeIf } from '../model/fix.js';
import { matchesOf, type Range, textOf } from '../model/range.js';
import { forLatest } from '../support/once.js';
import { inRegister, type Language } from './language.js';
import { isToBeDone } from './lead-in.js';
import type { Place } from './passage.js';
import { fits, type Mention, matchAround, type Sentence, tokenOf } from './sentence.js';
import { type Stance, stanceOf } from './stance.js';
import type { Token } from './tokens.js';

export interface Rule {
  readonly id: string;
  /** Patterns, of which the first that fits counts. See pattern.ts. */
  readonly match: readonly string[];
  /** The new text of the replaced part. A transform may choose among several by a situation that it names. */
  readonly becomes: string | Readonly<Record<string, string>>;
  /** A pattern that must not fit. */
  readonly unless?: string;
  readonly needsReview?: boolean;
  readonly places: readonly Place[];
  readonly stances: readonly Stance[];
  /** It writes a step, which must not appear below a lead-in that is not understood. */
  readonly isStep?: boolean;
  /** Examples, which the tests run: text and its result, and text that stays. */
  readonly rewrites: readonly (readonly [before: string, after: string])[];
  readonly allows?: readonly string[];
}

type Given = Omit<Rule, 'id' | 'places' | 'stances'> & Partial<Pick<Rule, 'places' | 'stances'>>;

/** A rule that turns an order into another step. */
export const step = (id: string, rule: Given): Rule => ({
  id,
  places: ['text', 'code'],
  stances: ['order'],
  isStep: true,
  ...rule,
});

/** A rule that changes a few words inside a sentence, and leaves what the sentence orders or states. */
export const phrase = (id: string, rule: Given): Rule => ({
  id,
  places: ['text', 'checklist', 'cell', 'code', 'comment', 'tree', 'field'],
  stances: ['order', 'claim'],
  ...rule,
});

/** What one transform has for one language: a file named `<language>.rules.ts` beside it. */
export interface RuleSet<Phrase extends string = never> {
  readonly rules?: readonly Rule[];
  readonly phrases?: Readonly<Record<Phrase, string>>;
}

/** By file name, as `import.meta.glob` gives them. */
export type RuleSets<Phrase extends string = never> = Readonly<Record<string, RuleSet<Phrase>>>;

export const ruleSetFor = <Phrase extends string>(sets: RuleSets<Phrase>, { id }: Language): RuleSet<Phrase> =>
  sets[`./${id}.rules.ts`] ?? {};

/** New text as it must stand in the sentence: in its register, and in a fence with backticks only if its line has some. */
export function worded({ doc, language, passage }: Sentence, text: string): string {
  const inOwnRegister = inRegister(doc, language, text);
  const isPlain = passage.fence && !textOf(doc, passage).includes('`');
  return isPlain ? inOwnRegister.replaceAll('`', '') : inOwnRegister;
}

export function phraseFor<Phrase extends string>(
  sets: RuleSets<Phrase>,
  sentence: Sentence,
  name: Phrase,
): string | undefined {
  const text = ruleSetFor(sets, sentence.language).phrases?.[name];
  return text && worded(sentence, text);
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Widens a range over the emphasis that opens or closes inside it; nothing if that would take words along. */
function withBalancedEmphasis(text: string, { start, end }: Range): Range | undefined {
  const inside = text.slice(start, end).replace(/`[^`]*`/g, '');
  if (matchesOf(/\*+/g, inside).length % 2 === 0) return { start, end };
  const before = /\*+$/.exec(text.slice(Math.max(0, start - 3), start))?.[0].length ?? 0;
  const after = /^\*+/.exec(text.slice(end, end + 3))?.[0].length ?? 0;
  if (before > 0 && after > 0) return undefined;
  return before + after > 0 ? { start: start - before, end: end + after } : undefined;
}

/** Japanese and Chinese put a space only beside Latin letters. */
const isWide = (char: string | undefined): boolean => /[\u3000-\u9fff\uff00-\uffef]/.test(char ?? '');

/** Replaces the tokens from `from` up to `to`, and nothing else but the spaces and capital letter that go with them. */
export function replaceTokens(sentence: Sentence, from: number, to: number, text: string): Edit | undefined {
  const { doc, tokens } = sentence;
  const [first, last, previous, next] = [tokens[from], tokens[to - 1], tokens[from - 1], tokens[to]];
  const range = first && last && withBalancedEmphasis(doc.text, { start: first.start, end: last.end });
  if (!range) return undefined;
  const opens = !previous || previous.text === ':' || previous.text === '—';
  const cased = (words: string): string => (opens && /^[A-Z`]/.test(textOf(doc, first)) ? capitalised(words) : words);
  const gapBefore = /[ \t]*$/.exec(doc.text.slice(previous?.end ?? range.start, range.start))?.[0] ?? '';
  const gapAfter = /^[ \t]*/.exec(doc.text.slice(range.end, next?.start ?? range.end))?.[0] ?? '';
  if (text) {
    const joinsBefore = /^[,;.]/.test(text) || (isWide(text[0]) && isWide(previous && textOf(doc, previous)));
    const joinsAfter = isWide(text.at(-1)) && isWide(next && textOf(doc, next));
    const start = range.start - (joinsBefore ? gapBefore.length : 0);
    // Text that has no spaces around its Latin words gets none.
    const isTight = !gapBefore && !gapAfter && [previous, next].every((token) => isWide(token && textOf(doc, token)));
    const words = isTight ? text.replace(/ ?(`[^`]+`) ?/g, '$1') : text;
    const space = first.text === ',' && /^[\w(]/.test(text) ? ' ' : '';
    return replace({ start, end: range.end + (joinsAfter ? gapAfter.length : 0) }, space + cased(words));
  }
  if (previous && next && isWide(textOf(doc, previous)) && isWide(textOf(doc, next)))
    return replace({ start: range.start - gapBefore.length, end: range.end + gapAfter.length }, '');
  if (previous && gapBefore && (gapAfter || next?.kind !== 'word'))
    return replace({ start: range.start - gapBefore.length, end: range.end }, '');
  const end = range.end + gapAfter.length;
  const letter = next?.kind === 'word' && next.start === end ? (doc.text[end] as string) : '';
  return cased(letter) === letter
    ? replace({ start: range.start, end }, '')
    : replace({ start: range.start, end: end + 1 }, cased(letter));
}

const stanceOnce = forLatest(stanceOf);

/** `$it` in a rule's new text stands for the mention as written, with `renamed` in place of its name. */
function newTextOf(rule: Rule, mention: Mention, { situation = '', renamed = '' }: Choice): string | undefined {
  const text = typeof rule.becomes === 'string' ? rule.becomes : rule.becomes[situation];
  const { doc } = mention.sentence;
  const token: Token = tokenOf(mention);
  const asWritten = doc.text.slice(token.start, mention.start) + renamed + doc.text.slice(mention.end, token.end);
  return text && worded(mention.sentence, text).replace('$it', () => asWritten);
}

interface Choice {
  readonly situation?: string;
  readonly renamed?: string;
}

export interface Rewrite extends Fix {
  readonly rule: Rule;
}

/** The edit of the first rule that fits the mention. It replaces only the tokens that the rule's pattern names. */
export function rewrite(mention: Mention, sets: RuleSets<string>, choice: Choice = {}): Rewrite | undefined {
  const { sentence } = mention;
  for (const rule of ruleSetFor(sets, sentence.language).rules ?? []) {
    if (!rule.places.includes(sentence.passage.place) || !rule.stances.includes(stanceOnce(mention))) continue;
    let span: ReturnType<typeof matchAround>;
    for (const pattern of rule.match) span ??= matchAround(mention, pattern);
    const text = span && newTextOf(rule, mention, choice);
    if (!span || text === undefined || (rule.unless && fits(mention, rule.unless))) continue;
    if (rule.isStep && (!isToBeDone(sentence.doc, sentence.passage) || fits(mention, 'NOT $any* $it'))) continue;
    // To take words out of a ban makes it wider.
    if (text === '' && span.to - span.from > 1 && fits(mention, 'NOT $any* $it')) continue;
    const edit = replaceTokens(sentence, span.from, span.to, text);
    if (edit) return { rule, ...safeIf(!rule.needsReview, edit) };
  }
  return undefined;
}
