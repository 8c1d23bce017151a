import { MODEL_ALIASES, RETIRED_MODELS } from '../catalogue/models.js';
import { reaches } from '../catalogue/releases.js';
import { SETTINGS, type Setting } from '../catalogue/settings.js';
import {
  FORMER_VARIABLES,
  type FormerVariable,
  isOff,
  isOn,
  USER_ONLY_VARIABLE,
  VARIABLES,
  type Variable,
  variableNamed,
} from '../catalogue/variables.js';
import type { WritableScope } from '../model/document.js';
import { didYouMean, nearMiss } from '../support/suggest.js';
import type { Entry } from './choices.js';

/** A reason may already end in a stop, or in a question. */
export const withFullStop = (reason: string): string => (/[.?]$/.test(reason) ? reason : `${reason}.`);

function invalidModel(model: string): string | undefined {
  const retired = RETIRED_MODELS.find(({ ids }) => ids.test(model));
  if (retired) return `that model was retired on ${retired.retired}; use "${retired.alias}"`;
  if (model === 'inherit')
    return `"inherit" has no effect; --force-subagent-model alone keeps subagents on the lead's model`;
  const isId = /^[\w.:@/[\]-]+$/.test(model) && /[\d/]/.test(model);
  if (isId || MODEL_ALIASES.includes(model)) return undefined;
  return `it takes ${MODEL_ALIASES.join(', ')} or a model id.${didYouMean(model, MODEL_ALIASES)}`;
}

/** Why Claude Code would not take this as the variable's value, if it would not. */
export function invalidValue({ takes }: Variable, value: string): string | undefined {
  if (takes === 'model') return invalidModel(value);
  if (takes === 'count') return /^[1-9]\d{0,8}$/.test(value) ? undefined : 'it takes a whole number from 1 up';
  return takes === 'flag' && !isOn(value) && !isOff(value) ? 'it takes 1 or 0' : undefined;
}

const IGNORED_HERE = 'Claude Code ignores that in project and local settings; use --scope user';

const tooNew = (since: string, target: string): string | undefined =>
  reaches(target, since) ? undefined : `that needs Claude Code ${since}, and --to is ${target}`;

function variableRefusal({ key, value }: Entry, scope: WritableScope, target: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(key) || key === '__proto__') return 'that is not the name of a variable';
  const former = new Map<string, FormerVariable>(Object.entries(FORMER_VARIABLES)).get(key);
  if (former && reaches(target, former.release))
    return former.successor ? `it is now ${former.successor}` : `it has had no effect since ${former.release}`;
  if (scope !== 'user' && USER_ONLY_VARIABLE.test(key)) return IGNORED_HERE;
  const variable = variableNamed(key);
  if (variable) return tooNew(variable.since, target) ?? invalidValue(variable, value);
  const meant = nearMiss(
    key,
    Object.values(VARIABLES).map(({ name }) => name),
  );
  return meant && `Claude Code does not read it. Did you mean ${meant}?`;
}

/** Why this entry must not be written: it is removed, newer than the target, invalid, or ignored in that scope. */
export function refusalOf(entry: Entry, scope: WritableScope, target: string): string | undefined {
  if (entry.isVariable) return variableRefusal(entry, scope, target);
  const { since, values, userOnly }: Setting = SETTINGS[entry.key as keyof typeof SETTINGS];
  if (!Object.hasOwn(values, entry.value)) return `it takes ${Object.keys(values).join(', ')}`;
  return (
    tooNew(values[entry.value] ?? since, target) ??
    (scope !== 'user' && userOnly?.includes(entry.value) ? IGNORED_HERE : undefined)
  );
}
