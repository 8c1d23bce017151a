import { usesTaskList, usesTeams } from '../../transforms/common/usage.js';
import { SETTINGS } from '../catalogue/settings.js';
import { isOn, VARIABLES } from '../catalogue/variables.js';
import type { WritableScope } from '../model/document.js';
import { survey } from '../plan/survey.js';
import { jsonAt } from '../syntax/json.js';
import { isDocument, loadDocument } from '../workspace/documents.js';
import { settingsFileOf } from '../workspace/layers.js';
import { workingFolder } from '../workspace/locations.js';
import { type Entry, pathOf, type SettingsChoices } from './choices.js';
import { refusalOf } from './refusals.js';

/** One question of `init`'s form. */
export interface Field {
  readonly choice: keyof SettingsChoices;
  readonly label: string;
  readonly does: string;
  /** The values to choose from; absent where one is typed. */
  readonly values?: readonly string[];
  /** What the file has now. */
  readonly current?: string;
  /** Why a value cannot be written. */
  refusalOf(value: string): string | undefined;
  /** The value as the option takes it. */
  toChoice(value: string): string | boolean;
}

const LABELS = {
  teams: ['Agent teams', VARIABLES.teams],
  taskTools: ['Shared task list', VARIABLES.taskTools],
  teammateMode: ['Teammate display', 'teammateMode'],
  subagentModel: ['Subagent model', VARIABLES.subagentModel],
  forceSubagentModel: ['Force that model', VARIABLES.forceSubagentModel],
  maxConcurrent: ['Subagents at once', VARIABLES.maxConcurrent],
  maxDepth: ['Nesting depth', VARIABLES.maxDepth],
  fork: ['Forks', VARIABLES.fork],
  backgroundTasks: ['Foreground only', VARIABLES.noBackgroundTasks],
  cacheTtl: ['Prompt cache', 'subagentPromptCacheTtl'],
  crossSessionInbound: ['Other sessions', 'crossSessionInbound'],
  dialogExpiry: ['Dialog expiry', 'dialogExpiry'],
} as const;

/** The options that this scope and release can take, each with its present value. */
export function fieldsFor(scope: WritableScope, target: string): Field[] {
  const cwd = workingFolder();
  const doc = [loadDocument(cwd, settingsFileOf(scope, cwd), { kind: 'settings' })].find(isDocument);
  return Object.entries(LABELS).flatMap(([choice, [label, source]]): Field[] => {
    const isVariable = typeof source !== 'string';
    const isFlag = isVariable && source.takes === 'flag';
    const entryOf = (value: string): Entry => ({
      key: isVariable ? source.name : source,
      isVariable,
      value: isFlag ? String(Number(value === 'on')) : value,
    });
    const refusal = (value: string): string | undefined => refusalOf(entryOf(value), scope, target)?.withFlags;
    const all = isFlag ? ['on', 'off'] : isVariable ? undefined : Object.keys(SETTINGS[source].values);
    const values = all?.filter((value) => !refusal(value));
    const written = doc && jsonAt(doc, pathOf(entryOf('')))?.value;
    if (values ? values.length === 0 : refusal('1')) return [];
    return [
      {
        choice: choice as Field['choice'],
        label,
        does: isVariable ? source.does : SETTINGS[source].does,
        values,
        current: written === undefined ? undefined : isFlag ? (isOn(written) ? 'on' : 'off') : String(written),
        refusalOf: refusal,
        toChoice: (value) => (isFlag ? (value === 'on') !== (choice === 'backgroundTasks') : value),
      },
    ];
  });
}

/** A file here that uses each feature, so that the form can propose it. */
export function usersHere(): Partial<Record<Field['choice'], string>> {
  const { documents } = survey({}).context.project;
  return { teams: documents.find(usesTeams)?.path, taskTools: documents.find(usesTaskList)?.path };
}
