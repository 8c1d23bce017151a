import { CURRENT_TOOLS, formerTool } from '../catalogue/tools.js';
import { replace } from '../syntax/edit.js';
import { type Fix, safeIf } from '../syntax/fix.js';
import { contains, matchesOf, type Range, rangeOf, textOf } from '../syntax/range.js';
import type { Sentence } from './sentence.js';
import { isPlainStatement } from './stance.js';

export interface Item extends Range {
  readonly name: string;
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
  item: /`([a-z_]+)(?:\s?[:=][^`]*)?`|(?<![\w`])([a-z_]+)(?:(?:: ?|=)(?:"[^"]*"|[\w-]+(?=[,)]|$)))?/g,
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
  const holdsSubject = (): boolean => run.some((item) => contains(item, subject) || contains(subject, item));
  for (const match of matchesOf(kind.item, sentence.text)) {
    const item = { ...rangeOf(match, sentence.start), name: match.slice(1).find(Boolean) as string };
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

/** Takes the gone items out of a list in a sentence, and mends its commas and its "and". */
export function shortenList(sentence: Sentence, kind: ListKind): Fix | undefined {
  const { doc } = sentence;
  const items = listAround(sentence, kind);
  const kept = items.filter((item) => !kind.goes(item.name));
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last || kept.length === 0) return undefined;
  const gapBefore = (item: Item): string =>
    doc.text.slice(items[items.indexOf(item) - 1]?.end ?? item.start, item.start);
  const finalGap = CONJUNCTION.test(gapBefore(last)) ? gapBefore(last) : undefined;
  const joined = kept.map((item, index) => {
    const gap =
      index === kept.length - 1 && finalGap ? finalGap.replace(kept.length === 2 ? /^,/ : /^$/, '') : gapBefore(item);
    return (index === 0 ? '' : gap) + textOf(doc, item);
  });
  const before = doc.text.slice(sentence.start, first.start);
  const after = doc.text.slice(last.end, sentence.end);
  const alone = kept.length === 1;
  if (alone && (/^ (?:are|were|have|provide|work)\b/.test(after) || /\b(?:both|either|between) $/i.test(before)))
    return undefined;
  const plural = alone ? PLURAL.exec(after) : null;
  const article = plural && /\b(?:with|using|via|pass|specify|use) $/i.test(before) ? 'the ' : '';
  const edit = replace(
    { start: first.start, end: last.end + (plural?.[0].length ?? 0) },
    article + joined.join('') + (plural ? ` ${plural[1]}` : ''),
  );
  // After a bare comma the last item may start a clause of its own, and a count before the list would go wrong.
  const mayBeClause = kind.goes(last.name) && /^,\s*$/.test(gapBefore(last)) && /^ [a-z]/.test(after);
  const isCounted = /\b(?:two|three|four|five|six|seven|\d)\b[^.:(]*[:(]?\s*$/i.test(before) && kind === TOOL_LIST;
  const opensClause =
    kind.goes(first.name) && kind === TOOL_LIST && finalGap !== undefined && alone && after !== '' && !plural;
  return safeIf(isPlainStatement(sentence) && !mayBeClause && !isCounted && !opensClause, edit);
}
