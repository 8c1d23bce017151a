import { toolRecord } from '../catalogue/tools.js';
import type { Document } from '../model/document.js';
import { matchAt, matchesOf, type Range, rangeOf, tailOf, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { optionsNamed } from './command-line.js';
import { type Field, frontmatterOf } from './frontmatter.js';
import { type HookGroup, hookGroupsOf, TOOL_EVENT } from './hooks.js';
import { itemsOf, jsonAt, memberRanges, nodeRange, stringRange } from './json.js';
import { sdkOptionsOf } from './sdk.js';

export interface ToolEntry extends Range {
  readonly name: string;
  readonly nameRange: Range;
  /** What stands in brackets after the name, as `git *` does in a permission rule. */
  readonly specifier?: string;
}

/**
 * - `tools`: all that an agent may use; absent means everything, empty means nothing.
 * - `allow`: pre-approved. `deny`: denied, or asked about.
 * - `matcher`: the tools a hook fires for; empty means all.
 * - `select`: the deferred tools that a search loads.
 */
export type Purpose = 'tools' | 'allow' | 'deny' | 'matcher' | 'select';

export interface ToolList {
  readonly purpose: Purpose;
  readonly entries: readonly ToolEntry[];
  /** Every item, also those that are no tool name. */
  readonly items: readonly Range[];
  /** False for duplicate keys, anchors and templates. */
  readonly editable: boolean;
  /** The frontmatter field that holds the list. */
  readonly field?: Field;
  /** The hooks that a matcher belongs to. */
  readonly group?: HookGroup;
  /** A matcher that is an open regular expression: it fires for longer names too. */
  readonly matchesParts?: boolean;
}

const PURPOSES = new Map<string, Purpose>([
  ['tools', 'tools'],
  ['allowed-tools', 'allow'],
  ['allowedTools', 'allow'],
  ['disallowedTools', 'deny'],
  ['disallowed-tools', 'deny'],
]);
const TOKEN = /#.*|(["']?)([A-Za-z_][\w*:./-]*)/g;

/** The offset after the bracket that closes the one at `open`. */
function afterSpecifier(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length && text[at] !== '\n'; at++) {
    if (text[at] === '(') depth++;
    if (text[at] === ')') depth--;
    if (depth === 0) return at + 1;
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

/** An item that is one quoted rule, as in JSON and in code. */
function quotedEntry(doc: Document, { start, end }: Range, content: Range | undefined): ToolEntry[] {
  const [, name, specifier] = /^([\w-]+)(?:\((.*)\))?$/s.exec(content ? textOf(doc, content) : '') ?? [];
  if (!content || !name) return [];
  return [{ start, end, name, nameRange: { start: content.start, end: content.start + name.length }, specifier }];
}

export const frontmatterListsOf = oncePer((doc: Document): ToolList[] => {
  const listed = (frontmatterOf(doc)?.fields ?? []).filter((field) => PURPOSES.has(field.key));
  const firsts = new Map(listed.toReversed().map((field) => [field.key, field]));
  const repeated = new Set(listed.filter((field) => firsts.get(field.key) !== field).map((field) => field.key));
  return listed.map((field) => {
    const plain = !repeated.has(field.key) && !/^[&*]|\{[{%]|^\{|^[ \t]*[\w-]+:\s/m.test(textOf(doc, field.value));
    return { field, ...listIn(doc, field.value, PURPOSES.get(field.key) as Purpose, plain) };
  });
});

const hasKnownTool = ({ entries }: ToolList): boolean => entries.some(({ name }) => toolRecord(name));

const EXAMPLE_FIELD =
  /ools:(?<=^[ \t>]{0,40}(tools|(?:dis)?allowed(?:-t|T)ools):)((?:[ \t]*\r?\n[ \t]*- .*)+|[ \t]+\S.*)/gm;
const EXAMPLE_MATCHER = /matcher["']?:[ \t]*["']?([\w|^$().*?:-]+)/g;

/** Frontmatter and hooks shown in the body, as in templates that get copied, and hooks in frontmatter. */
function exampleLists(doc: Document): ToolList[] {
  const bodyStart = frontmatterOf(doc)?.end ?? 0;
  const fields = matchesOf(EXAMPLE_FIELD, doc.text)
    .filter((match) => match.index > bodyStart)
    .map((match) => listIn(doc, tailOf(match, match[2] as string), PURPOSES.get(match[1] as string) as Purpose))
    .filter((list) => list.entries.every((entry) => /^(?:[A-Z]|mcp__)/.test(entry.name)))
    .filter(hasKnownTool);
  const matchers = matchesOf(EXAMPLE_MATCHER, doc.text).map((match) =>
    matcherList(doc, tailOf(match, match[1] as string)),
  );
  return [...fields, ...matchers];
}

/** Claude Code compares names whole in a plain list; with any other character, the matcher is a regular expression. */
function matcherList(doc: Document, range: Range, group?: HookGroup): ToolList {
  const text = textOf(doc, range);
  const entries = matchesOf(/[\w-]+(?:\.[*+])?/g, text).map((match) => {
    const entry = rangeOf(match, range.start);
    return { ...entry, name: match[0], nameRange: entry };
  });
  const isWhole = /^[\w,| -]*$|^\^[\w-]+\$$|^\^\((?:\?:)?[\w|.*-]+\)\$$/.test(text);
  const editable = /^\^?(?:\((?:\?:)?)?[\w-]+(?:\.\*)?(?:[|,] ?[\w-]+(?:\.\*)?)*\)?\$?$/.test(text);
  return { purpose: 'matcher', entries, items: entries, editable, group, matchesParts: !isWhole };
}

const selectLists = (doc: Document): ToolList[] =>
  matchesOf(/select:([A-Z]\w+(?:, ?(?:[A-Z]|mcp__)[\w-]+)*)/g, doc.text)
    .map((match) => listIn(doc, tailOf(match, match[1] as string), 'select'))
    .filter(hasKnownTool);

const permissionLists = (doc: Document): ToolList[] =>
  (['allow', 'ask', 'deny'] as const).flatMap((key) => {
    const array = jsonAt(doc, ['permissions', key]);
    if (array?.type !== 'array') return [];
    const entries = itemsOf(array).flatMap((node) =>
      quotedEntry(doc, nodeRange(node), node.type === 'string' ? stringRange(node) : undefined),
    );
    return [{ purpose: key === 'allow' ? 'allow' : 'deny', entries, items: memberRanges(array), editable: true }];
  });

const optionLists = (doc: Document): ToolList[] =>
  optionsNamed(doc, ...[...PURPOSES.keys()].map((key) => `--${key}`)).flatMap(({ name, values }) =>
    values
      // A prompt may follow the list, and a variable may hold anything.
      .filter((value) => /^(?:(?:[A-Z]\w*|mcp__[\w*-]+)(?:\([^$]*?\))?[, ]*)+$/.test(textOf(doc, value)))
      .map((value) => listIn(doc, value, PURPOSES.get(name.slice(2)) as Purpose)),
  );

const sdkLists = (doc: Document): ToolList[] =>
  sdkOptionsOf(doc).options.flatMap(({ key, items }) => {
    const purpose = PURPOSES.get(key);
    if (!purpose || !items) return [];
    const entries = items.flatMap((item) => quotedEntry(doc, item, item.text));
    return [{ purpose, entries, items: entries.length === items.length ? entries : items, editable: true }];
  });

/** The matchers of the hook events that a pattern names. */
export const matcherListsOf = (doc: Document, events: RegExp): ToolList[] =>
  hookGroupsOf(doc).flatMap((group) =>
    group.matcher && events.test(group.event) ? [matcherList(doc, stringRange(group.matcher), group)] : [],
  );

export const toolListsOf = oncePer((doc: Document): ToolList[] => {
  if (doc.kind === 'shell') return optionLists(doc);
  if (doc.kind === 'script' || doc.kind === 'python') return sdkLists(doc);
  if (doc.role === 'other') return [];
  return doc.kind === 'markdown'
    ? [...frontmatterListsOf(doc), ...exampleLists(doc), ...selectLists(doc)]
    : [...permissionLists(doc), ...matcherListsOf(doc, TOOL_EVENT)];
});

const listedNames = oncePer(
  (doc: Document): Set<number> =>
    new Set(toolListsOf(doc).flatMap((list) => list.entries.map((entry) => entry.nameRange.start))),
);

export const isListedAt = (doc: Document, offset: number): boolean => listedNames(doc).has(offset);
