import type { Document } from '../model/document.js';
import { lineAt } from '../model/lines.js';
import { indexAt, matchesOf, type Range, rangeAt, tailOf } from '../model/range.js';
import { groupedBy } from '../support/grouped.js';
import { oncePer } from '../support/once.js';
import { blockAt, fenceAt } from '../syntax/outline.js';

/** The number at the head of a line: "3.", "## Phase 3:", "// Step 3", "### 1.3". Its range is the last digits. */
export interface StepNumber extends Range {
  readonly value: number;
  /** "phase" or "step"; empty for a bare number. */
  readonly word: string;
  /** The "1." of "1.3". */
  readonly prefix: string;
  /** All that stands around the number. The steps of one series have the same. */
  readonly form: string;
}

const WORD = 'step|phase|stage|section|item|ステップ|手順|フェーズ|단계|步骤|步驟|阶段|階段|第|§';
const NUMBERED_LINE = new RegExp(
  String.raw`^([ \t>|]*(?:#{1,6} |#(?=\d+\. )|// ?|[-*] )?[ =*_─-]{0,9}(?:(${WORD}) ?)?(\d+[.-])?)(\d+)(?=([.):：|*단步 ]|$)(?!\d))`,
  'gim',
);
/** "step 3", "Phases 2-4", "steps 2 and 3", "3단계". */
const REFERENCE = new RegExp(
  String.raw`(${WORD})s? ?#?(\d+(?:(?:[-.–~〜,、/ ]|and|or|to){1,5}\d+)*)|(\d+) ?(?:단계|番|번)|(\d+)\s?(?:に戻|へ戻|に進|へ進)`,
  'gi',
);
const COUNT_WORDS = 'two three four five six seven eight nine ten'.split(' ');
/** "five steps", "a 5-phase workflow", "5つのステップ". */
const COUNT = new RegExp(String.raw`(\d+|${COUNT_WORDS.join('|')})(?:[ -]|つの|个)?(${WORD}|段階)`, 'gi');

export const stepNumbersOf = oncePer((doc: Document): StepNumber[] =>
  matchesOf(NUMBERED_LINE, doc.text).map((match) => {
    const { 1: lead = '', 2: word = '', 3: prefix = '', 4: digits = '', 5: after = '' } = match;
    const form = `${fenceAt(doc, match.index)?.start} ${lead.toLowerCase()}#${word ? '' : after}`;
    return { value: Number(digits), word: word.toLowerCase(), prefix, form, ...tailOf(match, digits) };
  }),
);

export function stepNumberAt(doc: Document, offset: number): StepNumber | undefined {
  const line = lineAt(doc, offset);
  const number = stepNumbersOf(doc)[indexAt(stepNumbersOf(doc), line.end)];
  return number && number.start >= line.start ? number : undefined;
}

const seriesByNumber = oncePer((doc: Document): Map<StepNumber, StepNumber[]> => {
  const series = new Map<StepNumber, StepNumber[]>();
  for (const sameForm of groupedBy(stepNumbersOf(doc), ({ form }) => form)) {
    let current: StepNumber[] = [];
    for (const number of sameForm) {
      if (current.at(-1)?.value !== number.value - 1) current = [];
      current.push(number);
      series.set(number, current);
    }
  }
  return series;
});

/** The numbers of one form that count up one by one, with this one among them. */
export const seriesOf = (doc: Document, number: StepNumber): readonly StepNumber[] =>
  seriesByNumber(doc).get(number) as StepNumber[];

interface Reference extends Range {
  readonly word: string;
  readonly values: readonly number[];
  /** Set where it is itself the number of a line. */
  readonly form?: string;
}

const referencesIn = oncePer((doc: Document): Reference[] =>
  matchesOf(REFERENCE, doc.text).map((match) => {
    const digits = match[2] ?? match[3] ?? match[4] ?? '';
    const range = tailOf(match, match[0]);
    const form = rangeAt(stepNumbersOf(doc), match[1] ? range.end - 1 : range.start)?.form;
    return { ...range, form, word: match[1]?.toLowerCase() ?? '', values: digits.split(/\D+/).map(Number) };
  }),
);

/** The words that the file numbers its own steps with, outside its examples. */
const wordsIn = oncePer(
  (doc: Document) => new Set(stepNumbersOf(doc).flatMap(({ word, start }) => (fenceAt(doc, start) ? [] : word))),
);

/** In a file with "Step 3" headings, "step 3" means a list's third item only in that list's section. */
function mayMean(doc: Document, reference: Reference, number: StepNumber): boolean {
  if (reference.form === number.form) return false;
  const isInSection = blockAt(doc, reference.start)?.heading === blockAt(doc, number.start)?.heading;
  if (fenceAt(doc, number.start)) return isInSection && reference.form === undefined;
  if (number.word && reference.word) return reference.word === number.word;
  if (reference.form !== undefined) return false;
  if (number.word) return true;
  return isInSection || reference.values.length > 1 || !reference.word || !wordsIn(doc).has(reference.word);
}

const countsIn = oncePer((doc: Document) =>
  matchesOf(COUNT, doc.text).filter(({ index }) => !rangeAt(stepNumbersOf(doc), index)),
);

/** Whether the text gives the length of the series: "five phases". A line's own number, as in "## 5단계", does not. */
function isCounted(doc: Document, number: StepNumber): boolean {
  const { length } = seriesOf(doc, number);
  const spellings = [String(length), COUNT_WORDS[length - 2]];
  return countsIn(doc).some(({ 1: count = '', 2: word = '' }) => {
    const isOfSeries = number.word
      ? word.toLowerCase() === number.word || word > 'z'
      : !wordsIn(doc).has(word.toLowerCase());
    return isOfSeries && spellings.includes(count.toLowerCase());
  });
}

/** A file that has no such steps of its own means another file's. */
function refersFromOutside(other: Document, word: string, moves: (value: number) => boolean): boolean {
  return (
    !wordsIn(other).has(word) &&
    referencesIn(other).some((reference) => reference.word === word && reference.values.some(moves))
  );
}

/** Whether anything would point at the wrong step once this one is gone. `neighbours` are the files that may refer to it. */
export function isNumberReferredTo(doc: Document, number: StepNumber, neighbours: () => readonly Document[]): boolean {
  const series = seriesOf(doc, number);
  const last = (series.at(-1) as StepNumber).value;
  const moves = (value: number): boolean => number.value <= value && value <= last;
  if (number.prefix) {
    const written = new RegExp(`(?<![\\d.-])${number.prefix.replace('.', '\\.')}(\\d+)`, 'g');
    const moved = matchesOf(written, doc.text).filter((match) => moves(Number(match[1])));
    return moved.length > last - number.value + 1;
  }
  if (isCounted(doc, number)) return true;
  if (referencesIn(doc).some((reference) => reference.values.some(moves) && mayMean(doc, reference, number)))
    return true;
  if (blockAt(doc, lineAt(doc, number.start).end)?.type !== 'heading') return false;
  // "### 2.1" below "## 2" would keep the old number.
  if (stepNumbersOf(doc).some(({ prefix }) => moves(Number.parseInt(prefix, 10)))) return true;
  return neighbours().some((other) => refersFromOutside(other, number.word || 'step', moves));
}
