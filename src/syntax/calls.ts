import { AGENT_PARAMETERS, CURRENT_TOOLS, FORMER_TOOLS } from '../catalogue/tools.js';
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

/** Names such as `Read` and `Skill` are plain words too, and no rule looks at their calls. */
const TOOL_NAME = new RegExp(
  `\\b(?:${[...CURRENT_TOOLS, ...Object.keys(FORMER_TOOLS)].filter((name) => /.[A-Z][a-z]|^(?:Agent|Task|Teammate|Monitor)$/.test(name)).join('|')})(?![\\w-])`,
  'g',
);
const OPENING = /[(（]| \((?=\{|[a-z_]+ ?[:=])/y;
const OBJECT_OPENING = /\s{0,200}\{(?=\s|\}|\\?["']?\w+\\?["']?[ ]?[:,])/y;
const AFTER_OBJECT = /[\s,]{0,200}\)/y;
const BARE_OPENING = /(?: tool)?:?[ ](?=[a-z_]+[:=][ ]?["'<{[$])/y;
/** It looks back from the colon, which is several times faster than looking for the keys. */
const TELLTALE_KEY = /[:：=](?<=((?:team_name|subagent_type|recipient)["'`*]{0,3}[ ]?).)|"broadcast"/g;
/** What may follow the name on the line that heads a block of arguments: two short words, as in "Agent tool with:". */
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

function namedCalls(doc: Document): Call[] {
  const { text } = doc;
  const calls: Call[] = [];
  let allowance = workAllowance(doc);
  for (const match of matchesOf(TOOL_NAME, text)) {
    const name = rangeOf(match);
    if ('.$/-'.includes(text[name.start - 1] ?? ' ')) continue;
    const opening = matchAt(OPENING, text, name.end)?.[0] ?? '';
    const bare = opening ? null : matchAt(BARE_OPENING, text, name.end);
    if ((!opening && !bare) || inFrontmatter(doc, name.start)) continue;
    const from = name.end + (bare ? bare[0].length : opening.length - 1);
    const list =
      allowance < 0
        ? { args: [], end: from, closed: false, hasComments: false }
        : bare
          ? scanBare(text, from)
          : scanParentheses(text, from);
    allowance -= list.end - from;
    // In `TeamCreate（recommended）` the full-width brackets hold a remark, not arguments.
    if (opening === '（' && !list.args.some((arg) => arg.key && arg.value)) continue;
    calls.push({ tool: match[0], name, start: name.start, dialect: bare ? 'bare' : 'brackets', ...list });
  }
  return calls;
}

function toolOfKeys(doc: Document, args: readonly Argument[]): string | undefined {
  const has = (key: string): boolean => args.some((arg) => arg.key === key);
  if (has('subagent_type') && ['prompt', 'team_name', 'name', 'mode'].some(has)) return 'Agent';
  const isOnlyParameters = args.every(({ key = '' }) => key === 'team_name' || AGENT_PARAMETERS.includes(key));
  if (isOnlyParameters && has('team_name') && has('name') && namesSpawnTool(doc)) return 'Agent';
  const message = has('type') && (has('recipient') || has('content')) && !has('to') && !has('from');
  return message && mentionsSendMessage(doc) ? 'SendMessage' : undefined;
}

const namesSpawnTool = oncePer((doc: Document): boolean => /\b(?:Agent|Task)\W{0,3}tool/.test(doc.text));

const mentionsSendMessage = oncePer((doc: Document): boolean => doc.text.includes('SendMessage'));

/** The line that introduces line `index`, looking past the opening of a fence or a quoted aside. */
function lineAbove(doc: Document, index: number): number {
  const above = neighbourLine(doc, index, -1) ?? -1;
  const text = lineText(doc, above);
  const isAside = text.startsWith('>') && !lineText(doc, index).startsWith('>');
  return FENCE_LINE.test(text) || isAside ? (neighbourLine(doc, above, -1) ?? -1) : above;
}

function blockCall(doc: Document, block: ArgumentBlock): Call | undefined {
  const headerIndex = lineAbove(doc, block.firstLine);
  const header = lineText(doc, headerIndex);
  const named = matchesOf(TOOL_NAME, header).at(-1);
  const { start, end, args } = block;
  const call = {
    start,
    end,
    args,
    dialect: block.bulleted ? 'bullets' : 'block',
    closed: true,
    hasComments: false,
  } as const;
  if (named && headerIndex === block.firstLine - 1 && HEADER_REST.test(header.slice(rangeOf(named).end))) {
    const name = rangeOf(named, lineStart(doc, headerIndex));
    if (!/[A-Za-z]/.test(header.slice(0, named.index))) return { tool: named[0], name, ...call, start: name.start };
  }
  // "Task" and "Agent" are also plain words, so a sentence counts only if it treats them as a tool.
  const introduces =
    named &&
    (!/^(?:Task|Agent|Teammate)$/.test(named[0]) ||
      /(?:Task|Agent)(?:`|\*\*| ?(?:tool|[\u3040-\ud7af(]))/i.test(header));
  // "Write `state.json` with:" introduces the fields of that file.
  if (/\.(?:json|ya?ml|toml)\b[^.]*[:：]\s*$/.test(header) && !args.some(({ key }) => key === 'subagent_type'))
    return undefined;
  const tool = toolOfKeys(doc, args) ?? (introduces ? named[0] : undefined);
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
  const tool = toolOfKeys(doc, list.args) ?? /\bTeam(?:Create|Delete)\b/.exec(above)?.[0];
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

/** Calls with no `Name(` before their arguments, found from a key that only these tools take. */
function keyedCalls(doc: Document, named: readonly Call[]): Call[] {
  const enclosing = outermost(named);
  const namedKeys = new Set(named.flatMap((call) => call.args.map((arg) => arg.keyRange?.start)));
  const calls: Call[] = [];
  let doneLine = -1;
  let doneOffset = 0;
  for (const match of matchesOf(TELLTALE_KEY, doc.text)) {
    const key = match[1] ?? match[0];
    const offset = match.index - (match[1]?.length ?? 0);
    if (
      offset < doneOffset ||
      namedKeys.has(offset) ||
      /[\w.]/.test(doc.text[offset - 1] ?? '') ||
      inFrontmatter(doc, offset)
    )
      continue;
    // Inside another call these keys are prompt text, but a prompt may well tell its reader to send a message.
    if (rangeAt(enclosing, offset) && !key.startsWith('recipient')) continue;
    const line = lineIndexAt(doc, offset);
    let call = doc.text[offset - 1] === '"' || key.startsWith('"') ? objectCall(doc, offset) : undefined;
    if (
      !call &&
      line > doneLine &&
      !/^\s*"/.test(lineText(doc, line)) &&
      /^[ \t>*+`-]*(?:type: )?$/.test(textBefore(doc, offset))
    ) {
      const block = argumentBlockAt(doc, line, doneLine);
      doneLine = block?.lastLine ?? doneLine;
      call = block && blockCall(doc, block);
    }
    if (call) calls.push(call);
    doneOffset = call?.end ?? doneOffset;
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
