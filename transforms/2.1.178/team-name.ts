import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { teamNameMentions } from '../../src/prose/team-name.js';
import { argumentOf, type Call } from '../../src/syntax/calls.js';
import { callsIn, dropArgument, isSpawn, SDK_PACKAGE } from '../shared/calls.js';
import {
  atMostReview,
  type Context,
  type Document,
  type Hit,
  hit,
  MANUAL,
  oncePer,
  type Transform,
} from '../shared/kit.js';
import { teamNameComparisons, teamNameGates } from '../shared/scripts.js';

const IGNORED = '`team_name` on a spawn is ignored, as each session has one team.';
const MESSAGES = {
  ignored: `${IGNORED} Remove it; \`name\` is what makes a teammate.`,
  unnamed: `${IGNORED} Remove it; this spawn has no \`name\`, so it is a plain subagent.`,
  without:
    'Leaving out `team_name` no longer makes a plain subagent: any spawn with a `name` joins the team. Say "without `name`".',
  gate: 'Spawns no longer need `team_name`, so this hook takes a teammate for a plain subagent. Test `tool_input.name` instead.',
  comparison:
    'The `team_name` that hooks get is now "session-" and part of the session id, so it never equals a chosen name. Key on `teammate_name` or `session_id`.',
};

const gatingHook = oncePer((context: Context) =>
  oncePer((doc: Document): Document | undefined =>
    context.project.hooksFor(doc).find((hook) => teamNameGates(hook).length > 0),
  ),
);

function argumentHit(doc: Document, call: Call, context: Context): Hit[] {
  const arg = argumentOf(call, 'team_name');
  if (!arg) return [];
  if (TASK_LIST_TOOLS.includes(call.tool) || call.tool === 'SendMessage') {
    const isRefused = call.tool !== 'TaskCreate' && call.tool !== 'SendMessage';
    const message = `${call.tool} ${isRefused ? 'refuses `team_name`, so this call fails' : 'ignores `team_name`'}. Remove it.`;
    return [hit(arg, isRefused ? 'error' : 'stale', message, dropArgument(doc, call, arg, true))];
  }
  if (!isSpawn(doc, call)) return [];
  const hook = gatingHook(context)(doc);
  if (hook)
    return [
      hit(
        arg,
        'stale',
        `${IGNORED} ${hook.path} still reads it from the call: change that hook, then remove it.`,
        dropArgument(doc, call, arg, false),
      ),
    ];
  if (argumentOf(call, 'name')) return [hit(arg, 'stale', MESSAGES.ignored, dropArgument(doc, call, arg, true))];
  // In a call that is only sketched, `team_name` may be all that says "as a teammate".
  const isWhole = argumentOf(call, 'prompt') !== undefined;
  return [hit(arg, 'stale', MESSAGES.unnamed, call.args.length > 1 ? dropArgument(doc, call, arg, isWhole) : MANUAL)];
}

function hookHits(doc: Document): Hit[] {
  const gates = teamNameGates(doc);
  const isHook =
    doc.role !== 'other' && /tool_input|hook_event_name|teammate_name|stdin|\bjq\b|readFileSync\(0/.test(doc.text);
  const comparisons = isHook ? teamNameComparisons(doc).filter((line) => !gates.includes(line)) : [];
  return [
    ...gates.map((line) => hit(line, 'silent', MESSAGES.gate)),
    ...comparisons.map((line) => hit(line, 'silent', MESSAGES.comparison)),
  ];
}

function proseHits(doc: Document, context: Context): Hit[] {
  return teamNameMentions(doc, context.project.documents).map(({ meansSubagent, fix, ...mention }) => {
    if (meansSubagent) return hit(mention, 'silent', MESSAGES.without, fix);
    return hit(mention, 'stale', MESSAGES.ignored, gatingHook(context)(doc) ? atMostReview(fix) : fix);
  });
}

export const teamName: Transform = {
  id: 'team-name',
  release: '2.1.178',
  title: '`team_name` is ignored on spawns and refused by the task tools',
  explanation: `A session has one team, which Claude Code names. \`Agent\` ignores \`team_name\`; \`TaskList\`, \`TaskGet\` and \`TaskUpdate\` refuse it. It is removed from those calls and from sentences about them, but never from a prompt string or other text where it is the author's own field. While one of the project's hooks reads it from the call, the removal needs review.

Two uses fail silently and are reported: "spawn without team_name", which now depends on \`name\`, and hook scripts that gate on \`tool_input.team_name\` or compare the payload's \`team_name\` with a chosen name.`,
  example: {
    before: 'Agent(name: "lint", team_name: "audit", prompt: "Run the linter")',
    after: 'Agent(name: "lint", prompt: "Run the linter")',
  },
  triggers: ['team_name', 'team\\_name'],
  triggersAnywhere: [SDK_PACKAGE],
  async find(doc, context) {
    const calls = (await callsIn(doc, /[{,\n]\s*["']?team_name["']?\s*[:,}](?![^\n]*\} = )/)).flatMap((call) =>
      argumentHit(doc, call, context),
    );
    return [...calls, ...(doc.kind === 'markdown' ? proseHits(doc, context) : hookHits(doc))];
  },
};
