import { RETIRED_MODELS } from '../catalogue/models.js';
import { reaches } from '../catalogue/releases.js';
import { type OfferedSetting, SETTINGS } from '../catalogue/settings.js';
import {
  FORMER_VARIABLES,
  type FormerVariable,
  invalidValue,
  USER_ONLY_VARIABLE,
  VARIABLES,
  type Variable,
  variableNamed,
} from '../catalogue/variables.js';
import type { WritableScope } from '../model/document.js';
import { option, type UsageError, usageError } from '../support/errors.js';
import { nearMiss } from '../support/suggest.js';
import type { Entry } from './choices.js';

/** A reason is the end of a sentence. It is a UsageError, as it may name an option. */
type Reason = UsageError | undefined;

const ignoredHere = (): Reason =>
  usageError`Claude Code ignores that in project and local settings; use ${option('scope')} user.`;

const tooNew = (since: string, target: string): Reason =>
  reaches(target, since) ? undefined : usageError`that needs Claude Code ${since}, and ${option('to')} is ${target}.`;

function valueRefusal(variable: Variable, value: string): Reason {
  const invalid = invalidValue(variable, value);
  if (invalid) return usageError`${invalid}`;
  if (variable.takes !== 'model') return undefined;
  const retired = RETIRED_MODELS.find(({ ids }) => ids.test(value));
  if (retired) return usageError`that model is retired as of ${retired.retired}; use "${retired.alias}".`;
  if (!/^[\w.:@/[\]-]+$/.test(value)) return usageError`that is not the name of a model.`;
  return value === 'inherit'
    ? usageError`"inherit" has no effect; ${option('forceSubagentModel')} alone keeps subagents on the lead's model.`
    : undefined;
}

function variableRefusal({ key, value }: Entry, scope: WritableScope, target: string): Reason {
  if (!/^[A-Za-z_]\w*$/.test(key) || key === '__proto__') return usageError`that is not the name of a variable.`;
  const former = new Map<string, FormerVariable>(Object.entries(FORMER_VARIABLES)).get(key);
  if (former && reaches(target, former.release))
    return former.successor
      ? usageError`it is now ${former.successor}.`
      : usageError`it has had no effect since ${former.release}.`;
  if (scope !== 'user' && USER_ONLY_VARIABLE.test(key)) return ignoredHere();
  const variable = variableNamed(key);
  if (variable) return tooNew(variable.since, target) ?? valueRefusal(variable, value);
  const known = Object.values(VARIABLES).map(({ name }) => name);
  const meant = nearMiss(key, known);
  return meant ? usageError`Claude Code does not read it. Did you mean ${meant}?` : undefined;
}

/** Why this entry must not be written: it is removed, newer than the target, invalid, or ignored in that scope. */
export function refusalOf(entry: Entry, scope: WritableScope, target: string): Reason {
  if (entry.isVariable) return variableRefusal(entry, scope, target);
  const { since, values, userOnly }: OfferedSetting = SETTINGS[entry.key as keyof typeof SETTINGS];
  if (!Object.hasOwn(values, entry.value)) return usageError`it takes ${Object.keys(values).join(', ')}.`;
  return (
    tooNew(values[entry.value] ?? since, target) ??
    (scope !== 'user' && userOnly?.includes(entry.value) ? ignoredHere() : undefined)
  );
}
