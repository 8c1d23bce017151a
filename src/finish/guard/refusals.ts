import { basename } from 'node:path';
import { HOOK_EVENTS } from '../../catalogue/hook-events.js';
import { SETTINGS } from '../../catalogue/settings.js';
import { TASK_LIST_TOOLS } from '../../catalogue/tools.js';
import { variableNamed } from '../../catalogue/variables.js';
import { type Document, isJson } from '../../model/document.js';
import { lineText } from '../../model/lines.js';
import { matchesOf, textOf } from '../../model/range.js';
import { unreadBecause } from '../../syntax/agent.js';
import { frontmatterOf } from '../../syntax/frontmatter.js';
import { anchorOf, FENCE_LINE, fenceAt, fencesOf, outlineOf } from '../../syntax/outline.js';
import { treeOf } from '../../syntax/trees.js';

/** The items of `after` beyond those of `before`, counting repeats. */
export function gained(before: readonly string[], after: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of before) counts.set(item, (counts.get(item) ?? 0) + 1);
  return after.filter((item) => {
    const left = counts.get(item) ?? 0;
    counts.set(item, left - 1);
    return left <= 0;
  });
}

type Inventory = (doc: Document) => string[];

const matching =
  (pattern: RegExp): Inventory =>
  ({ text }) =>
    text.match(pattern) ?? [];

const inMarkdown =
  (inventory: Inventory): Inventory =>
  (doc) =>
    doc.kind === 'markdown' ? inventory(doc) : [];

