import type { Document } from '../model/document.js';
import { lineAround, lineIndexAt, lineText, neighbourText, textAfter } from '../model/lines.js';
import { matchesOf, type Range, rangeOf, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { type Call, callsOf } from '../syntax/calls.js';
import { fenceAt } from '../syntax/fences.js';
import { PACKS, shows } from './language.js';
import { english } from './packs/english.js';
import { leadInOf, type Sentence, says, sentenceAround } from './sentence.js';

const RIGHT_EXAMPLE =
  /^(?:✅|✓|✔|(?:good|correct|right|after|new|now|current|do)\b|良い|正し|新|変更後|올바른|正[确確])/i;
const labelOf = (line: string): string => line.replace(/^[\s>#/*_|-]+|[\s*_]+$/g, '');

function isWrong(line: string): boolean {
  const label = labelOf(line.slice(0, 200));
  return /^(?!NG)[^ぁ-힣]/.test(label) || !label
    ? shows(undefined, 'wrongExample', label)
    : PACKS.some((pack) => pack.signs.wrongExample.test(label));
}

/** Whether the text at `offset` is shown as the wrong or the old way, on purpose. */
export function isWrongExample(doc: Document, offset: number): boolean {
  const index = lineIndexAt(doc, offset);
  const line = lineText(doc, index);
  if (isWrong(line) || /(?:#|\/\/)\s*(?:❌|✗|wrong\b|bad\b)/i.test(textAfter(doc, offset))) return true;
  const fence = fenceAt(doc, offset);
  if (!fence) return false;
  if (fence.language === 'diff') return line.startsWith('-');
  const top = lineIndexAt(doc, fence.start);
  for (let above = index - 1; above > Math.max(top, index - 15); above--) {
    const text = lineText(doc, above);
    if (!/^\s*(?:#|\/\/|[^ -~])/.test(text)) continue;
    if (RIGHT_EXAMPLE.test(labelOf(text))) return false;
    if (isWrong(text)) return true;
  }
  return isWrong(neighbourText(doc, fence.start, -1));
}

/** Whether the file itself says that the team tools are gone. Its author then chose each mention that is left. */
export const knowsRemoval = oncePer((doc: Document): boolean =>
  matchesOf(/TeamCreate|TeamDelete|team_name/g, doc.text).some(
    (match) => !isInNote(doc, match.index) && says(sentenceAround(doc, rangeOf(match)), 'gone'),
  ),
);

/** The note is told by its form, so that one which was edited or translated still counts. */
export const isInNote = (doc: Document, offset: number): boolean =>
  /^> \*\*[^*]+\*\*.{0,40}Claude Code.{0,20}`TeamCreate`.{1,8}`TeamDelete`.*CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS/.test(
    lineText(doc, lineIndexAt(doc, offset)),
  );

/** "Never:" above a list. A long line that merely holds a "not" does not govern the items below it. */
export function hasNegativeLeadIn(sentence: Sentence): boolean {
  const leadIn = leadInOf(sentence);
  return shows(
    sentence.pack,
    'negation',
    /[:：]\W*$/.test(leadIn) ? (leadIn.split(/[,;、]/).at(-1) ?? '').slice(-60) : leadIn.length < 60 ? leadIn : '',
  );
}

export const isNegated = (sentence: Sentence): boolean => says(sentence, 'negation') || hasNegativeLeadIn(sentence);

/** Whether a negation is about the subject itself, and not about a remark or another clause. */
export function isRuledOut(sentence: Sentence): boolean {
  const withoutRemarks = (text: string): string => text.replace(/[(（][^()（）]*[)）]/g, '');
  const before =
    withoutRemarks(sentence.before)
      .split(/[;；]|\s(?:[—–]|--)\s|\b(?:but|then)\b/)
      .at(-1) ?? '';
  const [after = ''] = withoutRemarks(sentence.after).split(
    sentence.pack === english ? /[,;:—–]|\s-|\b(?:and|but|to|so)\b/ : /[;；，—]/,
  );
  return (
    shows(sentence.pack, 'negation', `${before} ${after}`.replace(/forget|忘れ/gi, '')) ||
    (!/\d/.test(sentence.lead) && hasNegativeLeadIn(sentence))
  );
}

export const isPlainStatement = (sentence: Sentence): boolean =>
  sentence.pack !== undefined && !isNegated(sentence) && !says(sentence, 'condition');

/** Whether the sentence says that its subject is gone, or shows it as a wrong example. */
export function isAlreadyRight(sentence: Sentence): boolean {
  const { doc, subject, pack } = sentence;
  if (isInNote(doc, subject.start) || isWrongExample(doc, subject.start)) return true;
  const surroundings = sentence.place === 'cell' ? lineAround(doc, subject.start) : textOf(doc, sentence.block);
  if (says(sentence, 'gone') || /\b(?:originally|previously|formerly)\b/i.test(sentence.before)) return true;
  if (knowsRemoval(doc)) return isNegated(sentence) || shows(pack, 'gone', surroundings);
  return (
    /\bno (?:explicit |need (?:for|to call) )?(?:`?Team\w+`? ?(?:\/|or) ?)?$/i.test(sentence.before) &&
    shows(pack, 'automatic', surroundings)
  );
}

/** The calls that a reader is meant to make. */
export const liveCallsOf = oncePer((doc: Document): Call[] =>
  callsOf(doc).filter(
    (call) =>
      !isWrongExample(doc, call.start) &&
      (fenceAt(doc, call.start) !== undefined || !call.name || !says(sentenceAround(doc, call), 'gone')),
  ),
);

/** Whether Markdown names something only to say that it is gone. */
export const isSaidGone = (doc: Document, range: Range): boolean =>
  doc.kind === 'markdown' &&
  (isWrongExample(doc, range.start) ||
    shows(sentenceAround(doc, range).pack, 'gone', lineAround(doc, range.start)) ||
    /no effect|no-op|does nothing|\bremoved\b|\brenamed\b|\bformerly\b|no longer/i.test(lineAround(doc, range.start)));
