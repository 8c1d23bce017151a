import { usesTaskList, usesTeams } from '../../transforms/common/usage.js';
import { SETTINGS } from '../catalogue/settings.js';
import { isOn } from '../catalogue/variables.js';
import { type Document, isLiveMarkdown, type WritableScope } from '../model/document.js';
import { survey } from '../plan/survey.js';
import { jsonAt } from '../syntax/json.js';
import { isDocument, loadDocument } from '../workspace/documents.js';
import { settingsFileOf } from '../workspace/layers.js';
import { workingFolder } from '../workspace/locations.js';
import { CHOICE_NAMES, CHOICES, type ChoiceName, entryFor, flagFor, pathOf } from './choices.js';
import { refusalOf } from './refusals.js';

/** One question of `init`'s form. */
export interface FormField {
  readonly choice: ChoiceName;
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

const onOrOff = (value: unknown): string => (isOn(value) ? 'on' : 'off');

function fieldOf(choice: ChoiceName, doc: Document | undefined, scope: WritableScope, target: string): FormField {
  const [label, source] = CHOICES[choice];
  const described = typeof source === 'string' ? SETTINGS[source] : source;
  const isFlag = 'takes' in described && described.takes === 'flag';
  const toChoice = (value: string): string | boolean => (isFlag ? flagFor(choice, value === 'on') : value);
  const refusal = (value: string) => refusalOf(entryFor(choice, toChoice(value)), scope, target)?.withFlags;
  const listed = 'values' in described ? Object.keys(described.values) : undefined;
  const values = (isFlag ? ['on', 'off'] : listed)?.filter((value) => !refusal(value));
  const written = doc && jsonAt(doc, pathOf(entryFor(choice, '')));
  const current = written && (isFlag ? onOrOff : String)(written.value);
  return { choice, label, does: described.does, values, current, refusalOf: refusal, toChoice };
}

/** The options that this scope and release can take, each with its present value. */
export function fieldsFor(scope: WritableScope, target: string): FormField[] {
  const cwd = workingFolder();
  const doc = [loadDocument(cwd, settingsFileOf(scope, cwd), { kind: 'settings' })].find(isDocument);
  const fields = CHOICE_NAMES.map((choice) => fieldOf(choice, doc, scope, target));
  return fields.filter((field) => (field.values ?? ['1']).some((value) => !field.refusalOf(value)));
}

/** The features that the form always asks about, each with a reason to propose it, if there is one. */
export function proposals(): Partial<Record<ChoiceName, string>> {
  const { documents } = survey({}).context.project;
  const useOf = (doc: Document | undefined): string | undefined => doc && `${doc.path} uses it`;
  // Teams would turn the named subagents of existing files into teammates.
  const ifEmpty = documents.some(isLiveMarkdown) ? undefined : 'a good start for a new project';
  return {
    teams: useOf(documents.find(usesTeams)) ?? ifEmpty,
    taskTools: useOf(documents.find(usesTaskList)) ?? 'current models have no task list without it',
  };
}
