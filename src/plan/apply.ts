import { isChanged, type Revision } from '../engine/revision.js';
import { type WriteResult, writeChanges } from '../write/write.js';
import type { Plan } from './plan.js';

/** Writes a plan's fixes, or those of `chosen` outcomes in their place, after recording the originals for `undo`. */
export function apply(plan: Plan, chosen: readonly Revision[] = plan.files.map((file) => file.outcome)): WriteResult {
  return writeChanges(chosen.filter(isChanged), plan);
}
