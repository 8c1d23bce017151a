import type { Document } from '../model/document.js';
import { matchAt, matchesOf, type Range, rangeOf, tailOf, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { type Field, frontmatterOf } from './frontmatter.js';
import { hookGroupsOf } from './hooks.js';
import { itemsOf, jsonAt, memberRanges, nodeRange, stringRange } from './json.js';

export interface ToolEntry extends Range {
  readonly name: string;
  readonly nameRange: Range;
  /** What stands in brackets after the name, as in `Bash(git *)`. */
  readonly specifier?: string;
}

/**
 * - `tools`: all that an agent may use; absent means everything, empty means nothing.
 * - `allow`: pre-approved. `deny`: denied, or asked about.
 * - `matcher`: the tools a hook fires for; empty means all.
 * - `select`: tools loaded with ToolSearch.
 */
export type Purpose = 'tools' | 'allow' | 'deny' | 'matcher' | 'select';

export interface ToolList {
  readonly purpose: Purpose;
  readonly entries: readonly ToolEntry[];
  /** Every item, also those that are no tool name. */
  readonly items: readonly Range[];
  /** False for duplicate keys, anchors, templates and real regular expressions. */
  readonly editable: boolean;
  /** The frontmatter field that holds the list. */
  readonly field?: Field;
}

const FIELD_PURPOSES = new Map<string, Purpose>([
  ['tools', 'tools'],
  ['allowed-tools', 'allow'],
  ['allowedTools', 'allow'],
  ['disallowedTools', 'deny'],
  ['disallowed-tools', 'deny'],
]);
const TOKEN = /#.*|(["']?)([A-Za-z_][\w*:.-]*)/g;

/** The offset after the bracket that closes the one at `open`. */
function afterSpecifier(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length && text[at] !== '\n'; at++) {
    if (text[at] === '(') depth++;
    if (text[at] === ')' && --depth === 0) return at + 1;
  }
  return text.length;
}

/** Reads a comma string, a space string, a flow list or a block list. An item's own quotes belong to it. */
function entriesIn(doc: Document, range: Range): ToolEntry[] {
  const text = textOf(doc, range);
  const entries: ToolEntry[] = [];
  for (let match = matchAt(TOKEN, text, 0); match; ) {
    const [, quote, name] = match;
    let { end } = rangeOf(match);
    if (name) {
      const nameRange = tailOf(match, name, range.start);
      const open = end;
      if (text[open] === '(') end = afterSpecifier(text, open);
      const specifier = end > open ? text.slice(open + 1, end - 1) : undefined;
      const ownQuotes = Boolean(quote) && text[end] === quote;
      if (ownQuotes) end++;
      entries.push({ start: nameRange.start - Number(ownQuotes), end: range.start + end, name, nameRange, specifier });
    }
    match = matchAt(TOKEN, text, end);
  }
  return entries;
}

function listIn(doc: Document, range: Range, purpose: Purpose, editable = true): ToolList {
  const entries = entriesIn(doc, range);
  return { purpose, entries, items: entries, editable };
}

