import { VARIABLES } from '../catalogue/variables.js';
import type { WritableScope } from '../model/document.js';
import { option, usageError } from '../support/errors.js';

export type Preset = 'teams' | 'subagents' | 'headless';

export interface SettingsChoices {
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

const bit = (value: boolean | undefined): string | undefined =>
  value === undefined ? undefined : String(Number(value));

export function entriesOf(choices: SettingsChoices): Entry[] {
  const variables = {
    [VARIABLES.teams.name]: bit(choices.teams),
    [VARIABLES.taskTools.name]: bit(choices.taskTools),
    [VARIABLES.subagentModel.name]: choices.subagentModel,
    [VARIABLES.forceSubagentModel.name]: bit(choices.forceSubagentModel),
    [VARIABLES.maxConcurrent.name]: choices.maxConcurrent,
    [VARIABLES.maxDepth.name]: choices.maxDepth,
    [VARIABLES.fork.name]: bit(choices.fork),
    [VARIABLES.noBackgroundTasks.name]: bit(
      choices.backgroundTasks === undefined ? undefined : !choices.backgroundTasks,
    ),
  };
  const { teammateMode, cacheTtl: subagentPromptCacheTtl, crossSessionInbound, dialogExpiry } = choices;
  const given = (values: Record<string, unknown>, isVariable: boolean): Entry[] =>
    Object.entries(values).flatMap(([key, value]) =>
      value === undefined ? [] : [{ key, isVariable, value: String(value) }],
    );
  const twice = given(variables, true).find(({ key, value }) => (choices.env?.[key] ?? value) !== value);
  if (twice) throw usageError`${twice.key} is given two different values, by its option and by ${option('env')}.`;
  return [
    ...given({ ...variables, ...choices.env }, true),
    ...given({ teammateMode, subagentPromptCacheTtl, crossSessionInbound, dialogExpiry }, false),
  ];
}

export const hasChoices = (options: SettingsOptions): boolean =>
  options.preset !== undefined || entriesOf(options).length > 0;

export const pathOf = ({ key, isVariable }: Entry): string[] => (isVariable ? ['env', key] : [key]);
