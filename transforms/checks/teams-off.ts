import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { isOn, VARIABLES } from '../../src/catalogue/variables.js';
import { anyWordOf } from '../../src/prose/language.js';
import { type Context, found, oncePer, type Transform } from '../common/kit.js';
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

export const teamsOff: Transform = {
  id: 'teams-off',
  title: 'Files use teams or the task list, which are off',
  explanation:
    "With teams off, a named spawn is a plain subagent. With the task list off, its tools do not exist. It is reported where the project's settings turn them off; `cc-migrate doctor` also knows yours.",
  example: { before: `"${VARIABLES.teams.name}": "0"`, after: `"${VARIABLES.teams.name}": "1"` },
  triggers: [...TEAM_TRIGGERS, ...TASK_LIST_TOOLS],
  isCheck: true,
  find: (doc, context) =>
    needsOf(context).flatMap(({ name, user, place, feature, effect }) => {
      const setting = !doc.host && doc.file === user?.file && inEffect(doc, name, context);
      if (!setting || isOn(setting.value)) return [];
      const cause =
        setting.value === null ? `nothing sets ${name}` : `${setting.path ?? 'the shell'} leaves ${name} off`;
      // The range is empty, so that no filter takes the finding for a remark on that one sentence.
      const start = Math.max(0, doc.text.search(place));
      return found(
        { start, end: start },
        context.machine ? 'silent' : 'stale',
        `This uses ${feature}, but ${cause}, so ${effect}`,
      );
    }),
};
