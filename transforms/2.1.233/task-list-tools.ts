import { HAS_TASK_TOOLS } from '../../src/catalogue/models.js';
import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import { type HookGroup, hookGroupsOf, TOOL_EVENT } from '../../src/syntax/hooks.js';
import { addPropertyAfter, keyRange, propertyRange } from '../../src/syntax/json.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  oncePer,
  rangeOf,
  safe,
  type Transform,
} from '../common/kit.js';
import { settingAt, teamsFlagOf, turnsTeamsOn } from '../common/settings.js';
import { hasTaskTools, TASK_LIST_TOOL, usesTaskList, usesTeams } from '../common/usage.js';

const { name: VARIABLE, since } = VARIABLES.taskTools;
const TEAMS = VARIABLES.teams.name;
const CAUSE = 'Current models are not offered TaskCreate and the other task-list tools';

const usersOf = oncePer(({ project }: Context) => project.documents.filter(usesTaskList));

const isNamedAnywhere = oncePer(({ project }: Context) =>
  project.documents.some(({ text }) => text.includes(VARIABLE)),
);

function adviceIn(doc: Document, context: Context): Draft[] {
  const { project } = context;
  const use = !doc.host && doc.file === usersOf(context)[0]?.file && TASK_LIST_TOOL.exec(doc.text);
  if (!use || hasTaskTools(doc, context) || isNamedAnywhere(context)) return [];
  const plugin = project.pluginOf(doc);
  if (!plugin && project.documents.some((other) => other.role === 'live' && turnsTeamsOn(other))) return [];
  const remedy = plugin
    ? "A plugin cannot set it for its users, so name it among the plugin's requirements."
    : 'No setting here sets it: run `cc-migrate init --task-tools`.';
  return [found(rangeOf(use), 'stale', `On current models the shared task list needs ${VARIABLE}=1. ${remedy}`)];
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
  if (groups.length === 0 || hasTaskTools(doc, context) || (doc.kind === 'hooks' && isNamedAnywhere(context)))
    return [];
  const remedy = doc.scope
    ? `Set ${VARIABLE} to "1" under "env".`
    : `Your users must set ${VARIABLE}=1: name it among the requirements.`;
  const impact = doc.scope === 'project' || doc.scope === 'local' ? 'silent' : 'stale';
  const message = `${CAUSE}, so nothing triggers this hook. ${remedy}`;
  return [...new Set(groups.map(({ list }) => list))].map((list) => found(keyRange(list), impact, message));
}

/** A plugin's author cannot set their users' variables, and is told what to write in the README instead. */
function requirements({ project }: Context): string[] {
  const remarks = project.documents.filter(usesTeams).flatMap((doc) => {
    const plugin = project.pluginOf(doc);
    const setup = [...project.setupFor(doc), ...project.settingsFor(doc)];
    if (setup.some(({ text }) => text.includes(TEAMS))) return [];
    return plugin
      ? `For the README of ${plugin.name}: "Requires an interactive session with ${TEAMS}=1."`
      : 'These files use agent teams, but no setting here turns them on. If your own settings do not either, run `cc-migrate init`.';
  });
  return [...new Set(remarks)];
}

export const taskListTools: Transform = {
  id: 'task-list-tools',
  release: since,
  title: 'The shared task list is off by default on current models',
  explanation: `Without \`${VARIABLE}\`, a step that uses TaskCreate fails, and nothing triggers a \`TaskCreated\` or \`TaskCompleted\` hook. It is added to a settings file that turns teams on, unless the project pins an older model. A plugin cannot set it, so its README must name it.`,
  example: { before: `"env": { "${TEAMS}": "1" }`, after: `"env": { "${TEAMS}": "1", "${VARIABLE}": "1" }` },
  triggers: [...TASK_LIST_TOOLS, 'TaskCompleted', 'AGENT_TEAMS', VARIABLE],
  find: (doc, context) =>
    doc.kind === 'markdown' ? adviceIn(doc, context) : [...settingIn(doc, context), ...hooksIn(doc, context)],
  remarks: requirements,
};
