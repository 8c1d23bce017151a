import { VARIABLES } from '../catalogue/variables.js';
import type { WritableScope } from '../model/document.js';
import { option, usageError } from '../support/errors.js';

export type Preset = 'teams' | 'subagents' | 'headless';

interface SettingsChoices {
  readonly teams?: boolean;
  readonly teammateMode?: string;
  readonly taskTools?: boolean;
  readonly subagentModel?: string;
  readonly forceSubagentModel?: boolean;
  readonly maxConcurrent?: number | string;
  readonly maxDepth?: number | string;
  readonly fork?: boolean;
  readonly backgroundTasks?: boolean;
  readonly cacheTtl?: string;
  readonly crossSessionInbound?: string;
  readonly dialogExpiry?: string;
  readonly env?: Readonly<Record<string, string>>;
}

export interface SettingsOptions extends SettingsChoices {
  /** The other choices override it. With no choice at all it is `teams`, unless it is `none`. */
  readonly preset?: Preset | 'none';
  /** Default: `project`. */
  readonly scope?: WritableScope;
  /** The release that will read the file. Default: the newest one known. */
  readonly to?: string;
}

export const PRESETS: Readonly<Record<Preset, SettingsChoices>> = {
  teams: { teams: true, taskTools: true },
  subagents: { teams: false },
  // Nobody is there to see a background result come in.
  headless: { teams: false, backgroundTasks: false },
};

/** One key to write. */
export interface Entry {
  readonly key: string;
  readonly isVariable: boolean;
  readonly value: string;
}

/** Each choice with its name in the form, and the variable or the key that it sets. */
export const CHOICES = {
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

export type ChoiceName = keyof typeof CHOICES;

export const CHOICE_NAMES = Object.keys(CHOICES) as ChoiceName[];

/** Turns a choice into its flag, and back. The variable of `backgroundTasks` switches them off. */
export const flagFor = (choice: ChoiceName, isOn: boolean): boolean => isOn !== (choice === 'backgroundTasks');

export function entryFor(choice: ChoiceName, given: string | number | boolean): Entry {
  const [, source] = CHOICES[choice];
  const value = String(typeof given === 'boolean' ? Number(flagFor(choice, given)) : given);
  if (typeof source === 'string') return { key: source, isVariable: false, value };
  return { key: source.name, isVariable: true, value };
}

export function entriesOf({ env = {}, ...choices }: SettingsChoices): Entry[] {
  const chosen = CHOICE_NAMES.flatMap((name) => (choices[name] === undefined ? [] : entryFor(name, choices[name])));
  const twice = chosen.find(({ key, value }) => (env[key] ?? value) !== value);
  if (twice) throw usageError`${twice.key} is given two different values, by its option and by ${option('env')}.`;
  const variables = Object.entries(env).filter(([, value]) => value !== undefined);
  return [...chosen, ...variables.map(([key, value]) => ({ key, isVariable: true, value: String(value) }))];
}

export const hasChoices = (options: SettingsOptions): boolean =>
  options.preset !== undefined || entriesOf(options).length > 0;

export const pathOf = ({ key, isVariable }: Entry): string[] => (isVariable ? ['env', key] : [key]);
