import { option, usageError } from '../support/errors.js';
import { type WriteResult, writeChanges } from '../write/write.js';
import type { SettingsPlan } from './plan.js';

/** Writes a settings plan, after recording the originals for `undo`. Changing a value that is there needs `force`. */
export function applySettings(
  plan: SettingsPlan,
  { force = false, onWait }: { force?: boolean; onWait?: (process: number) => void } = {},
): WriteResult {
  if (plan.replaced.length > 0 && !force) {
    throw usageError`${plan.path} already has another value for ${plan.replaced.join(' and ')}. Pass ${option('force')} to change it. Nothing was written.`;
  }
  return writeChanges(plan.changes, plan, onWait);
}
