import type { Revision } from '../engine/revision.js';
import type { Finding } from '../model/finding.js';
import { applyRun } from '../plan/apply.js';
import { hasFix, resolve } from '../plan/outcome.js';
import {
  allFindingsOf,
  changesOf,
  type PlanOptions,
  planRun,
  type Run,
  type Totals,
  totalsOf,
  withOutcomes,
} from '../plan/run.js';
import { type Patch, patchOf } from '../report/patch.js';
import { UsageError } from '../support/errors.js';
import type { Skipped } from '../workspace/documents.js';
import type { WriteResult } from '../write/write.js';

/** Neither text is masked, and neither has the file's byte order mark. */
export interface Change {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** What was found, and what `apply` would write. */
export interface FixedPlan {
  readonly target: string;
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly changes: readonly Change[];
  readonly totals: Totals;
  readonly scanned: number;
  readonly skipped: readonly Skipped[];
  readonly remarks: readonly string[];
  patch(): Patch;
}

export interface Plan extends FixedPlan {
  /** The plan with only the fixes that `accepts` takes, whatever their grade. */
  select(accepts: (finding: Finding) => boolean): Plan;
}

export const changeOf = ({ original, current }: Revision): Change => ({
  path: original.path,
  before: original.text,
  after: current.text,
});

const writers = new WeakMap<FixedPlan, () => WriteResult>();

export function fixedPlanOf<More>(run: Run, more: More, write: () => WriteResult): FixedPlan & More {
  const result = {
    target: run.survey.context.target,
    findings: allFindingsOf(run),
    changes: changesOf(run).map(changeOf),
    totals: totalsOf(run),
    scanned: run.survey.scanned,
    skipped: run.skipped,
    remarks: run.remarks,
    patch: () => patchOf(run),
    ...more,
  };
  writers.set(result, write);
  return result;
}

function planOf(run: Run): Plan {
  const select: Plan['select'] = (accepts) =>
    planOf(withOutcomes(run, (file) => resolve(file, (finding) => hasFix(finding) && accepts(finding))));
  return fixedPlanOf(run, { select }, () => applyRun(run));
}

/** Finds what is stale and works out the fixes. Writes nothing. */
export const plan = async (options: PlanOptions = {}): Promise<Plan> => planOf(planRun(options));

/** Records the originals for `undo`, and writes the plan's changes. */
export function apply(chosen: FixedPlan): WriteResult {
  const write = writers.get(chosen);
  if (!write) throw new UsageError('`apply` takes what `plan` or `select` returned, and not a copy of it.');
  const { written, skipped } = write();
  return { written, skipped };
}
