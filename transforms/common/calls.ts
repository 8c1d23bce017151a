import { AGENT_PARAMETERS, FORMER_AGENT_PARAMETERS } from '../../src/catalogue/tools.js';
import { lineAt, textAfter } from '../../src/model/lines.js';
import { passageAt } from '../../src/prose/passage.js';
import { anySays, sentencesIn } from '../../src/prose/sentence.js';
import type { Argument } from '../../src/syntax/arguments.js';
import { argumentOf, type Call, callsOf, literalText } from '../../src/syntax/calls.js';
import { fenceAt } from '../../src/syntax/outline.js';
import { type Context, type Document, type Fix, MANUAL, oncePer, remove, safeIf, textOf } from './kit.js';

export const SDK_PACKAGE = '@anthropic-ai/claude-';

/** The triggers of a file that uses either SDK. */
export const SDK = [SDK_PACKAGE, 'claude_agent_sdk', 'claude_code_sdk'];

/** The triggers of a spawn call, in any dialect. */
export const SPAWN = ['subagent_type', 'team_name', 'Agent(', 'Agent (', 'Agent（', 'Task(', 'Task (', 'Task（'];

const PARAMETERS = new Set([...AGENT_PARAMETERS, ...FORMER_AGENT_PARAMETERS]);
const speaksOfSpawns = oncePer((doc: Document): boolean =>
  /subagent|teammate|team_name|(?:Task|Agent)`? tool|SendMessage/i.test(doc.text),
);

/** `from framework import Agent` in a fence makes every `Agent(…)` there that framework's. */
const importedIn = oncePer((doc: Document) =>
  oncePer((fence: NonNullable<ReturnType<typeof fenceAt>>): string =>
    (textOf(doc, fence).match(/^\s*(?:from \S+ )?import .*|^\s*class \w+/gm) ?? []).join(' '),
  ),
);

function isOwnClass(doc: Document, { tool, start }: Call): boolean {
  const fence = fenceAt(doc, start);
  return (
    /\bnew $/.test(doc.text.slice(Math.max(0, start - 5), start)) ||
    (fence !== undefined && importedIn(doc)(fence).split(/\W/).includes(tool))
  );
}

/** A call with none but the Agent tool's keys. `Agent(model:opus)` is a permission rule, and `Agent(name="x", model="y")` could be any framework's. */
function hasTellingArguments(doc: Document, call: Call, keys: readonly string[]): boolean {
  if (keys.includes('team_name') || (keys.includes('prompt') && keys.length > 1)) return true;
  const isSketch = call.args.some((arg) => /^(?:\.\.\.|…)$/.test(textOf(doc, arg)));
  const isCommonKey = (key: string): boolean => /^(?:name|model|description)$/.test(key);
  if (keys.includes('model') && keys.every(isCommonKey)) return isSketch && speaksOfSpawns(doc);
  return call.args.some(({ key, value }) => key && value && key !== 'description') && speaksOfSpawns(doc);
}

/** Other frameworks have a `Task` and an `Agent` too, with other keys. */
export function isSpawn(doc: Document, call: Call): boolean {
  if (call.tool === 'Teammate') return argumentOf(call, 'prompt') !== undefined && !argumentOf(call, 'operation');
  if (call.tool !== 'Agent' && call.tool !== 'Task') return false;
  const keys = call.args.flatMap((arg) => arg.key ?? []);
  const has = (key: string): boolean => keys.includes(key);
  if (has('subagent_type')) return true;
  if (isOwnClass(doc, call)) return false;
  if (has('run_in_background') || (has('team_name') && (has('name') || has('prompt')))) return true;
  return keys.every((key) => PARAMETERS.has(key)) && hasTellingArguments(doc, call, keys);
}

export const spawnsOf = oncePer((doc: Document): Call[] => callsOf(doc).filter((call) => isSpawn(doc, call)));

/** Each spawn that passes `key`, with that argument. */
export const spawnsWith = (doc: Document, key: string): { call: Call; arg: Argument }[] =>
  spawnsOf(doc).flatMap((call) => {
    const arg = argumentOf(call, key);
    return arg?.value ? [{ call, arg }] : [];
  });

/** Where the comment that follows an argument on its line ends. */
export const commentEndAfter = (doc: Document, arg: Argument): number | undefined =>
  /^[ \t]*,?[ \t]*(?:#|\/\/)/.test(textAfter(doc, arg.end)) ? lineAt(doc, arg.end).end : undefined;

/**
 * A call that does not balance is not edited, and neither is a block whose only line would go. A comment beside the
 * argument may be an instruction, so it keeps the argument, unless it is the `label` of that argument and no more.
 */
export function dropArgument(doc: Document, call: Call, arg: Argument, isSafe: boolean, label?: string): Fix {
  const emptiesBlock = call.args.length === 1 && call.dialect !== 'brackets' && call.dialect !== 'object';
  // An unquoted value with no comma after it runs on into the next argument.
  const runsOn = /^[^"'`[{(]*\s\w+ ?[:=]/.test(textOf(doc, arg.value ?? arg));
  if (!call.closed || emptiesBlock || runsOn) return MANUAL;
  const end = commentEndAfter(doc, arg);
  const isLabel = end !== undefined && label !== undefined && anySays(sentencesIn(doc, passageAt(doc, end)), label);
  const standsAlone = /^[\s>]*$/.test(doc.text.slice(lineAt(doc, arg.start).start, arg.start));
  if (isLabel && standsAlone && (doc.text[arg.end] === ',' || call.dialect === 'block'))
    return safeIf(isSafe, remove({ start: arg.start, end }));
  return end === undefined ? safeIf(isSafe, remove(arg, call.args)) : MANUAL;
}

export function definitionOf(doc: Document, call: Call, { project }: Context): Document | undefined {
  const type = literalText(doc, call, 'subagent_type');
  return type ? project.agentFor(doc, type) : undefined;
}
