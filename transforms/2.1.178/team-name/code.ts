import { basename } from 'node:path';
import type { ts } from 'ts-morph';
import { AGENT_PARAMETERS, FORMER_AGENT_PARAMETERS } from '../../../src/catalogue/tools.js';
import { isScript } from '../../../src/model/document.js';
import { embeddedIn } from '../../../src/syntax/embedded.js';
import { fieldOf } from '../../../src/syntax/frontmatter.js';
import { hookGroupsOf } from '../../../src/syntax/hooks.js';
import { nodeRange } from '../../../src/syntax/json.js';
import { queriesOf } from '../../../src/syntax/queries.js';
import { usesSdk } from '../../../src/syntax/sdk.js';
import { compiler, keyOfMember, memberOf, scriptNodesOf, spanOf, variablesOf } from '../../../src/syntax/typescript.js';
import { matchesInCode, namesFor } from '../../common/hook-input.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  MANUAL,
  oncePer,
  type Range,
  remove,
  safe,
  textOf,
} from '../../common/kit.js';

export const HOOK_FACT =
  'In a PreToolUse hook, a teammate\'s spawn has `tool_name` "Agent" and a `tool_input.name`; a plain subagent has no `name`. Work that a hook did on TeamCreate moves to PreToolUse on Agent, and work on TeamDelete to SessionEnd, when the team\'s folder is already gone.';

const MESSAGES = {
  gate: 'Spawns no longer need `team_name`, so this hook takes a teammate for a plain subagent. Test `tool_input.name` instead.',
  comparison:
    'The `team_name` that hooks get is now "session-" and part of the session id, so it never equals a chosen name. Use `teammate_name` or `session_id`.',
  input: '`team_name` on a spawn is ignored, as each session has one team. Remove it.',
};

