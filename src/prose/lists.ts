import { CURRENT_TOOLS, formerTool } from '../catalogue/tools.js';
import type { Document } from '../model/document.js';
import { replace } from '../model/edit.js';
import { type Fix, MANUAL, safeIf } from '../model/fix.js';
import { contains, matchesOf, type Range, rangeOf, textOf } from '../model/range.js';
import { shows } from './language.js';
import { type Sentence, says } from './sentence.js';
import { isNegated, isPlainStatement } from './stance.js';

export interface Item extends Range {
  readonly name: string;
  /** Its new text, where it is replaced and not taken out. */
  readonly becomes?: string;
}

export interface ListKind {
  /** Global. The item's name is the first group that matches. */
  readonly item: RegExp;
  readonly belongs: (name: string) => boolean;
  readonly goes: (name: string) => boolean;
}

export const TOOL_LIST: ListKind = {
  item: /(?:\*\*)?`([A-Z]\w+)(?:\([^`]*\))?`(?:\*\*)?|\*\*([A-Z]\w+)\*\*|(?<![\w`])([A-Z]\w+)(?:\([^()]*\))?/g,
  belongs: (name) => CURRENT_TOOLS.includes(name) || formerTool(name) !== undefined,
  goes: (name) => name === 'TeamCreate' || name === 'TeamDelete',
};

export const ARGUMENT_LIST: ListKind = {
  item: /`([a-z_]+)(?:\s?[:=][^`]*)?`|(?<![\w`])([a-z_\\]+)(?:(?:: ?|=)(?:"[^"]*"|[\w-]+(?=[,)]|$)))?/g,
  belongs: (name) =>
    /^(?:team_name|name|subagent_type|model|prompt|description|mode|isolation|run_in_background)$/.test(name),
  goes: (name) => name === 'team_name',
};

const CONJUNCTION = /\b(?:and|or|y|und|et)\b|[とや和与與及或및와과&]/;
const SEPARATOR = /^\s*(?:[,、，/+・]\s*(?:(?:and|or)\s+)?|(?:and|or|y|und|et|[とや和与與及或및와과&])\s*)$/;

/** The items of the list that the sentence's subject is one of. */
export function listAround(sentence: Sentence, kind: ListKind): Item[] {
  const { doc, subject } = sentence;
  let run: Item[] = [];
  const holdsSubject = (): boolean =>
    run.some((item) => kind.goes(item.name) && (contains(item, subject) || contains(subject, item)));
  for (const match of matchesOf(kind.item, sentence.text)) {
    const item = {
      ...rangeOf(match, sentence.start),
      name: (match.slice(1).find(Boolean) as string).replace('\\', ''),
    };
    if (!kind.belongs(item.name)) continue;
    const last = run.at(-1);
    if (last && !SEPARATOR.test(doc.text.slice(last.end, item.start))) {
      if (holdsSubject()) break;
      run = [];
    }
    run.push(item);
  }
  return holdsSubject() ? run : [];
}

const PLURAL = /^ (parameter|param|argument|tool|call|field)s\b/;

/** The kept items with the gaps that they had, and the list's "and" before the new last one. */
function rejoined(doc: Document, items: readonly Item[], kept: readonly Item[]): string {
  const gapBefore = (index: number): string => doc.text.slice(items[index - 1]?.end, items[index]?.start);
  const finalGap = gapBefore(items.length - 1);
  return kept
    .map((item, place) => {
      if (place === 0) return item.becomes ?? textOf(doc, item);
      const [from, to] = [items.indexOf(kept[place - 1] as Item) + 1, items.indexOf(item)];
      const gaps = items.slice(from, to + 1).map((_, step) => gapBefore(from + step));
      const endsList = place === kept.length - 1 && CONJUNCTION.test(finalGap);
      const gap = endsList ? finalGap : (gaps.find((text) => text.includes('\n')) ?? gapBefore(to));
      return (endsList && kept.length === 2 ? gap.replace(/^,/, '') : gap) + (item.becomes ?? textOf(doc, item));
    })
    .join('');
}

