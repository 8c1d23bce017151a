import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { isOn, VARIABLES } from '../../src/catalogue/variables.js';
import { anyWordOf } from '../../src/prose/language.js';
import { type Context, type Document, type Draft, found, oncePer, rangeOf, type Transform } from '../common/kit.js';
import { hasTaskTools, inEffect, TASK_LIST_TOOL, TEAM_TRIGGERS, usesTaskList, usesTeams } from '../common/usage.js';

/** One finding is enough, so it goes to the first file of each kind. */
const firstUsers = oncePer(({ project }: Context) => ({
  ofTeams: project.documents.find(usesTeams)?.file,
  ofTasks: project.documents.find(usesTaskList)?.file,
}));

function switchedOff(
  doc: Document,
  context: Context,
  { name }: { name: string },
  place: RegExp,
  message: (cause: string) => string,
): Draft[] {
  const setting = inEffect(doc, name, context);
  if (!setting || isOn(setting.value)) return [];
  const cause = setting.value === null ? `nothing sets ${name}` : `${setting.path ?? 'the shell'} leaves ${name} off`;
  const match = place.exec(doc.text);
  // The range is empty, so that no filter takes the finding for a remark on that one sentence.
  const start = match ? rangeOf(match).start : 0;
  return [found({ start, end: start }, context.machine ? 'silent' : 'stale', message(cause))];
}

export const teamsOff: Transform = {
  id: 'teams-off',
  title: 'Files use teams or the task list, which are off',
  explanation:
    "With teams off, a named spawn is a plain subagent. With the task list off, its tools do not exist. The main command reports this where the project's own settings turn them off. `cc-migrate doctor` also knows your own settings and your shell.",
  example: { before: `"${VARIABLES.teams.name}": "0"`, after: `"${VARIABLES.teams.name}": "1"` },
  triggers: [...TEAM_TRIGGERS, ...TASK_LIST_TOOLS],
  isCheck: true,
  find(doc, context) {
    const { ofTeams, ofTasks } = doc.host ? { ofTeams: '', ofTasks: '' } : firstUsers(context);
    const teams = (cause: string): string =>
      `This uses agent teams, but ${cause}, so its teammates start as plain subagents. \`cc-migrate init --preset teams\` turns them on.`;
    const tasks = (cause: string): string =>
      `This uses the shared task list, but ${cause}, so current models are not offered it. \`cc-migrate init --task-tools\` turns it on.`;
    return [
      ...(doc.file === ofTeams ? switchedOff(doc, context, VARIABLES.teams, anyWordOf('TEAMMATE'), teams) : []),
      ...(doc.file === ofTasks && !hasTaskTools(doc, context)
        ? switchedOff(doc, context, VARIABLES.taskTools, TASK_LIST_TOOL, tasks)
        : []),
    ];
  },
};
