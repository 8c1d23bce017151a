import type { Document } from '../model/document.js';
import { contains, indexAt, type Range } from '../model/range.js';
import { forLatest } from '../support/once.js';
import type { Block } from '../syntax/outline.js';
import { type Language, languageOfWords, patternIn } from './language.js';
import { type Passage, passageAt, passageOfBlock } from './passage.js';
import { search } from './pattern.js';
import { type Token, tokensIn } from './tokens.js';

export interface Sentence extends Range {
  readonly doc: Document;
  readonly passage: Passage;
  readonly tokens: readonly Token[];
  readonly language: Language;
  /** What `says` has found out about it. */
  readonly answers: Map<string, boolean>;
}

/** A name in its sentence. The range is that of the name. */
export interface Mention extends Range {
  readonly sentence: Sentence;
  /** Of its token. */
  readonly index: number;
}

/** A longer run is cut, which keeps the work in step with the text. */
const MAX_TOKENS = 200;

/** A line break continues the sentence where the text is wrapped: after a comma, or before a lower-case word. */
function endsSentence(doc: Document, token: Token, next: Token): boolean {
  if (token.kind === 'mark' && '.!?'.includes(token.text))
    return doc.text[token.start] !== '.' || (next.start > token.end && !/^[a-z]/.test(doc.text[next.start] ?? ''));
  if (!doc.text.slice(token.end, next.start).includes('\n')) return false;
  const isWrapped = token.text === ',' || token.text === '→' || /^[a-z`(→]/.test(doc.text[next.start] ?? '');
  return !isWrapped && !/^[a-z]+$/.test(token.name ?? '');
}

/** Tokens take many times the room of their text, so only those of the file in hand are kept. */
const sentencesByStart = forLatest((_: Document) => new Map<string, Sentence[]>());

export function sentencesIn(doc: Document, passage: Passage): Sentence[] {
  const key = `${passage.start} ${passage.end}`;
  const known = sentencesByStart(doc).get(key);
  if (known) return known;
  // The marker of a quote's later lines is no part of the text.
  const all = tokensIn(doc, passage).filter(
    ({ text, start }) => text !== '>' || !/\n\s*$/.test(doc.text.slice(Math.max(0, start - 9), start)),
  );
  const sentences: Sentence[] = [];
  let from = 0;
  for (let index = 0; index < all.length; index++) {
    const token = all[index] as Token;
    const next = all.at(index + 1);
    // The dot of "2-1." or "Step 3." ends no sentence.
    const isLabel =
      index > 0 &&
      index < 5 &&
      all[index - 1]?.kind === 'number' &&
      all.slice(1, index).every(({ kind }) => kind !== 'word' && kind !== 'code');
    if (next && index - from < MAX_TOKENS && (isLabel || !endsSentence(doc, token, next))) continue;
    const tokens = all.slice(from, index + 1);
    const { start } = tokens[0] as Token;
    sentences.push({
      start,
      end: token.end,
      doc,
      passage,
      tokens,
      language: languageOfWords(doc, tokens, passage.block),
      answers: new Map(),
    });
    from = index + 1;
  }
  sentencesByStart(doc).set(key, sentences);
  return sentences;
}

export const sentencesOfBlock = (doc: Document, block: Block | undefined): Sentence[] =>
  block && block.type !== 'fence' ? sentencesIn(doc, passageOfBlock(block)) : [];

export const tokenOf = ({ sentence, index }: Mention): Token => sentence.tokens[index] as Token;

/** The token that holds `range`, however much else it holds. */
export function outerMentionAt(
  doc: Document,
  range: Range,
  passage = passageAt(doc, range.start),
): Mention | undefined {
  const sentences = sentencesIn(doc, passage);
  const sentence = sentences[indexAt(sentences, range.start)];
  const index = sentence ? indexAt(sentence.tokens, range.start) : -1;
  return sentence && index >= 0 ? { start: range.start, end: range.end, sentence, index } : undefined;
}

/** Whether the token is that name, or a call or a setting of it, and not a path or a longer word. */
export function isWholeToken(mention: Mention): boolean {
  const { name, start, inner } = tokenOf(mention);
  const written = mention.sentence.doc.text.slice(mention.start, mention.end).replaceAll('\\', '');
  return (inner?.start ?? start) === mention.start && (name === undefined ? false : written.startsWith(name));
}

/** The name at `range` as a token of its own, looking inside quotations and longer code spans. */
export function mentionAt(doc: Document, range: Range): Mention | undefined {
  let mention = outerMentionAt(doc, range);
  while (mention && !isWholeToken(mention)) {
    const { quoted, inner = quoted } = tokenOf(mention);
    if (!inner || !contains(inner, range)) break;
    mention = outerMentionAt(doc, range, { ...mention.sentence.passage, ...inner, place: 'quote' });
  }
  return mention;
}

/** Whether a pattern occurs anywhere in the sentence. */
export function says(sentence: Sentence, pattern: string): boolean {
  const answer = sentence.answers.get(pattern) ?? Boolean(search(patternIn(sentence.language, pattern), sentence));
  sentence.answers.set(pattern, answer);
  return answer;
}

export const anySays = (sentences: readonly Sentence[], pattern: string): boolean =>
  sentences.some((sentence) => says(sentence, pattern));

/** The tokens that a pattern with `$it` covers. */
export const matchAround = ({ sentence, index }: Mention, pattern: string): ReturnType<typeof search> =>
  search(patternIn(sentence.language, pattern), { tokens: sentence.tokens, index });

export const fits = (mention: Mention, pattern: string): boolean => matchAround(mention, pattern) !== undefined;

/** The sentences of the mention's passage, or of its whole table row. */
export function surroundingsOf({ sentence: { doc, passage } }: Mention): Sentence[] {
  const sentences = passage.place === 'cell' ? sentencesOfBlock(doc, passage.block) : sentencesIn(doc, passage);
  // A page in one paragraph is no longer about one thing.
  return sentences.length > 12 ? [] : sentences;
}
