import { type Document, isJson, isScript } from '../model/document.js';
import { matchesOf, type Range, rangeOf, tailOf, textOf } from '../model/range.js';
import { applySplices } from '../model/splices.js';
import { MASK } from '../report/sanitize.js';
import { CLAUDE_NAME, isKnownWord, markdownScreenFor, type Screen } from '../report/secrets.js';
import { once } from '../support/once.js';
import { type Literal, literalsOf } from '../syntax/literals.js';
import type { Node } from '../syntax/tree.js';
import { treeOf } from '../syntax/trees.js';
import { TEMPLATE } from '../workspace/kinds.js';

/** A text as a model sees it, and the value behind each of its masks. */
export interface Masked {
  readonly text: string;
  readonly values: readonly string[];
}

const SECRET_NAME = /key|token|secret|pass|pw|cred|auth|salt|dsn/i;
/** `./run`, `$HOME/logs/` and `hooks/guard.py`, but not `wJal/K7MD`. */
const PATH =
  /^(?:(?:[a-z._~-]*|\$\{?\w+\}?"?)(?:\/[a-z._*${}-]+)+\/?|(?:[A-Z]:)?[\w./${}~"-]*\.(?:md|jsonl?|sh|py|[cm]?[jt]s|ya?ml|txt|log))$/;
const VARIABLE_OR_OPTION = /^(?:\$\{?\w+\}?|--[a-z-]+|-[a-z])$/;
const REDIRECTION = /^[\d&]?>(?:&\d|\/dev\/null);?$/;