function frontmatterLists(doc: Document): ToolList[] {
  const fields = frontmatterOf(doc)?.fields ?? [];
  const listed = fields.filter((field) => FIELD_PURPOSES.has(field.key));
  const firsts = new Map(listed.toReversed().map((field) => [field.key, field]));
  const repeated = new Set(listed.filter((field) => firsts.get(field.key) !== field).map((field) => field.key));
  return listed.map((field) => {
    const plain = !repeated.has(field.key) && !/^[&*]|\{[{%]|^\{|^[ \t]*[\w-]+:\s/m.test(textOf(doc, field.value));
    return { ...listIn(doc, field.value, FIELD_PURPOSES.get(field.key) as Purpose, plain), field };
  });
}

const EXAMPLE_FIELD =
  /ools:(?<=^[ \t>]{0,40}(tools|(?:dis)?allowed(?:-t|T)ools):)((?:[ \t]*\r?\n[ \t]*- .*)+|[ \t]+\S.*)/gm;
const EXAMPLE_MATCHER = /matcher["']?:[ \t]*["']?([\w|^$().*?:-]+)/g;

/** Frontmatter and hooks shown in the body, as in templates that get copied, and hooks in frontmatter. */
function exampleLists(doc: Document): ToolList[] {
  const bodyStart = frontmatterOf(doc)?.end ?? 0;
  const fields = matchesOf(EXAMPLE_FIELD, doc.text)
    .filter((match) => match.index > bodyStart)
    .map((match) => listIn(doc, tailOf(match, match[2] as string), FIELD_PURPOSES.get(match[1] as string) as Purpose))
    .filter((list) => list.entries.every((entry) => /^(?:[A-Z]|mcp__)/.test(entry.name)))
    .filter((list) => list.entries.some((entry) => /^(?:Read|Bash|Grep|Edit|Write|SendMessage)$/.test(entry.name)));
  const matchers = matchesOf(EXAMPLE_MATCHER, doc.text).map((match) =>
    matcherList(doc, tailOf(match, match[1] as string)),
  );
  return [...fields, ...matchers];
}

function matcherList(doc: Document, range: Range): ToolList {
  const text = textOf(doc, range);
  const entries = matchesOf(/[\w-]+(?:\.\*)?/g, text).map((match) => {
    const entry = rangeOf(match, range.start);
    return { ...entry, name: match[0], nameRange: entry };
  });
  return {
    purpose: 'matcher',
    entries,
    items: entries,
    editable: /^\^?(?:\((?:\?:)?)?[\w-]+(?:\.\*)?(?:[|,] ?[\w-]+(?:\.\*)?)*\)?\$?$/.test(text),
  };
}

const selectLists = (doc: Document): ToolList[] =>
  matchesOf(/select:([A-Z]\w+(?:, ?(?:[A-Z]|mcp__)[\w-]+)*)/g, doc.text).map((match) =>
    listIn(doc, tailOf(match, match[1] as string), 'select'),
  );

function permissionLists(doc: Document): ToolList[] {
  return (['allow', 'ask', 'deny'] as const).flatMap((key) => {
    const array = jsonAt(doc, ['permissions', key]);
    if (array?.type !== 'array') return [];
    const entries = itemsOf(array).flatMap((node) => {
      const { start } = stringRange(node);
      const [, name, specifier] =
        /^([\w-]+)(?:\((.*)\))?$/s.exec(node.type === 'string' ? textOf(doc, stringRange(node)) : '') ?? [];
      return name ? [{ ...nodeRange(node), name, nameRange: { start, end: start + name.length }, specifier }] : [];
    });
    return [{ purpose: key === 'allow' ? 'allow' : 'deny', entries, items: memberRanges(array), editable: true }];
  });
}

const TOOL_EVENT = /^(?:PreToolUse|PostToolUse(?:Failure)?|Permission(?:Request|Denied))$/;

/** The matchers of the hook events that a pattern names. */
export const matcherListsOf = (doc: Document, events: RegExp): ToolList[] =>
  hookGroupsOf(doc).flatMap(({ event, matcher }) =>
    matcher && events.test(event) ? [matcherList(doc, stringRange(matcher))] : [],
  );

export const toolListsOf = oncePer((doc: Document): ToolList[] =>
  doc.kind === 'markdown'
    ? [...frontmatterLists(doc), ...exampleLists(doc), ...(doc.text.includes('ToolSearch') ? selectLists(doc) : [])]
    : [...permissionLists(doc), ...matcherListsOf(doc, TOOL_EVENT)],
);

const listedNames = oncePer(
  (doc: Document): Set<number> =>
    new Set(toolListsOf(doc).flatMap((list) => list.entries.map((entry) => entry.nameRange.start))),
);

export const isListedAt = (doc: Document, offset: number): boolean => listedNames(doc).has(offset);
