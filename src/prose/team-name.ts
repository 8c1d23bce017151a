import type { Document } from '../model/document.js';
import { insert, removeLine, replace } from '../model/edit.js';
import { atMostReview, type Fix, MANUAL, review, safeIf } from '../model/fix.js';
import { lineAround, textAfter, textBefore } from '../model/lines.js';
import { matchesOf, type Range, rangeOf, textOf } from '../model/range.js';
import { callAround } from '../syntax/calls.js';
import { withLinks } from './headings.js';
import { shows } from './language.js';
import { ARGUMENT_LIST, listAround, shortenList } from './lists.js';
import { english } from './packs/english.js';
import {
  cellsAt,
  isHeaderRow,
  isInDrawing,
  leadInOf,
  phraseFor,
  type Sentence,
  sentenceAround,
  withMarkup,
} from './sentence.js';
import { isAlreadyRight, isNegated, isPlainStatement, knowsRemoval } from './stance.js';

export interface TeamNameMention extends Range {
  /** "Spawn without team_name", meaning a plain subagent. */
  readonly meansSubagent: boolean;
  readonly fix: Fix;
}

/** Not a placeholder, a variable, a property or a quoted key. */
const NAME = /(?<![\w{<$.#/[-])team\\?_name(?![\w}>?]|["']\s?:)/g;
const NAMES_NAME = /(?<![\w-])`name\b|[(,+] ?name\b|\band name\b|\bno name\b/;
const SAYS_TEAMMATE = /teammate|チームメイト|[队隊团團][友員员]|팀원/i;
const OWN_FIELD =
  /payload|\bhooks?\b|TeammateIdle|TaskCompleted|TaskCreated|teammate_name|\bstate\b|checkpoint|\bcolumn\b|\bSELECT\b|mcp__/;

/** `team_name` counts only beside a spawn: anywhere else it is the author's own field. */
function isAboutSpawning(sentence: Sentence): boolean {
  const { doc, pack, subject, place } = sentence;
  const line = place === 'cell' ? lineAround(doc, subject.start) : sentence.text;
  if (OWN_FIELD.test(sentence.text) || (sentence.text.includes('TeamCreate') && !NAMES_NAME.test(sentence.text)))
    return false;
  const nearby = doc.text.slice(Math.max(0, subject.start - 600), subject.end + 600);
  // The table of a hook's payload.
  if (place === 'cell' && /teammate_name|hook_event_name|[Hh]ook (?:input|receives)/.test(nearby)) return false;
  if (place === 'code' && /^\s*[:=]/.test(sentence.after) && sentence.before === '') return false;
  const namesTool =
    /\b(?:Task|Agent)\b|\b[Ss]pawn|\b[Ss]ub-?agent|subagent_type|team\\?_name`? (?:\+|and) `?name|チームメイト|サブエージェント|[队隊]友|스폰/;
  if (namesTool.test(line) || (sentence.before === '' && namesTool.test(leadInOf(sentence)) && place === 'text'))
    return true;
  return (
    (shows(pack, 'spawning', line) || /^ (?:parameter|argument)/.test(sentence.after)) &&
    /\b(?:Task|Agent)[`*]* tool|subagent_type|[Tt]eammate/.test(nearby)
  );
}

function isWithout({ pack = english, before, after }: Sentence): boolean {
  return [english, pack].some(({ without }) => without.before?.test(before) || without.after?.test(after));
}

/** The row of a parameter table. */
function dropRow(sentence: Sentence): Fix | undefined {
  const { doc } = sentence;
  const isFirstCell = sentence.place === 'cell' && cellsAt(doc, sentence.start)?.[0]?.start === sentence.subject.start;
  const listsParameters = /^\W*`?(?:subagent_type|run_in_background|prompt)`? *\|/m.test(
    doc.text.slice(Math.max(0, sentence.start - 800), sentence.end + 800),
  );
  return isFirstCell && listsParameters && !isHeaderRow(doc, sentence.start) && sentence.after === ''
    ? review(removeLine(doc, sentence.start))
    : undefined;
}

function rewrite(sentence: Sentence, name: Range): Fix {
  const { doc } = sentence;
  if (!sentence.complete || isInDrawing(sentence)) return MANUAL;
  const namesName = NAMES_NAME.test(sentence.text);
  const hasValue = /^\s?[:=]/.test(textAfter(doc, name.end));
  const toName = replace(name, doc.text[name.start - 1] === '`' ? 'name' : phraseFor(sentence, '`name`'));
  if (isWithout(sentence)) return namesName || hasValue ? MANUAL : review(toName);
  const items = listAround(sentence, ARGUMENT_LIST);
  if (items.length > 1 && namesName) return shortenList(sentence, ARGUMENT_LIST, items) ?? MANUAL;
  // Where `team_name` is what made a spawn a teammate, `name` now does that.
  const makesTeammate =
    /\b(?:with|include|specify|pass|provide)(?: the| a)? $|用\s?$/i.test(sentence.before) ||
    /^\s?(?:付き|を指定)/.test(sentence.after);
  const isOfTheTeam =
    /^ (?:from|of|you|that|set)\b/.test(sentence.after) ||
    /\bisolation\b|\brequired\b/.test(lineAround(doc, name.start));
  const article = sentence.pack === english && /with $/.test(sentence.before) ? 'a ' : '';
  const asTeammate = hasValue && !namesName && !isNegated(sentence) && SAYS_TEAMMATE.test(sentence.text);
  if (asTeammate && doc.text[sentence.subject.start] === '`')
    return review(replace(sentence.subject, `${article}\`name\``));
  if (makesTeammate && !hasValue && !namesName && !isOfTheTeam && !shows(sentence.pack, 'negation', sentence.before)) {
    const isBare =
      textOf(doc, sentence.subject) === textOf(doc, name) &&
      /the $/.test(sentence.before) &&
      !/^ (?:param|arg)/.test(sentence.after);
    if (isBare) return review(replace({ start: name.start - 4, end: name.end }, `a ${toName.text}`));
    const isNoun = !/^ (?:param|arg)/.test(sentence.after);
    const isCertain = isPlainStatement(sentence) && SAYS_TEAMMATE.test(lineAround(doc, name.start));
    return safeIf(isCertain, toName, ...(article && isNoun ? [insert(sentence.subject.start, article)] : []));
  }
  return dropRow(sentence) ?? MANUAL;
}

/** Sentences that tell Claude to pass `team_name` on a spawn, or to leave it off. */
export function teamNameMentions(doc: Document, documents: readonly Document[]): TeamNameMention[] {
  return matchesOf(NAME, doc.text).flatMap((match) => {
    const name = rangeOf(match);
    if (
      callAround(doc, name.start) ||
      (/\w\([^()]*$/.test(textBefore(doc, name.start)) && !/^`/.test(textAfter(doc, name.end)))
    )
      return [];
    const span = doc.text[name.start - 1] === '`' ? /^\s?[:=][^`]*(?=`)/.exec(textAfter(doc, name.end)) : null;
    const sentence = sentenceAround(
      doc,
      withMarkup(doc, { start: name.start, end: name.end + (span?.[0].length ?? 0) }),
    );
    if (!isAboutSpawning(sentence) || isAlreadyRight(sentence)) return [];
    const fix = withLinks(sentence, rewrite(sentence, name), documents);
    const meansSubagent = isWithout(sentence) && !/\b(?:no|or|without) `?name\b/.test(sentence.text);
    return [{ ...name, meansSubagent, fix: knowsRemoval(doc) ? atMostReview(fix) : fix }];
  });
}
