import { damageByRemark } from '../engine/structure.js';
import { type WriteResult, writeChanges } from '../write/write.js';
import { resolve } from './outcome.js';
import { changesOf, type Run, withOutcomes } from './run.js';

/** Writes a run's changes, after recording the originals for `undo`. `run` is what then holds: a file that failed is unchanged. */
export function applyRun(planned: Run, onWait?: (process: number) => void): WriteResult & { run: Run } {
  // A model's changes have been through the guard instead.
  const checked = changesOf(planned).map((change) => ({
    change,
    damage: change.edits.length === 0 && damageByRemark(change),
  }));
  const refused = checked.flatMap(({ change, damage }) =>
    damage ? [{ path: change.original.path, reason: `not written: the change ${damage}`, loaded: true }] : [],
  );
  const sound = checked.flatMap(({ change, damage }) => (damage ? [] : [change]));
  const result = writeChanges(sound, planned.survey, onWait);
  const skipped = [...refused, ...result.skipped];
  const failed = new Set(skipped.map(({ path }) => path));
  const run = withOutcomes(planned, (file) => (failed.has(file.doc.path) ? resolve(file, () => false) : file.outcome));
  return { written: result.written, skipped, run: { ...run, skipped: [...run.skipped, ...skipped] } };
}
