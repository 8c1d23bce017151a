import type { Document } from '../model/document.js';
import { indentOf, lineIndexAt, lineRange, lineStart, lineText, neighbourText, textAfter } from '../model/lines.js';
import { matchesOf, type Range, rangeOf, textOf, trimmed } from '../model/range.js';
import { codeFenceAt, FENCE_LINE } from '../syntax/fences.js';
import { inFrontmatter } from '../syntax/frontmatter.js';
import { packFor, shows } from './language.js';
import type { PhrasePack, Sign } from './packs/pack.js';

export type Place = 'text' | 'heading' | 'cell' | 'frontmatter' | 'code' | 'comment';

/** The sentence around a subject, without its bullet, number or comment marker and without its full stop. */
export interface Sentence extends Range {
  readonly doc: Document;
  readonly subject: Range;
  readonly text: string;
  readonly before: string;
  readonly after: string;
  readonly place: Place;
  /** What its line starts with: indentation, bullet, number, tree branch. */
  readonly lead: string;
  /** The paragraph, list item, cell or line of code that holds it. */
  readonly block: Range;
  /** False if its ends were not found, as on a huge line. */
  readonly complete: boolean;
  readonly pack?: PhrasePack;
}

const MAX_LINE = 1800;
const MAX_WRAPPED_LINES = 4;
const MARKER = String.raw`(?:(?:[-*+•]|\d{1,3}(?:[.-]\d{1,3})*[a-z]?[.)]|\d+(?:\.\d+)+|[a-z][.)])[ \t]+)?(?:\[[ xX]\][ \t]+)?`;
const TEXT_LEAD = new RegExp(String.raw`^[ \t>]*(?:#{1,6}[ \t]+)?${MARKER}`);
const CODE_LEAD = new RegExp(String.raw`^(?:[ \t│├└┌┬─|]|\+-+|-{2,}(?= ))*(?:(?:#+|\/\/)[ \t]*)?${MARKER}`);
const FIELD_LEAD = /^[ \t]*(?:- )?(?:[\w-]+:[ \t]+)?/;
const TABLE_ROW = /^[ \t>]*\|.*\|[ \t]*$/;
const OPAQUE = /`[^`\n]*`|"[^"\n]*"|\([^()]*\)|（[^（）]*）|\b(?:e\.g|i\.e|etc|vs|cf)\./g;
const FULL_STOP = /[.!?]+[*_"]*(?:\s+|$)|[。！？][*_]*\s*/g;

/** The same text with code, quotes and brackets blanked out, so that their punctuation splits nothing. */
function masked(text: string, subject: Range): string {
  const hidden = text.slice(0, subject.start) + 'x'.repeat(subject.end - subject.start) + text.slice(subject.end);
  return hidden.replace(OPAQUE, (span: string, at: number) => {
    const holdsSubject = at < subject.start && subject.end < at + span.length;
    return holdsSubject || span.length < 3
      ? span
      : `${span[0]}${'x'.repeat(span.length - 2)}${span.endsWith('.') ? 'x' : span.at(-1)}`;
  });
}

/** Whether line `index + 1` goes on with the sentence of line `index`. */
function wraps(doc: Document, index: number, place: Place): boolean {
  const upper = lineText(doc, index);
  const lower = lineText(doc, index + 1);
  const pattern = leadPattern(place);
  const lead = pattern.exec(lower)?.[0] ?? '';
  const rest = lower.slice(lead.length);
  const isBreak = (line: string): boolean =>
    FENCE_LINE.test(line) || /^[ \t>]*(?:$|\||---|<\/?[\w!])/.test(line) || (place === 'text' && /^#{1,6} /.test(line));
  if (!rest || isBreak(upper) || isBreak(lower) || /[.!?:;。：！？]\W{0,2}$/.test(upper.trimEnd())) return false;
  if (lead.includes('>') !== indentOf(upper).includes('>')) return false;
  if (/[^\s>#/]/.test(lead) || /[#/]/.test(lead) !== (place !== 'text' && /^\s*(?:#|\/\/)/.test(upper))) return false;
  if (/(?:[,、，+→]|\b(?:the|an?|and|or|to|with|via|of|not|never|then|call|use|before|after))\s*$/i.test(upper))
    return true;
  if (place === 'text' || place === 'frontmatter') return upper.length >= 60 || /^(?:[a-z(]|→|->)/.test(rest);
  return /^[a-z]+ [a-z]/.test(rest) && /[a-z] [\w`]+$/.test(upper.trimEnd());
}

