import { anyWordOf } from '../../src/prose/language.js';
import { leadInsOf } from '../../src/prose/lead-in.js';
import { outerMentionAt } from '../../src/prose/sentence.js';
import { argumentOf, type Call } from '../../src/syntax/calls.js';
import { isAgent, modeOf, modesOf } from '../common/agents.js';
import { SPAWN, spawnsOf } from '../common/calls.js';
import { type Context, type Document, type Draft, found, type Transform, textOf } from '../common/kit.js';
import { TEAM_FACTS } from '../common/team-facts.js';

const OTHER_KIND = /sub-?agent|サブエージェント|서브 ?에이전트|子代理|\bname|\bnot\b|instead|without/i;
const VERBATIM = /exactly (?:th(?:is|ese)|as)|verbatim|as written|そのまま|그대로|原样|exactamente/i;
/** Further down in a fence, a call may be part of a teammate's prompt. */
const NEAR = 80;
/** How far back a first look goes, which spares splitting the text before every call into sentences. */
const REACH = 500;

/** What is said of a call: the rest of its sentence, and the sentence that introduces it. */
function introductionOf(doc: Document, call: Call): string {
  const sentence = outerMentionAt(doc, call)?.sentence;
  const [leadIn] = sentence ? leadInsOf(doc, sentence.passage) : [];
  return (
    (leadIn && call.start - leadIn.end < NEAR ? textOf(doc, leadIn) : '') +
    doc.text.slice(sentence?.start ?? call.start, call.start)
  );
}

function lackIn(doc: Document, call: Call): Draft[] {
  const has = (key: string): boolean => argumentOf(call, key) !== undefined;
  const isSketch = !call.closed || !has('prompt') || call.args.some(({ key }) => !key);
  if (isSketch || (has('description') && has('name'))) return [];
  const before = doc.text.slice(Math.max(0, call.start - REACH), call.start);
  if (!VERBATIM.test(before) && !anyWordOf('TEAMMATE').test(before)) return [];
  const said = introductionOf(doc, call);
  const place = call.name ?? call;
  if (!has('description') && VERBATIM.test(said))
    return [
      found(
        place,
        'error',
        'A spawn with no `description` fails, and this one is to be made as written. Add a few words.',
      ),
    ];
  const isMeantAsTeammate = anyWordOf('TEAMMATE').test(said) && !OTHER_KIND.test(said);
  // With `team_name` or `isolation`, their own rules report it.
  if (!isMeantAsTeammate || ['name', 'team_name', 'isolation'].some(has)) return [];
  return [found(place, 'silent', 'With no `name`, this teammate starts as a plain subagent. Give it a name.')];
}

function nestedIn(doc: Document, context: Context): Draft[] {
  const spawn = isAgent(doc) && spawnsOf(doc).find((call) => modeOf(call) === 'teammate');
  const modes = spawn && modesOf(doc, context);
  if (!modes || modes.size > 1 || !modes.has('teammate')) return [];
  const message = `A teammate cannot spawn teammates, so this spawn fails. ${modes.get('teammate')} gives this agent a \`name\`: drop that one or this one.`;
  return [found(spawn.name ?? spawn, 'error', message)];
}

export const teammateSpawn: Transform = {
  id: 'teammate-spawn',
  title: 'A spawn does not start the teammate that the text asks for',
  explanation:
    'Only a spawn with a `name` is a teammate, and a teammate cannot make one. A missing `description` is reported only where the call is to be copied exactly, as Claude otherwise adds one.',
  example: {
    before: 'Spawn a teammate: Agent(description: "API", prompt: "Build it")',
    after: 'Spawn a teammate: Agent(name: "api", description: "API", prompt: "Build it")',
  },
  triggers: SPAWN,
  facts: [TEAM_FACTS.forming, TEAM_FACTS.roster],
  find: (doc, context) => [...spawnsOf(doc).flatMap((call) => lackIn(doc, call)), ...nestedIn(doc, context)],
};
