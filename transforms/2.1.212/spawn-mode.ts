import { endsInColon, leadInsOf } from '../../src/prose/lead-in.js';
import { anySays } from '../../src/prose/sentence.js';
import type { Argument } from '../../src/syntax/arguments.js';
import { type Call, callAround, literalOf } from '../../src/syntax/calls.js';
import { fieldOf } from '../../src/syntax/frontmatter.js';
import { isProjectAgent, modeOf } from '../common/agents.js';
import { definitionOf, dropArgument, SPAWN, spawnsWith } from '../common/calls.js';
import { hookReading, readOf } from '../common/hook-input.js';
import { type Context, type Document, type Draft, found, type Transform } from '../common/kit.js';
import { failingOnce, isOrdered, phrasesOf, stanceOfPhrase } from '../common/orders.js';
import { SPAWNING } from '../common/prose.js';
import { settingAt } from '../common/settings.js';
import { TEAM_FACTS } from '../common/team-facts.js';

/** These only loosened permissions, so that nothing is unguarded without them. */
const LOOSENING = /^(?:acceptEdits|bypassPermissions|auto)$/;

const IGNORED =
  "`mode` on a spawn is ignored. A subagent takes `permissionMode` from its definition, and a teammate runs in the lead's mode.";
const NO_PLAN =
  '`mode` is ignored, so this agent can edit without an approved plan. Give it a definition with read-only `tools`, then remove this.';
const NO_DELEGATE =
  '"delegate" is no mode any more, so this spawn fails. Remove it, and narrow the `tools` of its definition.';

/** E.g. "`mode`", `mode="plan"` or "mode: plan". */
const IN_PROSE =
  /mode(?:(?<=`mode)(?=`)|(?<![\w.-]mode)(?= ?[:=] ?[`"']*(?:plan|acceptEdits|bypassPermissions|delegate)\b))|plan_mode_required/g;

const OTHER_PARAMETER = /subagent_type|team_name|\b(?:name|prompt|model)[`*]*[:=]|(?:Agent|Task)`? tool/;

/** Sentences that tell Claude to pass it. */
const proseFindings = (doc: Document): Draft[] =>
  phrasesOf(doc, IN_PROSE).flatMap((phrase) => {
    const { sentence } = phrase;
    // In a list, `mode` is a spawn's only beside its other parameters.
    const near =
      doc.text.slice(Math.max(0, phrase.start - 300), phrase.end) +
      doc.text.slice(phrase.end, phrase.end + 300).split('\n#')[0];
    const leadIns = OTHER_PARAMETER.test(near) ? leadInsOf(doc, sentence.passage).filter(endsInColon) : [];
    const isOfSpawns = anySays([sentence, ...leadIns], SPAWNING);
    if (!isOfSpawns || callAround(doc, phrase.start) || stanceOfPhrase(phrase) === 'history') return [];
    const restricts = /^mode\W{1,5}(?:plan|delegate)/.test(doc.text.slice(phrase.start, phrase.end + 14));
    return found(phrase, restricts && isOrdered(phrase) ? 'silent' : 'stale', restricts ? NO_PLAN : IGNORED);
  });

/** The project's subagent whose edits only this `mode` let through. A plugin's agent cannot set its mode. */
function agentLeftAsking(doc: Document, call: Call, context: Context): Document | undefined {
  const agent = modeOf(call) === 'subagent' ? definitionOf(doc, call, context) : undefined;
  const hasMode = context.project
    .settingsFor(doc)
    .some((file) => LOOSENING.test(settingAt(file, 'permissions', 'defaultMode')?.value));
  return agent && isProjectAgent(agent, context) && !fieldOf(agent, 'permissionMode') && !hasMode ? agent : undefined;
}

function callFinding(doc: Document, call: Call, arg: Argument, context: Context): Draft {
  const mode = literalOf(doc, call, arg)?.text ?? '';
  if (mode === 'delegate') return found(arg, 'error', NO_DELEGATE, dropArgument(doc, call, arg, false));
  if (mode === 'plan') return found(arg, 'silent', NO_PLAN);
  if (!LOOSENING.test(mode))
    return found(arg, mode === 'default' ? 'stale' : 'silent', `${IGNORED} Remove it and whatever chooses it.`);
  const agent = agentLeftAsking(doc, call, context);
  if (agent)
    return found(
      arg,
      'silent',
      `\`mode\` is ignored, so this agent's edits need approval again. Put \`permissionMode: acceptEdits\` in ${agent.path}, then remove this.`,
    );
  const hook = hookReading('mode', context);
  if (hook) return found(arg, 'stale', `${IGNORED} ${hook.path} reads it from the call: change that hook first.`);
  return found(arg, 'stale', `${IGNORED} Remove it.`, dropArgument(doc, call, arg, false));
}

export const spawnMode: Transform = {
  id: 'spawn-mode',
  release: '2.1.212',
  title: '`mode` on a spawn is ignored',
  explanation:
    'A subagent takes `permissionMode` from its definition; a teammate runs in the mode of the lead. A mode that only loosened permissions is removed after review, unless a definition should take it over. So is `delegate`, which fails the call. Any other was a restriction, so it is reported.',
  example: {
    before: 'Agent(name: "dev", mode: "acceptEdits", prompt: "Fix it")',
    after: 'Agent(name: "dev", prompt: "Fix it")',
  },
  triggers: [...SPAWN, '`mode', 'mode="', 'mode: "', 'mode: plan', 'plan_mode_required', readOf('mode')],
  facts: [TEAM_FACTS.modes, TEAM_FACTS.plans],
  find: (doc, context) => [
    ...failingOnce(doc, context, proseFindings(doc)),
    ...spawnsWith(doc, 'mode').map(({ call, arg }) => callFinding(doc, call, arg, context)),
  ],
};