const leadPattern = (place: Place): RegExp => {
  if (place === 'frontmatter') return FIELD_LEAD;
  return place === 'code' || place === 'comment' ? CODE_LEAD : TEXT_LEAD;
};

/** The cells of the table row at `offset`, if it is one. */
export function cellsAt(doc: Document, offset: number): Range[] | undefined {
  const index = lineIndexAt(doc, offset);
  const line = lineText(doc, index);
  if (!TABLE_ROW.test(line) || codeFenceAt(doc, offset)) return undefined;
  const start = lineStart(doc, index);
  return matchesOf(/(?<=\|)(?:\\.|[^|\\])*(?=\|)/g, line)
    .filter((cell) => cell[0])
    .map((cell) => trimmed(doc.text, rangeOf(cell, start)));
}

export const isHeaderRow = (doc: Document, offset: number): boolean =>
  /^[\s>|:-]+$/.test(neighbourText(doc, offset, 1));

function blockAround(doc: Document, subject: Range): Pick<Sentence, 'block' | 'place' | 'lead' | 'complete'> {
  let first = lineIndexAt(doc, subject.start);
  let last = lineIndexAt(doc, subject.end);
  const line = lineRange(doc, first);
  const endLine = lineRange(doc, last);
  let place: Place = inFrontmatter(doc, subject.start)
    ? 'frontmatter'
    : codeFenceAt(doc, subject.start)
      ? 'code'
      : 'text';
  if (line.end - line.start > MAX_LINE || endLine.end - endLine.start > MAX_LINE) {
    const block = { start: Math.max(line.start, subject.start - 200), end: Math.min(endLine.end, subject.end + 200) };
    return { block, place, lead: '', complete: false };
  }
  const cell = cellsAt(doc, subject.start)?.find(({ start, end }) => start <= subject.start && subject.end <= end);
  if (cell) return { block: cell, place: 'cell', lead: '', complete: true };

  const before = doc.text.slice(line.start, subject.start);
  const comment = place === 'code' ? /\S[ \t]+(?:#|\/\/)[ \t]+/.exec(before) : null;
  if (comment)
    return {
      block: { start: rangeOf(comment, line.start).end, end: endLine.end },
      place: 'comment',
      lead: comment[0],
      complete: true,
    };
  if (place === 'text' && /^[ \t>]*#{1,6} /.test(before)) place = 'heading';
  else {
    for (let steps = 0; steps < MAX_WRAPPED_LINES && wraps(doc, first - 1, place); steps++) first--;
    for (let steps = 0; steps < MAX_WRAPPED_LINES && wraps(doc, last, place); steps++) last++;
  }
  const start = lineStart(doc, first);
  const lead = leadPattern(place).exec(doc.text.slice(start, subject.start))?.[0] ?? '';
  const block = { start: start + lead.length, end: Math.min(lineRange(doc, last).end, subject.end + 2 * MAX_LINE) };
  return { block, place: place === 'code' && /#|\/\//.test(lead) ? 'comment' : place, lead, complete: true };
}

export function sentenceAround(doc: Document, subject: Range): Sentence {
  const { block, place, lead, complete } = blockAround(doc, subject);
  const shape = masked(textOf(doc, block), { start: subject.start - block.start, end: subject.end - block.start });
  const stops = matchesOf(FULL_STOP, shape).map((match) => rangeOf(match, block.start));
  const { start, end } = trimmed(doc.text, {
    start: stops.findLast((stop) => stop.end <= subject.start)?.end ?? block.start,
    end: stops.find((stop) => stop.start >= subject.end)?.start ?? block.end,
  });
  const before = doc.text.slice(start, subject.start);
  const after = doc.text.slice(subject.end, end);
  return {
    block,
    place,
    lead,
    complete,
    doc,
    subject,
    start,
    end,
    text: doc.text.slice(start, end),
    before,
    after,
    pack: packFor(doc, `${before} ${after}`, subject.start),
  };
}

/** `range` with the backticks, emphasis or brackets that enclose exactly it. */
export function withMarkup(doc: Document, range: Range): Range {
  let { start, end } = range;
  while (
    /^(?:``|\*\*|__|\[\](?!\())/.test((doc.text[start - 1] ?? ' ') + doc.text.slice(end, end + 2)) &&
    range.start - start < 4
  ) {
    start--;
    end++;
  }
  return { start, end };
}

/** Whether the words around the subject show a sign. */
export const says = (sentence: Sentence, sign: Sign): boolean =>
  shows(sentence.pack, sign, `${sentence.before} ${sentence.after}`);

/** The line that introduces the list that the sentence is an item of, such as "Never:" or its heading. */
export function leadInOf({ doc, block, lead }: Sentence): string {
  if (!/[-*+•.)]\s/.test(lead)) return '';
  const index = lineIndexAt(doc, block.start);
  const depth = indentOf(lead).length;
  for (let above = index - 1; above >= Math.max(0, index - 20); above--) {
    const line = lineText(doc, above);
    const isItem = /[-*+•.)]\s/.test(TEXT_LEAD.exec(line)?.[0] ?? '') && !line.startsWith('#');
    if (line.trim() && (indentOf(line).length < depth || (!isItem && indentOf(line).length === depth)))
      return line.split(/[.。]\s+(?=\S)/).at(-1) ?? '';
  }
  return '';
}

/** Backticks mean nothing in code, and could end a template string there. */
export const phraseFor = ({ place }: Pick<Sentence, 'place'>, phrase: string): string =>
  place === 'code' || place === 'comment' || place === 'frontmatter' ? phrase.replaceAll('`', '') : phrase;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "**Cleanup** — ", "Step 3: ", "Phase 1: " */
export const LABEL =
  /^(?:\*\*[^*]+(?:[:：]\*\*\s*|\*\*\s*(?:[:：]|--?|[—–])\s*)|(?:Step|Phase|Stage|手順|ステップ|단계|步骤)\s?[\w.-]+\s?(?:[:：]|[—–])\s*)/;

const hasBoxEdge = ({ doc, subject, place }: Sentence): boolean =>
  place !== 'cell' && /[│║┃|]\s*$/.test(textAfter(doc, subject.end));

/** Diagrams are drawn by column, or by a syntax of their own. */
export const isInDrawing = (sentence: Sentence): boolean =>
  hasBoxEdge(sentence) ||
  /^(?:mermaid|dot|plantuml|json[c5]?)$/.test(codeFenceAt(sentence.doc, sentence.start)?.language ?? '');

/** The trimmed parts between the separators in `shape`, a masked copy of the range's text. */
export function splitAt(doc: Document, { start, end }: Range, shape: string, separator: RegExp): Range[] {
  const gaps = matchesOf(separator, shape).map((match) => rangeOf(match, start));
  return [...gaps, { start: end }].map((gap, index) =>
    trimmed(doc.text, { start: gaps[index - 1]?.end ?? start, end: gap.start }),
  );
}

/** The parts of the sentence between the matches of a global pattern, leaving code, quotes and brackets whole. */
export function partsOf(sentence: Sentence, separator: RegExp): Range[] {
  const { doc, start, subject } = sentence;
  const shape = masked(sentence.text, { start: subject.start - start, end: subject.end - start });
  return splitAt(doc, sentence, shape, separator);
}
