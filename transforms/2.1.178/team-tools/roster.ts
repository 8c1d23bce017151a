import { textBefore } from '../../../src/model/lines.js';
import { type Argument, scanBracketed } from '../../../src/syntax/arguments.js';
import { argumentOf, type Call } from '../../../src/syntax/calls.js';
import { type Document, type Fix, MANUAL, replace, review, textOf } from '../../common/kit.js';

/** The arguments that say only which team it is. */
export const TEAM_KEY = /^(?:team_name|name|description|agent_type|operation)$/;

/** A longer call has instructions in its description. */
const MAX_PLAIN_CALL = 400;

/** Whether the call holds more than the name and description of the team: members, tasks, prompts. */
export const carriesRoster = (call: Call): boolean =>
  call.end - call.start > MAX_PLAIN_CALL ||
  call.args.some(({ key, value }) => key !== undefined && (value || key === 'members') && !TEAM_KEY.test(key));

function spawnOf(doc: Document, member: Argument, assign: string): string | undefined {
  const text = textOf(doc, member);
  if (/^(?:\.\.\.|…)$/.test(text)) return text;
  if (/^"?[\w-]+"?$/.test(text)) return `Agent(name${assign}"${text.replaceAll('"', '')}", ...)`;
  const { args, closed } = text.startsWith('{') ? scanBracketed(doc.text, member.start) : { args: [], closed: false };
  const name = args.find((arg) => arg.key === 'name')?.value;
  if (!closed || !name) return undefined;
  const pairs = args.map((arg) =>
    arg.key && arg.value
      ? `${arg.key === 'agent_type' ? 'subagent_type' : arg.key}${assign}${textOf(doc, arg.value)}`
      : textOf(doc, arg),
  );
  // The Agent tool refuses a call without a description.
  if (!args.some((arg) => arg.key === 'description')) pairs.splice(1, 0, `description${assign}${textOf(doc, name)}`);
  return `Agent(${pairs.join(', ')})`;
}

/** `members:` is the only place where those members are defined, so each becomes a spawn. */
export function rosterToSpawns(doc: Document, call: Call): Fix {
  const roster = argumentOf(call, 'members');
  const hasMore = call.args.some((arg) => arg !== roster && arg.key && arg.value && !TEAM_KEY.test(arg.key));
  if (!call.name || !roster?.value || doc.text[roster.value.start] !== '[' || hasMore) return MANUAL;
  const members = scanBracketed(doc.text, roster.value.start);
  const assign = doc.text.slice(roster.start, roster.value.start).includes('=') ? '=' : ': ';
  const spawns = members.args.map((member) => spawnOf(doc, member, assign));
  if (!members.closed || members.hasComments || spawns.length === 0 || spawns.includes(undefined)) return MANUAL;
  const lead = textBefore(doc, call.start);
  return review(replace(call, spawns.join(/^[ \t>]*(?:[-*+] )?$/.test(lead) ? `\n${lead}` : ', ')));
}
