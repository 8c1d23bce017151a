import { AGENT_PARAMETERS, FORMER_AGENT_PARAMETERS } from '../../src/catalogue/tools.js';
import { textAfter } from '../../src/model/lines.js';
import { liveCallsOf } from '../../src/prose/stance.js';
import type { Argument } from '../../src/syntax/arguments.js';
import { argumentOf, type Call, literalText } from '../../src/syntax/calls.js';
import {
  type Context,
  type Document,
  type Edit,
  type Fix,
  insert,
  MANUAL,
  oncePer,
  remove,
  replace,
  safeIf,
  textOf,
} from './kit.js';

export const SDK_IMPORT = /(?:from|import\(|require\() ?["']@anthropic-ai\/claude-(?:agent-sdk|code)["']/;

export const SDK_PACKAGE = '@anthropic-ai/claude-';

/** The triggers of a spawn call, in any dialect. */
export const SPAWN = ['subagent_type', 'team_name', 'Agent(', 'Agent (', 'Agent（', 'Task(', 'Task (', 'Task（'];

/** Code that provably belongs to Claude Code: it imports the Agent SDK, or Claude Code runs it. */
export const isClaudeCodeScript = (doc: Document): boolean =>
  doc.kind === 'script' && (doc.role === 'live' || SDK_IMPORT.test(doc.text));

/** The calls in a prompt, or the tool inputs in real code. `worthParsing` keeps ts-morph unloaded where it would find nothing. */
export async function callsIn(doc: Document, worthParsing: RegExp): Promise<Call[]> {
  if (!isClaudeCodeScript(doc)) return liveCallsOf(doc);
  return worthParsing.test(doc.text) ? (await import('../../src/syntax/typescript.js')).toolInputsOf(doc) : [];
}

const PARAMETERS = new Set([...AGENT_PARAMETERS, ...FORMER_AGENT_PARAMETERS]);
const SPEAKS_OF_SPAWNS = /subagent|teammate|team_name|(?:Task|Agent)`? tool|SendMessage/i;
const speaksOfSpawns = oncePer((doc: Document): boolean => SPEAKS_OF_SPAWNS.test(doc.text));

/** Other frameworks have a `Task` and an `Agent` too, with other keys. */
export function isSpawn(doc: Document, call: Call): boolean {
  if (call.tool === 'Teammate') return argumentOf(call, 'prompt') !== undefined && !argumentOf(call, 'operation');
  if (call.tool !== 'Agent' && call.tool !== 'Task') return false;
  const keys = call.args.flatMap((arg) => arg.key ?? []);
  const has = (key: string): boolean => keys.includes(key);
  if (has('subagent_type') || has('run_in_background') || (has('team_name') && (has('name') || has('prompt'))))
    return true;
  if (!keys.every((key) => PARAMETERS.has(key))) return false;
  return (
    has('team_name') ||
    (has('prompt') && keys.length > 1) ||
    (call.args.some((arg) => arg.key && arg.value) && speaksOfSpawns(doc) && !(keys.length === 1 && has('description')))
  );
}

export const spawnsOf = oncePer((doc: Document): Call[] => liveCallsOf(doc).filter((call) => isSpawn(doc, call)));

/** Each spawn that passes `key`, with that argument. */
export const spawnsWith = (doc: Document, key: string): { call: Call; arg: Argument }[] =>
  spawnsOf(doc).flatMap((call) => {
    const arg = argumentOf(call, key);
    return arg?.value ? [{ call, arg }] : [];
  });

/** Keeps a remark that is lined up after a one-line call in its column, when the call grows or shrinks. */
export function keepColumn(doc: Document, call: Call, growth: number): Edit[] {
  const gap = /^ {3,}(?=[^\s|])/.exec(textAfter(doc, call.end))?.[0];
  if (!gap || textOf(doc, call).includes('\n') || call.args.length < 2) return [];
  // Spaces go in at one end of the gap and out at the other, so that several fixes compose.
  return [
    growth < 0
      ? insert(call.end + 1, ' '.repeat(-growth))
      : replace({ start: call.end + gap.length - growth, end: call.end + gap.length }, ''),
  ];
}

/** A call that does not balance is not edited, and neither is a block whose only line would go. */
export function dropArgument(doc: Document, call: Call, arg: Argument, isSafe: boolean): Fix {
  const emptiesBlock = call.args.length === 1 && call.dialect !== 'brackets' && call.dialect !== 'object';
  // An unquoted value with no comma after it runs on into the next argument.
  const runsOn = /^[^"'`[{(]*\s\w+ ?[:=]/.test(textOf(doc, arg.value ?? arg));
  return call.closed && !emptiesBlock && !runsOn
    ? safeIf(isSafe, remove(arg, call.args), ...keepColumn(doc, call, -(arg.end - arg.start + ', '.length)))
    : MANUAL;
}

export function definitionOf(doc: Document, call: Call, { project }: Context): Document | undefined {
  const type = literalText(doc, call, 'subagent_type');
  return type && /^[\w:-]+$/.test(type) ? project.agentFor(doc, type) : undefined;
}
