import type { Revision } from '../engine/revision.js';
import { type Answerer, finishRun } from '../finish/finish.js';
import type { Task } from '../finish/task.js';
import type { Finding } from '../model/finding.js';
import { applyRun } from '../plan/apply.js';
import { hasFix, type Reply, resolve } from '../plan/outcome.js';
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
export interface Plan {
  readonly target: string;
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly changes: readonly Change[];
  readonly totals: Totals;
  readonly scanned: number;
  readonly skipped: readonly Skipped[];
  readonly remarks: readonly string[];
  /** The plan with only the fixes that `accepts` takes, whatever their grade. */
  select(accepts: (finding: Finding) => boolean): Plan;
  patch(): Patch;
}

export interface FinishOptions extends PlanOptions {
  readonly answer: Answerer;
}

export interface FinishedPlan extends Plan {
  /** The model's edits, as findings of the rule `finish`: `safe` passed the guard, `review` was flagged, `manual` was refused. */
  readonly edits: readonly Finding[];
  readonly replies: readonly Reply[];
  readonly unanswered: readonly Task[];
}

export const changeOf = ({ original, current }: Revision): Change => ({
  path: original.path,
  before: original.text,
  after: current.text,
});

const runs = new WeakMap<Plan, Run>();

function planOf<More>(run: Run, more: More): Plan & More {
  const result: Plan & More = {
    target: run.survey.context.target,
    findings: allFindingsOf(run),
    changes: changesOf(run).map(changeOf),
    totals: totalsOf(run),
    scanned: run.survey.scanned,
    skipped: run.skipped,
    remarks: run.remarks,
    select: (accepts) =>
      planOf(
        withOutcomes(run, (file) => resolve(file, (finding) => hasFix(finding) && accepts(finding))),
        {},
      ),
    patch: () => patchOf(run),
    ...more,
  };
  runs.set(result, run);
  return result;
}

/** Finds what is stale and works out the fixes. Writes nothing. */
export const plan = async (options: PlanOptions = {}): Promise<Plan> => planOf(planRun(options), {});

/** The same, with the edits that `answer` gives for what the safe fixes leave. Writes nothing, and starts no program but git. */
export async function finish({ answer, ...options }: FinishOptions): Promise<FinishedPlan> {
  if (typeof answer !== 'function') throw new UsageError('`answer` must be a function that answers a task.');
  const { run, edits, replies, unanswered } = await finishRun(planRun(options), answer);
  return planOf(run, { edits, replies, unanswered });
}

/** Records the originals for `undo`, and writes the plan's changes. */
export function apply(chosen: Plan): WriteResult {
  const run = runs.get(chosen);
  if (!run) throw new UsageError('`apply` takes what `plan`, `finish` or `select` returned, and not a copy of it.');
  const { written, skipped } = applyRun(run);
  return { written, skipped };
}
