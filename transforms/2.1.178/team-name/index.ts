import { TASK_LIST_TOOLS } from '../../../src/catalogue/tools.js';
import { outerMentionAt } from '../../../src/prose/sentence.js';
import { argumentOf, type Call, callsOf } from '../../../src/syntax/calls.js';
import { fenceAt } from '../../../src/syntax/outline.js';
import { dropArgument, isSpawn, SDK_PACKAGE } from '../../common/calls.js';
import { type Context, type Document, type Draft, found, MANUAL, type Transform } from '../../common/kit.js';
import { unitOf } from '../../common/prose.js';
import { TEAM_FACTS } from '../../common/team-facts.js';
import { codeFindings, gatingHookOf, HOOK_FACT } from './code.js';
import { IGNORED, proseFindings } from './prose.js';

function argumentFinding(doc: Document, call: Call, context: Context): Draft[] {
  const arg = argumentOf(call, 'team_name');
  if (!arg) return [];
  const drop = (isSafe: boolean) => dropArgument(doc, call, arg, isSafe, 'WHICH_TEAM');
  if (TASK_LIST_TOOLS.includes(call.tool) || call.tool === 'SendMessage') {
    const isRefused = call.tool !== 'TaskCreate' && call.tool !== 'SendMessage';
    const message = `${call.tool} ${isRefused ? 'refuses `team_name`, so this call fails' : 'ignores `team_name`'}. Remove it.`;
    return [found(arg, isRefused ? 'error' : 'stale', message, drop(true))];
  }
  if (!isSpawn(doc, call)) return [];
  const hook = gatingHookOf(context);
  if (hook)
    return [
      found(
        arg,
        'stale',
        `${IGNORED} ${hook.path} still reads it from the call: change that hook first, then remove it.`,
      ),
    ];
  const inSentence = call.name && !fenceAt(doc, call.start) ? outerMentionAt(doc, call.name) : undefined;
  const unit = inSentence && unitOf(inSentence);
  if (argumentOf(call, 'name'))
    return [{ unit, ...found(arg, 'stale', `${IGNORED} Remove it; \`name\` is what makes a teammate.`, drop(true)) }];
  // In a call that is only sketched, `team_name` may be all that says "as a teammate".
  const fix =
    argumentOf(call, 'prompt') &&
    !/\.\.\.|…/.test(call.args.map((other) => (other.key ? '' : doc.text.slice(other.start, other.end))).join())
      ? drop(true)
      : MANUAL;
  return [
    { unit, ...found(arg, 'stale', `${IGNORED} Remove it. Without a \`name\`, this spawn is a plain subagent.`, fix) },
  ];
}

export const teamName: Transform = {
  id: 'team-name',
  release: '2.1.178',
  title: '`team_name` is ignored on spawns and refused by the task tools',
  explanation: `A session has one team, which Claude Code names. \`Agent\` ignores \`team_name\`; \`TaskList\`, \`TaskGet\` and \`TaskUpdate\` refuse it. It is removed from those calls and from sentences and tables about them, but never from a prompt string or other text where it is the author's own field. While any hook in the project reads it from the call, it is not removed from spawns: change the hook first.

Two uses fail silently and are reported: "spawn without team_name", which now depends on \`name\`, and hook scripts that gate on \`tool_input.team_name\` or compare the payload's \`team_name\` with a chosen name.`,
  example: {
    before: 'Agent(name: "lint", team_name: "audit", prompt: "Run the linter")',
    after: 'Agent(name: "lint", prompt: "Run the linter")',
  },
  triggers: ['team_name', 'team\\_name'],
  triggersAnywhere: [SDK_PACKAGE],
  facts: [TEAM_FACTS.forming, TEAM_FACTS.roster, TEAM_FACTS.folders, HOOK_FACT],
  find: (doc, context) =>
    doc.kind === 'markdown'
      ? [...callsOf(doc).flatMap((call) => argumentFinding(doc, call, context)), ...proseFindings(doc, context)]
      : codeFindings(doc, context),
};
