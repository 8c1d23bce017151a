import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import { TASK_LIST_TOOL, usesTaskList, usesTeams } from '../../src/prose/usage.js';
import { addPropertyAfter, propertyRange } from '../../src/syntax/json.js';
import { type Context, type Document, hit, oncePer, rangeOf, safe, type Transform } from '../shared/kit.js';
import { settingAt, teamsFlagOf, turnsTeamsOn } from '../shared/settings.js';

const { name: VARIABLE, since } = VARIABLES.taskTools;
const CAUSE =
  'Current models are not offered TaskCreate and its siblings, so steps that use the shared task list fail.';

const surveyOf = oncePer(({ project }: Context) => {
  const users = project.documents.filter(usesTaskList);
  const teams = project.documents.filter(usesTeams);
  const settingsNear = (docs: Document[]): Document[] =>
    [...project.documents, ...docs.flatMap(project.settingsFor)].filter((doc) => doc.role === 'live');
  const firstUser = users.find(usesTeams) ?? users[0];
  const isSettled =
    project.documents.some((doc) => doc.text.includes(VARIABLE)) ||
    settingsNear(users).some((doc) => settingAt(doc, 'env', VARIABLE));
  return {
    homesInUse: new Set(users.flatMap((doc) => doc.homes)),
    hasUsers: users.length > 0,
    toAdvise:
      isSettled || project.documents.some((doc) => doc.role === 'live' && turnsTeamsOn(doc))
        ? undefined
        : firstUser?.file,
    teamsAreOff: teams.length > 0 && !settingsNear(teams).some(turnsTeamsOn),
  };
});

export const taskListTools: Transform = {
  id: 'task-list-tools',
  release: since,
  title: 'The shared task list is off by default on current models',
  explanation: `${TASK_LIST_TOOLS.map((tool) => `\`${tool}\``).join(', ')} are no longer offered to current models, and neither the teams flag nor a tool list brings them back. Without them a migrated skill fails one step later.

Where live files use them and a settings file turns teams on, \`${VARIABLE}\` is added there, unless the project sets it already. With no such file, one finding says what to set; naming the variable in a plugin's README or skill settles it.`,
  example: {
    before: `"env": { "${VARIABLES.teams.name}": "1" }`,
    after: `"env": { "${VARIABLES.teams.name}": "1", "${VARIABLE}": "1" }`,
  },
  triggers: [...TASK_LIST_TOOLS, 'AGENT_TEAMS', VARIABLE],
  find(doc, context) {
    const { homesInUse, hasUsers, toAdvise } = surveyOf(context);
    const use = doc.file === toAdvise ? TASK_LIST_TOOL.exec(doc.text) : null;
    if (use)
      return [
        hit(
          rangeOf(use),
          'stale',
          `On current models the shared task list needs ${VARIABLE}=1, which no setting here sets. Run \`cc-migrate init\`; in a plugin, name the variable among its requirements.`,
        ),
      ];
    const flag = teamsFlagOf(doc);
    const isInReach = doc.scope === undefined ? hasUsers : homesInUse.has(doc.homes[0] ?? '');
    if (!flag || !turnsTeamsOn(doc) || !isInReach) return [];
    // What a collaborator keeps in their local settings does not help the others.
    const peers = context.project
      .settingsFor(doc)
      .filter((other) => doc.scope === 'local' || !other.file.endsWith('.local.json'));
    if ([doc, ...peers].some((other) => settingAt(other, 'env', VARIABLE))) return [];
    return [
      hit(propertyRange(flag), 'error', `${CAUSE} Set ${VARIABLE}.`, safe(addPropertyAfter(doc, flag, VARIABLE, '1'))),
    ];
  },
  remarks: (context) =>
    surveyOf(context).teamsAreOff
      ? [
          'These files use agent teams, but no setting here turns them on. If your own settings do not either, run `cc-migrate init`.',
        ]
      : [],
};