const TAKES_EITHER = /(?:\/\/|\|\||\?\?|\bor\b).*(?:\.|["'])name\b|(?:\.|["'])name\b.*(?:\/\/|\|\||\?\?|\bor\b)/;

/** Where a hook reads `team_name` from the spawn call itself, unless it takes `name` in its place. */
const gatesIn = oncePer((doc: Document): Range[] => {
  if (doc.role !== 'live' || !isScript(doc) || !doc.text.includes('team_name') || !/tool_?[iI]nput/.test(doc.text))
    return [];
  const input = namesFor(doc, 'tool_?[iI]nput');
  const read = new RegExp(
    `team_name\\b(?:(?<=\\b${input}\\b(?:["'\\])?]|, ?\\{\\}| (?:or|\\|\\||\\?\\?) \\{\\})*(?:\\.get\\(|\\.|\\[)\\\\?["']?team_name)|(?=[^{}]*\\} = .*\\b${input}\\b)|(?<=\\b${input}: ?\\{[^{}]*team_name))`,
  );
  return matchesInCode(doc, read).filter(
    // With a fallback to the payload's own `team_name`, it works as before.
    ({ line }) => !TAKES_EITHER.test(line.text) && !/\.get\(["']team_name["'], \w+\.get\(["']team_name/.test(line.text),
  );
});

/** What runs before a spawn: the text of each hook whose matcher names the tool. */
function spawnHooksIn(doc: Document): string[] {
  const inFrontmatter = textOf(doc, fieldOf(doc, 'hooks') ?? { start: 0, end: 0 });
  const inJson = hookGroupsOf(doc).flatMap(({ event, node }) =>
    event === 'PreToolUse' ? [textOf(doc, nodeRange(node))] : [],
  );
  return [...(inFrontmatter.includes('PreToolUse') ? [inFrontmatter] : []), ...inJson].filter((text) =>
    /matcher.*\b(?:Agent|Task)\b/.test(text),
  );
}

/** A hook that is seen to read the argument; else one that runs before a spawn and names it, in whatever way. */
export const gatingHookOf = oncePer(({ project }: Context): Document | undefined => {
  const live = project.everything().filter((doc) => doc.role === 'live');
  const naming = live.filter((doc) => doc.text.includes('team_name'));
  const commands = live.flatMap(spawnHooksIn).join('\n');
  const mayDemandIt = (doc: Document): boolean =>
    isScript(doc)
      ? commands.includes(basename(doc.file)) &&
        matchesInCode(doc, /team_name/).some(({ line }) => !TAKES_EITHER.test(line.text))
      : spawnHooksIn(doc).some((text) => text.includes('team_name') && !TAKES_EITHER.test(text));
  const readsIt = (doc: Document): boolean =>
    doc.kind !== 'markdown' &&
    [doc, ...embeddedIn(doc).map((part) => part.doc)].some((code) => gatesIn(code).length > 0);
  return naming.find(readsIt) ?? naming.find(mayDemandIt);
});

/** Where a hook compares the payload's `team_name` with a name that the author chose. */
function comparisonsIn(doc: Document): Range[] {
  if (doc.role !== 'live' || !/tool_input|hook_event_name|teammate_name|stdin|\bjq\b|readFileSync\(0/.test(doc.text))
    return [];
  const name = `\\b${namesFor(doc, 'team_name')}\\b`;
  const chosen = String.raw`\\?["'\x60]?(?!session-|null\b|None\b|undefined\b|unknown\b|string\b)`;
  const literal =
    doc.kind === 'shell'
      ? String.raw`${chosen}\^?[A-Za-z$]`
      : String.raw`(?:[[(]?(?=["'\x60])${chosen}[A-Za-z]|[A-Z_]{3,}\b)`;
  const closing = String.raw`(?:[\\"'})\]]|, ?["']{2}| \/\/ [\w"]+)*`;
  const operator = doc.kind === 'shell' ? ' (?:==?|!=|=~) ' : ' ?(?:[!=]==?| (?:not )?in) ?';
  return matchesInCode(
    doc,
    new RegExp(
      `${name}(?=${closing}(?:${operator}|\\??\\.(?:starts[wW]ith|includes)\\()${literal})|${name}(?<=\\bcase "?\\$\\{?\\w+|switch ?\\(.*)`,
    ),
  );
}

/** An object with the Agent tool's keys and no others. It is edited only if it provably reaches the SDK. */
function spawnInputsIn(doc: Document, context: Context): Draft[] {
  if (doc.kind !== 'script' || !usesSdk(doc) || !doc.text.includes('team_name') || !doc.text.includes('subagent_type'))
    return [];
  const is = compiler();
  const queries = new Set<ts.Node>(queriesOf(doc).map(({ call }) => call));
  const isInQuery = (node: ts.Node): boolean => is.findAncestor(node, (above) => queries.has(above)) !== undefined;
  const reachesSdk = ({ parent }: ts.Node): boolean => {
    if (is.isPropertyAssignment(parent)) return keyOfMember(parent) === 'updatedInput';
    if (!is.isVariableDeclaration(parent)) return false;
    const uses = variablesOf(doc).get(parent.name.getText())?.uses ?? [];
    return parent.type?.getText() === 'AgentInput' || (uses.length > 0 && uses.every(isInQuery));
  };
  const keys = [...AGENT_PARAMETERS, ...FORMER_AGENT_PARAMETERS];
  return scriptNodesOf(doc, is.isObjectLiteralExpression).flatMap((object) => {
    const member = memberOf(object, 'team_name');
    const isSpawn =
      ['subagent_type', 'prompt'].every((key) => memberOf(object, key)) &&
      object.properties.every((other) => keys.includes(keyOfMember(other) ?? ''));
    if (!member?.name || !isSpawn) return [];
    const members = object.properties.map(spanOf);
    const removal = remove(members[object.properties.indexOf(member)] as Range, members);
    const hasEffects = /[(=]/.test(member.getText());
    return [
      found(
        spanOf(member.name),
        'stale',
        MESSAGES.input,
        reachesSdk(object) && !hasEffects && !gatingHookOf(context) ? safe(removal) : MANUAL,
      ),
    ];
  });
}

export function codeFindings(doc: Document, context: Context): Draft[] {
  if (!isScript(doc)) return [];
  const gates = gatesIn(doc);
  return [
    ...gates.map((gate) => ({ blocksOthers: true, ...found(gate, 'silent', MESSAGES.gate) })),
    ...(gates.length > 0 ? [] : comparisonsIn(doc)).map((test) => found(test, 'silent', MESSAGES.comparison)),
    ...spawnInputsIn(doc, context),
  ];
}