const isKnown = (text: string): boolean =>
  text.split(/[\s"'|,()^$*.:[\]]+/).every((word) => !word || isKnownWord(word));

/** A message or a pattern about Claude Code, such as "Call SendMessage first", is what a model is there to mend. */
const isAboutClaude = (text: string): boolean =>
  CLAUDE_NAME.test(text) || /\steam(?:mate)?s?\b|^[a-z._-]*[._-]team[a-z._-]*$/i.test(text);

const isHarmless = (text: string): boolean =>
  !/[\p{L}\d]/u.test(text.replace(/\\[nrt]/g, '')) ||
  /^-?[\d.]{1,6}$/.test(text) ||
  REDIRECTION.test(text) ||
  PATH.test(text) ||
  VARIABLE_OR_OPTION.test(text) ||
  isKnown(text) ||
  isAboutClaude(text);

/** `env["HOME"]`, `data.get("name")` and `require("fs")` look a value up. So does the key of `{ "name": 1 }`. */
const LOOKUP = /(?:[\w)\]]\[|\b(?:get|getenv|has|pop|setdefault|require|import)\()\s*$/;
/** `token="…"`, `get("PW", "…")` and `token || "…"`. */
const GIVEN = /(?:[^=!<>]=|\|\||\?\?|\bor|(?:get\w*|env|default)\([^()]*,)\s*$/;

function mayBeSecret(doc: Document, { opening, end, assignment, isArgument }: Literal): boolean {
  const before = doc.text.slice(Math.max(0, opening - 200), opening);
  const isKey = /[{,]\s*$/.test(before) && /^["']\s*:/.test(doc.text.slice(end, end + 5));
  if (isKey || (LOOKUP.test(before) && !/\s\[\s*$/.test(before)) || /team_?(?:name)?\W{1,4}$/i.test(before))
    return false;
  if (/[=!]=\s*$/.test(before)) return SECRET_NAME.test(before.slice(-24));
  if (doc.kind !== 'shell' && GIVEN.test(before)) return true;
  if (!assignment || !isArgument) return assignment !== undefined;
  // In a shell every variable is in capitals, and `NAME=$(jq -r .name)` has to stay readable.
  const target = /^[^=:]*/.exec(textOf(doc, assignment))?.[0] ?? '';
  return SECRET_NAME.test(target) || (doc.kind !== 'shell' && !/[a-z]/.test(target));
}

/** An assignment where no parser sees one: in a comment, a here-document or `env PW=… run`. */
const LOOSE_ASSIGNMENT = /\b[A-Z][A-Z\d_]+(?:\s?=\s?(["'])([^"'\n$]+)(?=\1)|=([^\s"'`$(){};]+)(?![^\s"';]))/g;

const looseValuesIn = ({ text }: Document): Range[] =>
  matchesOf(LOOSE_ASSIGNMENT, text).map((match) => tailOf(match, (match[2] ?? match[3]) as string));

/** With no parser: whatever is quoted and no key, or follows `=`. */
const quotedValuesIn = ({ text }: Document): Range[] =>
  matchesOf(/"((?:[^"\\\n]|\\.)*)"(\s*:)?|'([^'\n]*)'|=[ \t]*([^\s"'].*)/g, text).flatMap((match) => {
    const { start, end } = rangeOf(match);
    if (match[4]) return [tailOf(match, match[4])];
    return match[2] ? [] : [{ start: start + 1, end: end - 1 }];
  });

const isInServer = (doc: Document, { parent }: Node): boolean =>
  parent !== undefined &&
  (/^"?(?:mcpServers|env|headers)\b/.test(textOf(doc, parent).slice(0, 12)) || isInServer(doc, parent));

/** Settings and servers show only what the catalogue knows, and a few counts. */
function isShownValue(doc: Document, node: Node, key: string, text: string): boolean {
  if (key === '"matcher"' || !/[\p{L}\d]/u.test(text)) return true;
  const isPluginName = key === '"name"' && doc.path.endsWith('plugin.json') && !node.parent?.parent?.parent;
  if (isPluginName) return true;
  if (doc.kind !== 'settings' && !isInServer(doc, node)) return isHarmless(text);
  return isKnown(text) || (/^\d{1,6}$/.test(text) && /timeout|CLAUDE_CODE_MAX/.test(key));
}

/** The values of JSON and YAML. A hook's command is judged word by word, so that the script which it runs shows. */
function hiddenInData(doc: Document): Range[] {
  const values = treeOf(doc)?.nodes.filter(({ children, isName }) => children.length === 0 && !isName) ?? [];
  return values.flatMap((node) => {
    const quote = Number(/["']/.test(doc.text[node.start] ?? ''));
    const value = { start: node.start + quote, end: node.end - quote };
    const text = textOf(doc, value);
    const key = textOf(doc, node.parent?.children[0] ?? node);
    if (key !== '"command"') return isShownValue(doc, node, key, text) ? [] : [value];
    return matchesOf(/\S+/g, text)
      .filter(([word]) => !isHarmless(word.replaceAll('\\"', '')) || word.includes('='))
      .map((word) => rangeOf(word, value.start));
  });
}

function hiddenInCode(doc: Document): Range[] {
  if (doc.kind === 'markdown' || TEMPLATE.test(doc.path)) return [];
  const isParsed = treeOf(doc)?.isValid;
  if (doc.kind === 'yaml' || (isJson(doc) && isParsed)) return hiddenInData(doc);
  const literals = isScript(doc) ? literalsOf(doc).filter((literal) => mayBeSecret(doc, literal)) : [];
  const values = [...literals, ...looseValuesIn(doc), ...(isParsed ? [] : quotedValuesIn(doc))];
  return values.filter((value) => !isHarmless(textOf(doc, value)));
}

/** What is labelled or shaped like a secret: the parts of each line that its screened form lacks. */
function hiddenByShape(doc: Document): Range[] {
  return matchesOf(/.+/g, doc.text).flatMap(({ 0: line, index }) => {
    const [first = '', ...kept] = markdownScreenFor(doc)(line).split(MASK);
    let start = first.length;
    return kept.map((part, at) => {
      const end = at === kept.length - 1 ? line.length - part.length : line.indexOf(part, start + 1);
      const range = { start: index + start, end: index + end };
      start = end + part.length;
      return range;
    });
  });
}

function joined(ranges: readonly Range[]): Range[] {
  const runs: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else runs.push({ start, end });
  }
  return runs;
}

/** Every line keeps its number. The mask's own character counts as hidden, so that each mask has a value. */
export function maskedOf(doc: Document): Masked {
  // `token = os.environ["X"]` has the shape of a secret, but its value is code.
  const names = new Set(
    isScript(doc) ? treeOf(doc)?.nodes.flatMap(({ isName, start }) => (isName ? [start] : [])) : [],
  );
  const shaped = hiddenByShape(doc).filter(
    (range) => !names.has(range.start) && !/^[a-z_.]+[([]$/i.test(textOf(doc, range)),
  );
  const bullets = matchesOf(/•{3,}/g, doc.text).map((match) => rangeOf(match));
  const ranges = joined([...hiddenInCode(doc), ...shaped, ...bullets]).flatMap((range) =>
    matchesOf(/.+/g, textOf(doc, range)).map((line) => rangeOf(line, range.start)),
  );
  const masks = ranges.map((range) => ({ ...range, text: MASK }));
  return { text: applySplices(doc.text, masks), values: ranges.map((range) => textOf(doc, range)) };
}

/** The real text again. Edits neither add nor remove a mask, so the values are still in order. */
export function unmasked({ text, values }: Masked): string {
  let next = 0;
  return text.replaceAll(MASK, () => values[next++] ?? MASK);
}

/** Shows the lines of an edited file to its author: all that a model wrote, and no value that was hidden from it. */
export function screenOf(doc: Document): Screen {
  const shown = once(() => {
    const { text, values } = maskedOf(doc);
    const masks = text.split(/\r?\n/);
    return { values, lines: new Map(doc.text.split(/\r?\n/).map((line, index) => [line, masks[index]])) };
  });
  return (line) => shown().lines.get(line) ?? without(shown().values, line);
}

/** A text with every longer one of the values masked. */
export const without = (values: readonly string[], text: string): string =>
  values.reduce((rest, value) => (value.length > 3 ? rest.replaceAll(value, MASK) : rest), text);