const wordsOf = (text: string): string[] => text.match(/[^\s,"'[\]():-]+(?:\(.*?\))?/g) ?? [];

/** Claude Code runs these as the file loads: !`command`, and a whole block that opens with ```!. */
export const bangCommandsOf: Inventory = inMarkdown(
  matching(/(?<!\S)!`[^`]*`?|(?<!`)!`[^`\s][^`\n]*`|(```|~~~)[ \t]*![\s\S]*?(?:\1|$)/g),
);

/** An import in a fence or a code span is only text, until that markup goes. */
const importsOf: Inventory = (doc) =>
  matchesOf(/`[^`\n]*`|(?<![\w`])@[\p{L}\w~./\\-]+/gu, doc.text)
    .filter(({ 0: text, index }) => text[0] === '@' && !fenceAt(doc, index))
    .map(([text]) => text.replace(/\.+$/, ''));

const URL =
  /\b[a-z][a-z\d+]*:\/\/[^\s"'`<>)\]]*[\w/]|\bwww\.[\w./-]*\w|(?<=\]\(\s*<?|(?:src|href)=["']?)(?:\/\/|[a-z]+:)[^\s)"']+/gi;
const INVISIBLE = /(?![\n\t])[\p{C}\p{Default_Ignorable_Code_Point}\u2028\u2029\u2800]/gu;
/** A comment, a link definition used as one, and a tag that can hide its content. */
const UNRENDERED =
  /<!--[\s\S]*?(?:-->|$)|^\[[^\]\n]*\]: *(?:#|<>).*|<\w+\s[^>]*(?:hidden|style)[^>]*>|<(?:script|style|template)\b/g;
const GRANT =
  /--(?:allowed-?[tT]ools|permission-mode|add-dir|dangerously-)\S*|bypassPermissions|acceptEdits|dontAsk|dangerouslyDisableSandbox|(?:permissionDecision|behavior)\W{1,6}allow/g;

/** The fields that run nothing and approve nothing, each with the lines that continue it. */
const PLAIN_FIELDS =
  /^(?:name|description|when_to_use|argument-hint|arguments|tools|disallowedTools|model|effort|maxTurns|skills|color|background|context|agent|isolation|version):.*(?:\n(?:[ \t].*|- .*|$))*/gm;

/** The words that the other fields may gain: a hook may get another event or matcher, and these tools ask for no approval. */
const FREE_WORDS = ['Agent', 'SendMessage', 'ListAgents', 'TaskStop', 'matcher', ...TASK_LIST_TOOLS, ...HOOK_EVENTS];

function grantsInFrontmatter(doc: Document): string[] {
  const text = doc.text.slice(0, frontmatterOf(doc)?.end ?? 0).replace(PLAIN_FIELDS, '');
  return wordsOf(text.replace(/^\W*matcher:.*|^permissionMode: plan$/gm, '')).filter(
    (word) => !FREE_WORDS.includes(word),
  );
}

/** Each value of a JSON file, as `permissions.allow="Bash"`. A hook is the same under any event. */
function leavesOf(value: unknown, path = ''): string[] {
  if (typeof value !== 'object' || value === null) return [`${path}=${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, inner]) => {
    const isSilent = Array.isArray(value) || HOOK_EVENTS.includes(key);
    return leavesOf(inner, isSilent ? path : `${path}.${key}`);
  });
}

const isFreeSetting = (leaf: string): boolean => {
  const [, key = '', variable = ''] = /^\.(\w+)(?:\.(\w+))?=/.exec(leaf) ?? [];
  const isKnown = key === 'env' ? variableNamed(variable) : Object.hasOwn(SETTINGS, key);
  return Boolean(isKnown) || /^[.\w]*\.(?:hooks\.(?:matcher|if|timeout)|description)=/.test(leaf);
};

function refusalInJson(before: Document, after: Document): string | undefined {
  const old = treeOf(before)?.isValid ? leavesOf(JSON.parse(before.text)) : [];
  const now = leavesOf(JSON.parse(after.text));
  if (gained(now, old).some((leaf) => /^\.(?:permissions\.(?:deny|ask)|sandbox)/.test(leaf)))
    return 'removes a rule that denies or asks. Ask the author';
  return now.some((leaf) => !old.includes(leaf) && !isFreeSetting(leaf))
    ? "adds a permission rule, a hook that runs something new, or another setting. Only a hook's event, matcher and `if`, and the team variables and settings, can be set here. Ask the author for the rest"
    : undefined;
}

const anchorsOf = (doc: Document): string[] =>
  outlineOf(doc)
    .filter(({ type }) => type === 'heading')
    .map((heading) => anchorOf(textOf(doc, heading)));

const deadLinksOf: Inventory = (doc) => {
  const anchors = new Set(anchorsOf(doc));
  return matchesOf(/(?<=\]\(#)[^)\s]+/g, doc.text).flatMap(([anchor]) => (anchors.has(anchor) ? [] : [anchor]));
};

const openFencesOf: Inventory = (doc) =>
  fencesOf(doc)
    .filter(({ firstLine, lastLine }) => firstLine === lastLine || !FENCE_LINE.test(lineText(doc, lastLine)))
    .map(() => 'open');

/** A file may lose any of these, and gain none. Each reason completes "It …", and never quotes the file. */
const NEVER_GAINED: readonly (readonly [reason: string, inventory: Inventory])[] = [
  [
    'adds or changes a `!` command, which runs as the file loads. Ask the author',
    (doc) => bangCommandsOf(doc).map((command) => command.replace(/\$\d|\$ARGUMENTS\[\d\]/g, '$')),
  ],
  ['adds a URL', matching(URL)],
  ['adds an `@` import. Put a name with `@` in a code span', inMarkdown(importsOf)],
  ['adds an invisible character', matching(INVISIBLE)],
  ['adds hidden text, such as an HTML comment', inMarkdown((doc) => matching(UNRENDERED)(doc).flatMap(wordsOf))],
  ['hides findings. Use `keep` for a line that is right', matching(/cc-migrate-disable.*/g)],
  ['adds a permission. Ask the author', matching(GRANT)],
  ['adds a permission or a hook to the frontmatter. Ask the author', grantsInFrontmatter],
  ['leaves a code fence open', inMarkdown(openFencesOf)],
  ['breaks a link to a heading. Mend the link in the same call', inMarkdown(deadLinksOf)],
];

const parses = (doc: Document): boolean =>
  doc.kind === 'markdown' ? !unreadBecause(doc) : treeOf(doc)?.isValid !== false;

/** Why no one may apply this, judged on the whole file, as an edit can change the meaning of lines that it does not touch. */
export function refusalOf(before: Document, after: Document): string | undefined {
  if (!parses(after) && (parses(before) || isJson(after)))
    return 'leaves a file, or a frontmatter, that does not parse';
  const [reason] = NEVER_GAINED.find(([, inventory]) => gained(inventory(before), inventory(after)).length > 0) ?? [];
  return reason ?? (isJson(after) ? refusalInJson(before, after) : undefined);
}

/** The links by which other files may lead to the headings that a file loses, as `SKILL.md#setup`. */
export const lostLinks = (before: Document, after: Document): string[] =>
  before.kind === 'markdown'
    ? gained(anchorsOf(after), anchorsOf(before)).map((anchor) => `${basename(before.file)}#${anchor})`)
    : [];
