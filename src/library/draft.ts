import { SYSTEM_PROMPT, taskFor } from '../finish/brief.js';
import type { DraftChange } from '../finish/change.js';
import { openDraft as open } from '../finish/draft.js';
import { jobsOf, markDone } from '../finish/jobs.js';
import { hasPassed, repliesOf, resultOf, writeResult } from '../finish/result.js';
import { discardDraft } from '../finish/store.js';
import { type DraftTool, toolsFor } from '../finish/tools.js';
import type { Reply } from '../plan/outcome.js';
import type { SurveyOptions } from '../plan/survey.js';
import { type FixedPlan, fixedPlanOf } from './plan.js';

/** One conversation with a model: a group of workflows that have a failing finding. */
export interface DraftJob {
  readonly workflows: readonly string[];
  readonly files: readonly string[];
  /** The system prompt, and the first message. */
  readonly instructions: string;
  readonly task: string;
  readonly tools: readonly DraftTool[];
  /** Records that the model has ended its work, so that `jobs` leaves this one out. */
  markDone(): void;
}

export interface DraftPlan extends FixedPlan {
  /** The model's changes that `apply` writes, and those that stay in the draft. */
  readonly accepted: readonly DraftChange[];
  readonly waiting: readonly DraftChange[];
  readonly replies: readonly Reply[];
}

export interface DraftPlanOptions {
  /** Every change of the model, and the rules' fixes that are graded `review`. */
  readonly unsafe?: boolean;
  /** Chooses the model's changes. Default: those that passed the guard. */
  accepts?(change: DraftChange): boolean;
}

/** The project's stored draft, which `cc-migrate finish` and `cc-migrate mcp` share. */
export interface ProjectDraft {
  /** The paths that the tools may show. */
  readonly visible: readonly string[];
  /** The tools for the whole project. */
  readonly tools: readonly DraftTool[];
  jobs(): DraftJob[];
  plan(options?: DraftPlanOptions): DraftPlan;
  discard(): void;
}

/** Scans the project and loads its draft. Starts no model, and writes nothing to the project. */
export async function openDraft(options: SurveyOptions = {}): Promise<ProjectDraft> {
  const draft = open(options);
  return {
    visible: draft.visible.map(({ path }) => path),
    tools: toolsFor(() => draft),
    jobs: () =>
      jobsOf(draft.refresh())
        .filter(({ isDone }) => !isDone)
        .map((job) => ({
          workflows: job.workflows.map(({ name }) => name),
          files: job.files,
          instructions: SYSTEM_PROMPT,
          task: taskFor(job),
          tools: toolsFor(() => draft, job.id),
          markDone: () => markDone(draft, job),
        })),
    plan({ unsafe = false, accepts = (change: DraftChange) => unsafe || hasPassed(change) } = {}) {
      const result = resultOf(draft.refresh(), { accepts, unsafe });
      const more = { accepted: result.changes, waiting: result.waiting, replies: repliesOf(result.run, false) };
      return fixedPlanOf(result.run, more, () => writeResult(draft, result));
    },
    discard: () => discardDraft(draft.survey.root),
  };
}
