import { TASK_LIST_TOOLS } from '../../../src/catalogue/tools.js';
import { withoutFix } from '../../../src/model/finding.js';
import { lineAround } from '../../../src/model/lines.js';
import { outerMentionAt } from '../../../src/prose/sentence.js';
import type { Argument } from '../../../src/syntax/arguments.js';
import { argumentOf, type Call, callsOf } from '../../../src/syntax/calls.js';
import { blockAt, fenceAt } from '../../../src/syntax/outline.js';
import { dropArgument, isSpawn, SDK_PACKAGE } from '../../common/calls.js';
import { type Context, type Document, type Draft, found, type Transform, textOf } from '../../common/kit.js';
import { unitOf } from '../../common/prose.js';
import { TEAM_FACTS } from '../../common/team-facts.js';
import { codeFindings, gatingHookOf, HOOK_FACT } from './code.js';
import { changeFirst, IGNORED, proseFindings } from './prose.js';

/** A remark that says only which team: `// Required: which team to join`. */
const WHICH_TEAM =
  '^ (required|optional|必須|必需|필수|$mark|THE|which|same|must match|joins|join|name of|team|team_name|name|id|to join|membership|チーム名|团队名称|팀 이름)+ $';

const TEACHES = /\b(?:required|must|always|without|makes)\b|必須|必ず|なし|必须|必需|필수|반드시/i;

/** In a call that is only sketched, `team_name` may be all that says "as a teammate". */
const isSketch = (doc: Document, call: Call): boolean =>
  !argumentOf(call, 'prompt') || call.args.some((arg) => !arg.key && /\.\.\.|…/.test(textOf(doc, arg)));

function spawnFinding(doc: Document, call: Call, arg: Argument, context: Context): Draft {
  const hook = gatingHookOf(context);
  if (hook) return found(arg, 'stale', `${IGNORED} ${changeFirst(hook)}`);
  if (argumentOf(call, 'name')) {
    const fix = dropArgument(doc, call, arg, true, WHICH_TEAM);
    return found(arg, 'stale', `${IGNORED} Remove it; \`name\` is what makes a teammate.`, fix);
  }
  const message = `${IGNORED} With no \`name\`, this spawn is a plain subagent. For a teammate, give it one.`;
  return found(arg, isSketch(doc, call) ? 'stale' : 'silent', message);
}

function otherCallFinding(doc: Document, call: Call, arg: Argument): Draft {
  const isMessage = call.tool === 'SendMessage';
  if (isMessage && !['to', 'recipient', 'type'].some((key) => argumentOf(call, key)))
    return found(
      arg,
      'error',
      'SendMessage cannot address a team, so this call fails. Send one to each teammate, with `to`.',
    );
  const fix = dropArgument(doc, call, arg, true, WHICH_TEAM);
  if (isMessage || call.tool === 'TaskCreate')
    return found(arg, 'stale', `${call.tool} ignores \`team_name\`. Remove it.`, fix);
  return found(arg, 'error', `${call.tool} refuses \`team_name\`, so this call fails. Remove it.`, fix);
}

function argumentFinding(doc: Document, call: Call, context: Context): Draft[] {
  const arg = argumentOf(call, 'team_name');
  if (!arg) return [];
  if (TASK_LIST_TOOLS.includes(call.tool) || call.tool === 'SendMessage') return [otherCallFinding(doc, call, arg)];
  if (!isSpawn(doc, call)) return [];
  const inSentence = call.name && !fenceAt(doc, call.start) ? outerMentionAt(doc, call.name) : undefined;
  return [{ unit: inSentence && unitOf(inSentence), ...spawnFinding(doc, call, arg, context) }];
}

/** Beside "`team_name` is required", a call without it would contradict its text. */
function inMarkdown(doc: Document, context: Context): Draft[] {
  const prose = proseFindings(doc, context);
  const drafts = [...callsOf(doc).flatMap((call) => argumentFinding(doc, call, context)), ...prose];
  const sectionOf = ({ start }: Draft) => blockAt(doc, start)?.heading;
  const isLesson = ({ start, fix }: Draft): boolean => fix === 'manual' && TEACHES.test(lineAround(doc, start));
  const lessons = new Set(prose.filter(isLesson).map(sectionOf));
  return drafts.map((draft) => (lessons.has(sectionOf(draft)) ? withoutFix(draft) : draft));
}

export const teamName: Transform = {
  id: 'team-name',
  release: '2.1.178',
  title: '`team_name` is ignored on spawns and refused by the task tools',
  explanation: `A session has one team, which Claude Code names. \`Agent\` ignores \`team_name\`; \`TaskList\`, \`TaskGet\` and \`TaskUpdate\` refuse it. It is removed from those calls, and from lists and tables of their parameters. It stays where it is the author's own field, as in a prompt string, and on a spawn with no \`name\`, where it is the only sign of a teammate. While any hook in the project reads it from the call, it is not removed from spawns: change the hook first.

Two uses fail silently and are reported: "spawn without team_name", which now depends on \`name\`, and hook scripts that gate on \`tool_input.team_name\` or compare the payload's \`team_name\` with a chosen name.`,
  example: {
    before: 'Agent(name: "lint", team_name: "audit", prompt: "Run the linter")',
    after: 'Agent(name: "lint", prompt: "Run the linter")',
  },
  triggers: ['team_name', 'team\\_name'],
  triggersAnywhere: [SDK_PACKAGE],
  facts: [TEAM_FACTS.forming, TEAM_FACTS.roster],
  factsIf: [[/tool_input|"matcher": ?"[^"]*Team/, HOOK_FACT]],
  find: (doc, context) => (doc.kind === 'markdown' ? inMarkdown(doc, context) : codeFindings(doc, context)),
};
