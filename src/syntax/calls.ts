import {
  CALLED_TOOLS,
  MESSAGE_KEY,
  TELLTALE_KEYS,
  TELLTALE_VALUE,
  TYPE_PARAMETER,
  toolOfKeys,
} from '../catalogue/calls.js';
import { isDistinctName, resolveTool } from '../catalogue/tools.js';
import type { Document } from '../model/document.js';
import { lineIndexAt, lineStart, lineText, neighbourLine, textBefore } from '../model/lines.js';
import { matchAt, matchesOf, type Range, rangeAt, rangeOf, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { type ArgumentBlock, argumentBlockAt } from './argument-blocks.js';
import { type Argument, type ArgumentList, scanBare, scanBracketed } from './arguments.js';
import { inFrontmatter } from './frontmatter.js';
import { FENCE_LINE } from './outline.js';

/** A tool call as prompts write it, in any dialect. */
export interface Call extends Range {
  readonly tool: string;
  /** Absent where the tool is known only from the keys, or from a sentence above. */
  readonly name?: Range;
  readonly dialect: 'brackets' | 'bare' | 'object' | 'block' | 'bullets';
  readonly args: readonly Argument[];
  /** False if quotes or brackets do not balance: such a call is reported, not edited. */
  readonly closed: boolean;
  readonly hasComments: boolean;
}

const TOOL_NAME = new RegExp(`\\b(?:${CALLED_TOOLS.join('|')})(?![\\w-])`, 'g');
const OPENING = /[(（]| \((?=\{|[a-z_]+ ?[:=])/y;
const OBJECT_OPENING = /\s{0,200}\{(?=\s|\}|\\?["']?\w+\\?["']?[ ]?[:,])/y;
const AFTER_OBJECT = /[\s,]{0,200}\)/y;
const BARE_OPENING = /(?: tool)?:?[ ](?=[a-z_]+[:=][ ]?["'<{[$])/y;
/** It looks back from the colon, which is several times faster than looking for the keys. */
const TELLTALE = new RegExp(
  `[:：=](?<=((?:${[...TELLTALE_KEYS, MESSAGE_KEY].join('|')})["'\`*]{0,3} ?).)|"${TELLTALE_VALUE}"`,
  'g',
);
/** What may stand before a key of a block on its line: a bullet, and other arguments. */
const KEY_LEAD = /^[ \t>*+`-]*(?:\w+ ?[:=] ?(?:"[^"]*"|[^\s",]+), ?)*(?:type: )?$/;
/** What may follow the name on the line that heads a block of arguments: two short words, as in "… tool with:". */
const HEADER_REST = /^[`*]*(?: [A-Za-z]{4}| ?[\u3040-\ud7af]{2,3}){0,2}[`*]*[ ]?[:：]?[ \t]*$/;

/** Unbalanced input may be scanned many times over; this keeps the total in step with the file. */
const workAllowance = (doc: Document): number => 20 * doc.text.length + 200_000;

function scanParentheses(text: string, bracket: number): ArgumentList {
  const object = matchAt(OBJECT_OPENING, text, bracket + 1);
  if (!object) return scanBracketed(text, bracket);
  const inner = scanBracketed(text, bracket + object[0].length);
  const rest = inner.closed && matchAt(AFTER_OBJECT, text, inner.end);
  return rest ? { ...inner, end: inner.end + rest[0].length } : { ...inner, closed: false };
}

/** The call whose arguments follow a name. Without `mayScan` they are not read, and it counts as unbalanced. */
function namedCall(doc: Document, name: Range, mayScan: boolean): Call | undefined {
  const { text } = doc;
  const bracket = matchAt(OPENING, text, name.end)?.[0];
  const opening = bracket ?? matchAt(BARE_OPENING, text, name.end)?.[0];
  if (!opening || /[.$/-]/.test(text.charAt(name.start - 1)) || inFrontmatter(doc, name.start)) return undefined;
  const from = name.end + opening.length - (bracket ? 1 : 0);
  const scan = bracket ? scanParentheses : scanBare;
  const list = mayScan ? scan(text, from) : { args: [], end: from, closed: false, hasComments: false };
  return { tool: textOf(doc, name), name, start: name.start, dialect: bracket ? 'brackets' : 'bare', ...list };
}

/** In `Tool（recommended）` the full-width brackets hold a remark, not arguments. */
const isRemark = (doc: Document, { name, args }: Call): boolean =>
  doc.text[name?.end ?? 0] === '（' && !args.some((arg) => arg.key && arg.value);

function namedCalls(doc: Document): Call[] {
  let allowance = workAllowance(doc);
  return matchesOf(TOOL_NAME, doc.text).flatMap((match) => {
    const call = namedCall(doc, rangeOf(match), allowance >= 0);
    if (!call) return [];
    allowance -= call.end - call.start;
    return isRemark(doc, call) ? [] : [call];
  });
}

const signsIn = oncePer((doc: Document) => oncePer((sign: RegExp) => sign.test(doc.text)));

const toolTaking = (doc: Document, args: readonly Argument[]): string | undefined =>
  toolOfKeys(
    args.map(({ key }) => key ?? ''),
    signsIn(doc),
  );

/** The line that introduces line `index`, looking past the opening of a fence. */
function lineAbove(doc: Document, index: number): number {
  const above = neighbourLine(doc, index, -1) ?? -1;
  return FENCE_LINE.test(lineText(doc, above)) ? (neighbourLine(doc, above, -1) ?? -1) : above;
}

/** A name that is a plain word too counts only in a sentence that treats it as a tool. */
const namesAsTool = (sentence: string, name: string): boolean =>
  isDistinctName(name) || new RegExp(`${name}(?:\`|\\*\\*| ?(?:tool|[\u3040-\ud7af(]))`, 'i').test(sentence);

function blockCall(doc: Document, { start, end, args, firstLine, bulleted }: ArgumentBlock): Call | undefined {
  const headerIndex = lineAbove(doc, firstLine);
  const header = lineText(doc, headerIndex);
  const named = matchesOf(TOOL_NAME, header).at(-1);
  const dialect: Call['dialect'] = bulleted ? 'bullets' : 'block';
  const call = { start, end, args, dialect, closed: true, hasComments: false };
  if (named && headerIndex === firstLine - 1 && HEADER_REST.test(header.slice(rangeOf(named).end))) {
    const name = rangeOf(named, lineStart(doc, headerIndex));
    if (!/[A-Za-z]/.test(header.slice(0, named.index))) return { tool: named[0], name, ...call, start: name.start };
  }
  // "Create `state.json` with:" introduces the fields of that file.
  if (/\.(?:json|ya?ml|toml)\b[^.]*[:：]\s*$/.test(header) && !args.some(({ key }) => key === TYPE_PARAMETER))
    return undefined;
  const tool = toolTaking(doc, args) ?? (named && namesAsTool(header, named[0]) ? named[0] : undefined);
  return tool ? { tool, ...call } : undefined;
}

/** The bare JSON object that holds the key at `offset`. */
function objectCall(doc: Document, offset: number): Call | undefined {
  const from = Math.max(0, offset - 2000);
  const openings = matchesOf(/\{(?=\s*"\w+"\s*:)/g, doc.text.slice(from, offset + 40));
  const opening = openings.findLast((match) => from + match.index < offset);
  if (!opening) return undefined;
  const start = from + opening.index;
  // Hook payloads still carry the old fields, and a nested object is not the call itself.
  if (/"\s*:\s*$/.test(textBefore(doc, start))) return undefined;
  const list = scanBracketed(doc.text, start);
  if (!list.closed || !list.args.some((arg) => arg.start <= offset && offset < arg.end)) return undefined;
  const above = lineText(doc, lineAbove(doc, lineIndexAt(doc, start)));
  const removed = above.match(TOOL_NAME)?.find((name) => isDistinctName(name) && !resolveTool(name));
  const tool = toolTaking(doc, list.args) ?? removed;
  return tool ? { tool, start, dialect: 'object', ...list } : undefined;
}

function outermost(calls: readonly Call[]): Call[] {
  let end = 0;
  return calls.filter((call) => {
    const isOuter = call.start >= end && call.closed;
    if (isOuter) end = call.end;
    return isOuter;
  });
}

/** Where a key stands that only a tool takes, outside the named calls. */
function telltalesIn(doc: Document, named: readonly Call[]): number[] {
  const enclosing = outermost(named);
  const namedKeys = new Set(named.flatMap((call) => call.args.map((arg) => arg.keyRange?.start)));
  return matchesOf(TELLTALE, doc.text)
    .map((match) => match.index - (match[1]?.length ?? 0))
    .filter((offset) => !namedKeys.has(offset) && !/[\w.]/.test(doc.text.charAt(offset - 1)))
    .filter((offset) => !inFrontmatter(doc, offset))
    .filter((offset) => !rangeAt(enclosing, offset) || doc.text.startsWith(MESSAGE_KEY, offset));
}

/** Calls with no `Name(` before their arguments. */
function keyedCalls(doc: Document, named: readonly Call[]): Call[] {
  const calls: Call[] = [];
  let doneLine = -1;
  for (const offset of telltalesIn(doc, named)) {
    if (offset < (calls.at(-1)?.end ?? 0)) continue;
    const isQuoted = doc.text[offset - 1] === '"' || doc.text[offset] === '"';
    const object = isQuoted ? objectCall(doc, offset) : undefined;
    const line = lineIndexAt(doc, offset);
    const mayBeBlock = !object && line > doneLine && KEY_LEAD.test(textBefore(doc, offset));
    const block = mayBeBlock ? argumentBlockAt(doc, line, doneLine) : undefined;
    doneLine = block?.lastLine ?? doneLine;
    const call = block ? blockCall(doc, block) : object;
    if (call) calls.push(call);
  }
  return calls;
}

/** Works on raw text, because real files nest fences in ways that mislead a Markdown parser. */
export const callsOf = oncePer((doc: Document): Call[] => {
  if (doc.kind !== 'markdown') return [];
  const named = namedCalls(doc);
  return [...named, ...keyedCalls(doc, named)].sort((a, b) => a.start - b.start);
});

const outerCallsOf = oncePer((doc: Document): Call[] => outermost(callsOf(doc)));

/** The outermost balanced call that covers `offset`. */
export const callAround = (doc: Document, offset: number): Call | undefined => rangeAt(outerCallsOf(doc), offset);

export const argumentOf = (call: Call, key: string): Argument | undefined => call.args.find((arg) => arg.key === key);

/** An argument's text without its quotes. In blocks and bullets a plain word needs none. */
export function literalOf(
  doc: Document,
  call: Call,
  arg: Argument | undefined,
): (Range & { text: string }) | undefined {
  if (!arg?.value) return undefined;
  const raw = textOf(doc, arg.value);
  const match = /^(`?\\?["']|`)([^"'`\n]*?)(?:\\?["']`?|`)$/.exec(raw);
  const unquoted =
    /^[\w.:@[\]-]+$/.test(raw) && (call.dialect === 'block' || call.dialect === 'bullets' || call.dialect === 'bare');
  const text = match?.[2] ?? (unquoted ? raw : undefined);
  const start = arg.value.start + (match?.[1]?.length ?? 0);
  return text === undefined ? undefined : { start, end: start + text.length, text };
}

export const literalText = (doc: Document, call: Call, key: string): string | undefined =>
  literalOf(doc, call, argumentOf(call, key))?.text;
