import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { isOn, VARIABLES } from '../../src/catalogue/variables.js';
import { anyWordOf } from '../../src/prose/language.js';
import { groupedBy } from '../../src/support/grouped.js';
import type { Call } from '../../src/syntax/calls.js';
import { modeOf } from '../common/agents.js';
import { spawnsOf } from '../common/calls.js';
import { type Context, type Document, type Draft, found, oncePer, type Transform } from '../common/kit.js';
import { isInSetup, ownerOf } from '../common/set-up.js';
import { hasTaskTools, inEffect, TASK_LIST_TOOL, TEAM_TRIGGERS, usesTaskList, usesTeams } from '../common/usage.js';

/** One finding is enough, so it goes to the first file that needs each variable. */
const needsOf = oncePer((context: Context) => [
  {
    name: VARIABLES.teams.name,
    user: context.project.documents.find(usesTeams),
    place: anyWordOf('TEAMMATE'),
    feature: 'agent teams',
    effect: 'its teammates start as plain subagents. `cc-migrate init --preset teams` turns them on.',
  },
  {
    name: VARIABLES.taskTools.name,
    user: context.project.documents.find((doc) => usesTaskList(doc) && !hasTaskTools(doc, context)),
    place: TASK_LIST_TOOL,
    feature: 'the shared task list',
    effect: 'current models are not offered it. `cc-migrate init --task-tools` turns it on.',
  },
]);

const switchedOffIn = (doc: Document, context: Context): Draft[] =>
  needsOf(context).flatMap(({ name, user, place, feature, effect }) => {
    const setting = !doc.host && doc.file === user?.file && inEffect(doc, name, context);
    if (!setting || isOn(setting.value)) return [];
    const cause = setting.value === null ? `nothing sets ${name}` : `${setting.path ?? 'the shell'} leaves ${name} off`;
    // The range is empty, so that no filter takes the finding for a remark on that one sentence.
    const start = Math.max(0, doc.text.search(place));
    return found(
      { start, end: start },
      context.machine ? 'silent' : 'stale',
      `This uses ${feature}, but ${cause}, so ${effect}`,
    );
  });

const TEAMS = VARIABLES.teams.name;

const teammateSpawnOf = (doc: Document): Call | undefined =>
  usesTeams(doc) && doc.definition && doc.definition !== 'agent'
    ? spawnsOf(doc).find((call) => modeOf(call) === 'teammate')
    : undefined;

/** For each plugin or project that spawns teammates and never names the flag, its first such file. */
const untoldOf = oncePer((context: Context): Document[] =>
  groupedBy(context.project.documents.filter(teammateSpawnOf), (doc) => ownerOf(doc, context))
    .map(([first]) => first)
    .filter((doc) => !context.machine && !isInSetup(TEAMS, doc, context)),
);

function untoldIn(doc: Document, context: Context): Draft[] {
  const isUntold = context.project.pluginOf(doc) && untoldOf(context).some(({ file }) => file === doc.file);
  const spawn = isUntold && teammateSpawnOf(doc);
  const message = `Teammates need ${TEAMS}=1, and the plugin's set-up does not name it. Without it they start as subagents. Add to the README: "Requires ${TEAMS}=1."`;
  return spawn ? [found(spawn.name ?? spawn, 'silent', message)] : [];
}

export const teamsOff: Transform = {
  id: 'teams-off',
  title: 'Files use teams or the task list, which are off',
  explanation:
    "With teams off, a named spawn is a plain subagent. With the task list off, its tools do not exist. It is reported where the project's settings turn them off, or a plugin's set-up never names the teams flag; `cc-migrate doctor` also knows yours.",
  example: { before: `"${VARIABLES.teams.name}": "0"`, after: `"${VARIABLES.teams.name}": "1"` },
  triggers: [...TEAM_TRIGGERS, ...TASK_LIST_TOOLS],
  triggersAnywhere: [TEAMS],
  isCheck: true,
  facts: [`Teammates need ${TEAMS}=1, which a plugin cannot set. Name it in the README's requirements.`],
  find: (doc, context) => [...switchedOffIn(doc, context), ...untoldIn(doc, context)],
  remarks: (context) =>
    untoldOf(context).some((doc) => !context.project.pluginOf(doc))
      ? [
          'These files use agent teams, but no setting here turns them on. If your own settings do not either, run `cc-migrate init`.',
        ]
      : [],
};