/** The words around a list that has shrunk to one item; nothing if a verb or "both" would no longer agree. */
function singularised(
  before: string,
  after: string,
  only: string,
): { article: string; dropped: number; ending: string } | undefined {
  const plural = PLURAL.exec(after);
  const rest = after.slice(plural?.[0].length ?? 0);
  if (/^ (?:are|were|have)\b/.test(rest) || /\b(?:both|either|between) $/i.test(before)) return undefined;
  const takesArticle = /\b(?:with|using|via|pass|specify|use) $/i.test(before);
  if (plural) return { article: takesArticle ? 'the ' : '', dropped: plural[0].length, ending: ` ${plural[1]}` };
  const serialComma = /^, (?:and|or) /.test(after) && !/,\s*$/.test(before);
  return {
    article: /with $/.test(before) && /^`?name`?$/.test(only) ? 'a ' : '',
    dropped: Number(serialComma),
    ending: '',
  };
}

/** Takes the gone items out of a list in a sentence, and mends its commas and its "and". */
export function shortenList(sentence: Sentence, kind: ListKind, listed = listAround(sentence, kind)): Fix | undefined {
  const { doc } = sentence;
  const kept = listed.filter((item) => !kind.goes(item.name) || item.becomes);
  const [first, last] = [listed[0], listed.at(-1)];
  if (!first || !last || kept.length === 0) return undefined;
  const before = doc.text.slice(sentence.start, first.start);
  const after = doc.text.slice(last.end, sentence.end);
  const text = rejoined(doc, listed, kept);
  const around = kept.length > 1 ? { article: '', dropped: 0, ending: '' } : singularised(before, after, text);
  // A lone tool that is left as the subject would need another verb.
  if (!around || (kept.length === 1 && kind === TOOL_LIST && /^ [a-z]/.test(after) && !around.ending)) return undefined;
  const edit = replace({ start: first.start, end: last.end + around.dropped }, around.article + text + around.ending);
  // After a bare comma the last item may start a clause of its own, and a count before the list would go wrong.
  const mayBeClause =
    kind.goes(last.name) && /,\s*$/.test(doc.text.slice(last.start - 2, last.start)) && /^ [a-z]/.test(after);
  const isCounted =
    kind === TOOL_LIST &&
    kept.length < listed.length &&
    /\b(?:two|three|four|five|six|seven|\d)\b[^.:(]*[:(]?\s*$/i.test(before);
  // Among items that are no tools, the name stands for a step or a way of working.
  const isAmongOthers =
    kind === TOOL_LIST && (/\s[/+] (?:\w+ )?$/.test(before) || /^(?:,| [/+]) (?!etc|and related|\.\.\.)/.test(after));
  return safeIf(!isAmongOthers && isPlainStatement(sentence) && !mayBeClause && !isCounted, edit);
}

const TEAM_COMPANION = /^(?:SendMessage|Team(?:Create|Delete)|Task(?:Create|Get|List|Update))$/;

/** In a list of the tools that make up a team, Agent now has TeamCreate's part. From any other list the name just goes. */
export function mendToolList(sentence: Sentence): Fix | undefined {
  const items = listAround(sentence, TOOL_LIST);
  const namesTeamTools =
    items.every((item) => TEAM_COMPANION.test(item.name)) && items.some((item) => !TOOL_LIST.goes(item.name));
  // The teams flag provides neither Agent nor SendMessage, so no shorter list would be true.
  if (namesTeamTools && says(sentence, 'enabling')) return MANUAL;
  const textAbove = /[-*+]/.test(sentence.lead)
    ? sentence.doc.text.slice(Math.max(0, sentence.block.start - 300), sentence.block.start)
    : '';
  const takesAgent =
    namesTeamTools &&
    !isNegated(sentence) &&
    !shows(sentence.pack, 'negation', textAbove) &&
    !/\bspawn/i.test(sentence.after) &&
    !/\b(?:Agent|Task)\b(?! [Tt]eam)/.test(sentence.text);
  // What is said of the tools themselves need not hold for Agent.
  if (
    takesAgent &&
    /^\S* (?:is|are|was|were|can|will|do|does)\b/.test(sentence.doc.text.slice(items.at(-1)?.end, sentence.end))
  )
    return undefined;
  const mended = items.map((item) =>
    takesAgent && item.name === 'TeamCreate'
      ? { ...item, becomes: textOf(sentence.doc, item).replace(/TeamCreate(?:\(.*\))?/, 'Agent') }
      : item,
  );
  return shortenList(sentence, TOOL_LIST, mended);
}
