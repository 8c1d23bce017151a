import { HAS_TASK_TOOLS } from '../../src/catalogue/models.js';
import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import { groupedBy } from '../../src/support/grouped.js';
import { hookGroupsOf, TOOL_EVENT } from '../../src/syntax/hooks.js';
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
/** The first release with today's teams, which migrated files need. */
const IMPLICIT_TEAMS_SINCE = '2.1.178';

const surveyOf = oncePer((context: Context) => {
  const { project } = context;
  const users = project.documents.filter(usesTaskList);
  const firstUser = users.find(usesTeams) ?? users[0];
  const isSettled =
    !firstUser ||
    hasTaskTools(firstUser, context) ||
    project.documents.some(
      (doc) =>
        doc.text.includes(VARIABLE) || (doc.role === 'live' && turnsTeamsOn(doc) && !project.pluginOf(firstUser)),
    );
  return {
    homesInUse: new Set(users.flatMap((doc) => doc.homes)),
    hasUsers: users.length > 0,
    toAdvise: isSettled ? undefined : firstUser.file,
  };
});

function adviceIn(doc: Document, context: Context): Draft[] {
  const use = !doc.host && doc.file === surveyOf(context).toAdvise ? TASK_LIST_TOOL.exec(doc.text) : null;
  const remedy = context.project.pluginOf(doc)
    ? "A plugin cannot set it for its users, so name it among the plugin's requirements."
    : 'No setting here sets it: run `cc-migrate init --task-tools`.';
  return use
    ? [found(rangeOf(use), 'stale', `On current models the shared task list needs ${VARIABLE}=1. ${remedy}`)]
    : [];
}

function settingIn(doc: Document, context: Context): Draft[] {
  const flag = turnsTeamsOn(doc) ? teamsFlagOf(doc) : undefined;
  if (!flag || doc.host?.kind === 'markdown') return [];
  const { homesInUse, hasUsers } = surveyOf(context);
  const isInReach = doc.scope === undefined ? hasUsers : homesInUse.has(doc.homes[0] ?? '');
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
  const isOnTasks = ({ event, matcher }: ReturnType<typeof hookGroupsOf>[number]): boolean =>
    /^Task(?:Created|Completed)$/.test(event) ||
    (TOOL_EVENT.test(event) &&
      String(matcher?.value)
        .split('|')
        .every((tool) => TASK_LIST_TOOLS.includes(tool)));
  const groups = hookGroupsOf(doc).filter(isOnTasks);
  const isNamedElsewhere =
    doc.kind === 'hooks' && context.project.documents.some((other) => other.text.includes(VARIABLE));
  if (groups.length === 0 || hasTaskTools(doc, context) || isNamedElsewhere) return [];
  const remedy = doc.scope
    ? `Set ${VARIABLE} to "1" under "env".`
    : `Your users must set ${VARIABLE}=1: name it among the requirements.`;
  return groupedBy(groups, ({ event }) => event).map(([{ list }]) =>
    found(
      keyRange(list),
      doc.scope === 'project' || doc.scope === 'local' ? 'silent' : 'stale',
      `${CAUSE}, so nothing triggers this hook. ${remedy}`,
    ),
  );
}

/** A plugin's author cannot set their users' variables, and is told what to write in the README instead. */
function requirements({ project }: Context): string[] {
  const users = project.documents.filter((doc) => usesTeams(doc) || usesTaskList(doc));
  const readmes = project.documents.filter(({ path }) => /README[^/]*$/i.test(path));
  const needs = groupedBy(users, (doc) => project.pluginOf(doc)?.name ?? '').flatMap((docs) => {
    const plugin = project.pluginOf(docs[0]);
    const variables = [...(docs.some(usesTeams) ? [TEAMS] : []), ...(docs.some(usesTaskList) ? [VARIABLE] : [])];
    const isTold = variables.every((name) => readmes.some(({ text }) => text.includes(name)));
    return plugin && !isTold ? [{ name: plugin.name, variables }] : [];
  });
  const forPlugins = groupedBy(needs, ({ variables }) => variables.join()).map((same) => {
    const { variables } = same[0];
    const names =
      same
        .slice(0, 3)
        .map(({ name }) => name)
        .join(', ') + (same.length > 3 ? ` and ${same.length - 3} more` : '');
    const release = variables.includes(TEAMS)
      ? `Claude Code ${IMPLICIT_TEAMS_SINCE} or later, in an interactive session, with `
      : '';
    return `For the README of ${names}: "Requires ${release}${variables.map((name) => `${name}=1`).join(' and ')} in your settings or shell."`;
  });
  const own = users.filter((doc) => usesTeams(doc) && !project.pluginOf(doc));
  const areOff =
    own.length > 0 &&
    ![...project.documents, ...own.flatMap(project.settingsFor)].some((doc) => doc.role === 'live' && teamsFlagOf(doc));
  return [
    ...forPlugins,
    ...(areOff
      ? [
          'These files use agent teams, but no setting here turns them on. If your own settings do not either, run `cc-migrate init`.',
        ]
      : []),
  ];
}

export const taskListTools: Transform = {
  id: 'task-list-tools',
  release: since,
  title: 'The shared task list is off by default on current models',
  explanation: `${TASK_LIST_TOOLS.map((tool) => `\`${tool}\``).join(', ')} are no longer offered to current models, and neither the teams flag nor a tool list brings them back. Without them a migrated skill fails one step later, and nothing triggers a \`TaskCreated\` or \`TaskCompleted\` hook.

Where live files use them and a settings file turns teams on, \`${VARIABLE}\` is added there, unless the project sets it already or pins an older model. With no such file, one finding says what to set. A plugin cannot set it, so its author gets a sentence for the README; naming the variable there settles it.`,
  example: { before: `"env": { "${TEAMS}": "1" }`, after: `"env": { "${TEAMS}": "1", "${VARIABLE}": "1" }` },
  triggers: [...TASK_LIST_TOOLS, 'TaskCompleted', 'AGENT_TEAMS', VARIABLE],
  find: (doc, context) =>
    doc.kind === 'markdown' ? adviceIn(doc, context) : [...settingIn(doc, context), ...hooksIn(doc, context)],
  remarks: requirements,
};
