import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { isOn, VARIABLES } from '../../src/catalogue/variables.js';
import { anyWordOf } from '../../src/prose/language.js';
import { groupedBy } from '../../src/support/grouped.js';
import { isAgent, modeOf } from '../common/agents.js';
import { spawnsOf } from '../common/calls.js';
import { type Context, type Document, type Draft, found, oncePer, type Transform } from '../common/kit.js';
import { isInSetup, ownerOf } from '../common/set-up.js';
import { hasTaskTools, inEffect, TASK_LIST_TOOL, TEAM_TRIGGERS, usesTaskList, usesTeams } from '../common/usage.js';

const TEAMS = VARIABLES.teams.name;
const NO_TEAMS =
  'This uses agent teams, but CAUSE, so its teammates start as plain subagents. `cc-migrate init --preset teams` turns them on.';
const NO_TASKS =
  'This uses the shared task list, but CAUSE, so current models are not offered it. `cc-migrate init --task-tools` turns it on.';
const UNTOLD = `Teammates need ${TEAMS}=1, and the plugin's set-up does not name it. Add to the README: "Requires ${TEAMS}=1."`;

const teammateSpawnOf = (doc: Document) =>
  doc.definition && !isAgent(doc) && usesTeams(doc) && spawnsOf(doc).find((call) => modeOf(call) === 'teammate');

/** One finding is enough, so it goes to the first file that needs each variable. */
const firstUsers = oncePer((context: Context) => {
  const { documents } = context.project;
  const spawners = groupedBy(context.machine ? [] : documents.filter(teammateSpawnOf), (doc) => ownerOf(doc, context));
  return {
    ofTeams: documents.find(usesTeams),
    ofTasks: documents.find((doc) => usesTaskList(doc) && !hasTaskTools(doc, context)),
    untold: spawners.map(([first]) => first).filter((doc) => !isInSetup(TEAMS, doc, context)),
  };
});

function switchedOff(doc: Document, context: Context, name: string, place: RegExp, message: string): Draft[] {
  const setting = inEffect(doc, name, context);
  if (!setting || isOn(setting.value)) return [];
  const cause = setting.value === null ? `nothing sets ${name}` : `${setting.path ?? 'the shell'} leaves ${name} off`;
  // The range is empty, so that no filter takes the finding for a remark on that one sentence.
  const start = Math.max(0, doc.text.search(place));
  return [found({ start, end: start }, context.machine ? 'silent' : 'stale', message.split('CAUSE').join(cause))];
}

export const teamsOff: Transform = {
  id: 'teams-off',
  title: 'Files use teams or the task list, which are off',
  explanation:
    "It is reported where the project's settings turn them off, or a plugin's set-up never names the teams flag. `cc-migrate doctor` also knows your own settings.",
  example: { before: `"${TEAMS}": "0"`, after: `"${TEAMS}": "1"` },
  triggers: [...TEAM_TRIGGERS, ...TASK_LIST_TOOLS],
  triggersAnywhere: [TEAMS],
  isCheck: true,
  facts: [`A plugin cannot set ${TEAMS}=1: name it in the README's requirements.`],
  find(doc, context) {
    const { ofTeams, ofTasks, untold } = firstUsers(context);
    const is = (user?: Document): boolean => !doc.host && doc.file === user?.file;
    const spawn = untold.some(is) && context.project.pluginOf(doc) && teammateSpawnOf(doc);
    return [
      ...(is(ofTeams) ? switchedOff(doc, context, TEAMS, anyWordOf('TEAMMATE'), NO_TEAMS) : []),
      ...(is(ofTasks) ? switchedOff(doc, context, VARIABLES.taskTools.name, TASK_LIST_TOOL, NO_TASKS) : []),
      ...(spawn ? [found(spawn.name ?? spawn, 'silent', UNTOLD)] : []),
    ];
  },
  remarks(context) {
    const { ofTeams, untold } = firstUsers(context);
    const users = [...untold, ...(ofTeams && !context.machine ? [ofTeams] : [])];
    return users.some((doc) => !context.project.pluginOf(doc) && !isInSetup(TEAMS, doc, context))
      ? ['These files use agent teams, but no setting here turns them on. If yours do not, run `cc-migrate init`.']
      : [];
  },
};
