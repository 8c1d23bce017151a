import type { SettingsOptions } from '../settings/choices.js';
import { type SettingsPlan as Merge, planSettings as merge, applySettings as write } from '../settings/plan.js';
import { UsageError } from '../support/errors.js';
import type { WriteResult } from '../write/write.js';
import { type Change, changeOf } from './plan.js';

export interface SettingsPlan extends Pick<Merge, 'path' | 'keys' | 'replaced' | 'notes'> {
  /** The settings file and, for the local scope, perhaps `.gitignore`. Empty if all is set already. */
  readonly changes: readonly Change[];
}

const merges = new WeakMap<SettingsPlan, Merge>();

/** Works out a fresh settings file, or the merge into the one that is there. Writes nothing. */
export function planSettings(options: SettingsOptions & { readonly cwd?: string } = {}): SettingsPlan {
  const merged = merge(options);
  const { path, keys, replaced, notes, changes } = merged;
  const plan = { path, keys, replaced, notes, changes: changes.map(changeOf) };
  merges.set(plan, merged);
  return plan;
}

/** Changing a value that is there needs `force`. */
export function applySettings(plan: SettingsPlan, { force }: { readonly force?: boolean } = {}): WriteResult {
  const merged = merges.get(plan);
  if (!merged) throw new UsageError('`applySettings` takes what `planSettings` returned, and not a copy of it.');
  return write(merged, force);
}
