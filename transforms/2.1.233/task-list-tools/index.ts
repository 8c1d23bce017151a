import { HAS_TASK_TOOLS } from '../../../src/catalogue/models.js';
import { TASK_LIST_TOOLS } from '../../../src/catalogue/tools.js';
import { VARIABLES } from '../../../src/catalogue/variables.js';
import { type HookGroup, hookGroupsOf, TOOL_EVENT } from '../../../src/syntax/hooks.js';
import { addPropertyAfter, keyRange, propertyRange } from '../../../src/syntax/json.js';
import { usesSdk } from '../../../src/syntax/sdk.js';
import { SDK } from '../../common/calls.js';
import { matchesInCode } from '../../common/hook-input.js';
import { type Context, type Document, type Draft, found, safe, type Transform } from '../../common/kit.js';
import { isInSetup } from '../../common/set-up.js';
import { settingAt, teamsFlagOf, turnsTeamsOn } from '../../common/settings.js';
import { hasTaskTools, TASK_LIST_TOOL } from '../../common/usage.js';
import { needIn, usersOf } from './needs.js';

const { name: VARIABLE, since } = VARIABLES.taskTools;
const TEAMS = VARIABLES.teams.name;
const CAUSE = 'Current models are not offered TaskCreate and the other task-list tools';

/** Code that waits for these tools in the Agent SDK's messages. Naming one in `allowedTools` switches them on. */
function sdkTestsIn(doc: Document, context: Context): Draft[] {
  const isElsewhere = /TodoWrite|allowed_?tools[^\]]*Task[A-Z]/i.test(doc.text) || HAS_TASK_TOOLS.test(doc.text);
  if (!usesSdk(doc) || !/tool_?use/i.test(doc.text) || isElsewhere) return [];
  const [test] = matchesInCode(doc, new RegExp(`(?<=["'])${TASK_LIST_TOOL.source}(?=["'])`));
  if (!test || hasTaskTools(doc, context) || isInSetup(VARIABLE, doc, context)) return [];
  return [found(test, 'silent', `${CAUSE}, so this test is never true. Pass ${VARIABLE}=1 in the \`env\` option.`)];
}

function settingIn(doc: Document, context: Context): Draft[] {
  const flag = turnsTeamsOn(doc) ? teamsFlagOf(doc) : undefined;
  if (!flag || doc.host?.kind === 'markdown') return [];
  const isInReach = usersOf(context).some(({ homes }) => !doc.scope || homes.includes(doc.homes[0] ?? ''));
  // What a collaborator keeps in their local settings does not help the others.
  const peers = [doc, ...context.project.settingsFor(doc)].filter(
    (other) => doc.scope === 'local' || !other.file.endsWith('.local.json'),
  );
  const isChosen = peers.some(
    (other) => settingAt(other, 'env', VARIABLE) || HAS_TASK_TOOLS.test(settingAt(other, 'model')?.value ?? ''),
  );
  const message = `${CAUSE}, so steps that use the shared task list fail. Set ${VARIABLE}.`;
  return isInReach && !isChosen
    ? [found(propertyRange(flag), 'error', message, safe(addPropertyAfter(doc, flag, VARIABLE, '1')))]
    : [];
}

/** Hooks on the task events, or on nothing but the task-list tools. */
function hooksIn(doc: Document, context: Context): Draft[] {
  const isOnTasks = ({ event, matcher }: HookGroup): boolean =>
    /^Task(?:Created|Completed)$/.test(event) ||
    (TOOL_EVENT.test(event) &&
      String(matcher?.value)
        .split('|')
        .every((tool) => TASK_LIST_TOOLS.includes(tool)));
  const groups = hookGroupsOf(doc).filter(isOnTasks);
  if (groups.length === 0 || hasTaskTools(doc, context) || (doc.kind === 'hooks' && isInSetup(VARIABLE, doc, context)))
    return [];
  const remedy = doc.scope
    ? `Set ${VARIABLE} to "1" under "env".`
    : `Your users must set ${VARIABLE}=1: name it among the requirements.`;
  const impact = doc.scope === 'project' || doc.scope === 'local' ? 'silent' : 'stale';
  const message = `${CAUSE}, so nothing triggers this hook. ${remedy}`;
  return [...new Set(groups.map(({ list }) => list))].map((list) => found(keyRange(list), impact, message));
}

export const taskListTools: Transform = {
  id: 'task-list-tools',
  release: since,
  title: 'The shared task list is off by default on current models',
  explanation: `Without \`${VARIABLE}\`, a step that uses TaskCreate fails, and nothing triggers a \`TaskCreated\` or \`TaskCompleted\` hook. It is added to a settings file that turns teams on, unless the project pins an older model. A plugin cannot set it, so its README must name it: the line is offered beside the teams flag.`,
  example: { before: `"env": { "${TEAMS}": "1" }`, after: `"env": { "${TEAMS}": "1", "${VARIABLE}": "1" }` },
  triggers: [...TASK_LIST_TOOLS, 'TaskCompleted', 'AGENT_TEAMS'],
  triggersAnywhere: [VARIABLE, ...SDK],
  facts: [
    `The task-list tools need ${VARIABLE}=1. Keep the steps that use them, and name the variable in the README's requirements.`,
  ],
  isForSetup: true,
  find: (doc, context) =>
    doc.kind === 'markdown'
      ? needIn(doc, context)
      : [settingIn, hooksIn, sdkTestsIn].flatMap((find) => find(doc, context)),
};
