import { HAS_TASK_TOOLS } from '../../src/catalogue/models.js';
import { reaches } from '../../src/catalogue/releases.js';
import { TASK_LIST_TOOLS } from '../../src/catalogue/tools.js';
import { isOff, isOn, VARIABLES } from '../../src/catalogue/variables.js';
import type { Setting } from '../../src/engine/transform.js';
import { isLiveMarkdown } from '../../src/model/document.js';
import { anyWordOf } from '../../src/prose/language.js';
import { type Context, type Document, oncePer } from './kit.js';
import { settingAt } from './settings.js';

export const TASK_LIST_TOOL = new RegExp(`(?:${TASK_LIST_TOOLS.join('|')})(?<![\\w.]Task[A-Za-z]+)(?!\\.?\\w)`);

/** For a file that uses teams in today's form, and so holds no trigger of a migration. */
export const TEAM_TRIGGERS = ['Agent tool', 'Agent` tool', 'SendMessage', 'subagent_type', 'Agent('];

/** "Teammate" alone may be a colleague. */
export const usesTeams = oncePer(
  (doc: Document): boolean =>
    isLiveMarkdown(doc) &&
    /SendMessage|TeamCreate|subagent_type|\b(?:Agent|Task)(?:\(|`? tool)/.test(doc.text) &&
    (/TeamCreate\W{1,20}team_name|shutdown_request/.test(doc.text) || anyWordOf('TEAMMATE').test(doc.text)),
);

/** `TaskCreate` alone may be a request schema. */
export const usesTaskList = oncePer(
  (doc: Document): boolean =>
    isLiveMarkdown(doc) &&
    TASK_LIST_TOOL.test(doc.text) &&
    /allowed-tools|^tools:|[Tt]eammate|[Ss]ubagent|SendMessage|TeamCreate|(?<!function )\b(?:Task(?:Create|Update|List)?|Agent)\((?![A-Z])|[Tt]ask list|`?Task\w+`? tool/m.test(
      doc.text,
    ),
);

/** A variable or setting as `doc` would meet it. Nothing if the project is silent, as a user may then set it. */
export function inEffect(doc: Document, name: string, { machine, project }: Context): Setting | undefined {
  if (machine?.has(name)) return machine.get(name);
  const path = /^[A-Z]/.test(name) ? ['env', name] : [name];
  const file = [doc, ...project.settingsFor(doc)].find((settings) => settingAt(settings, ...path));
  return file && { value: String(settingAt(file, ...path)?.value), path: file.path };
}

/** Whether the lead is known to be offered the task-list tools. */
export const hasTaskTools = (doc: Document, context: Context): boolean =>
  !reaches(context.target, VARIABLES.taskTools.since) ||
  isOn(inEffect(doc, VARIABLES.taskTools.name, context)?.value) ||
  HAS_TASK_TOOLS.test(inEffect(doc, 'model', context)?.value ?? '');

/** TodoWrite is offered only in their place. */
export const hasTodoWrite = (doc: Document, context: Context): boolean =>
  !reaches(context.target, VARIABLES.taskTools.since) ||
  (hasTaskTools(doc, context) && isOff(inEffect(doc, VARIABLES.tasks.name, context)?.value ?? '1'));
