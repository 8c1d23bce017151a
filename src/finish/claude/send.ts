import { SYSTEM_PROMPT, taskFor } from '../brief.js';
import type { OpenDraft } from '../draft.js';
import { type Job, markDone } from '../jobs.js';
import { toolsFor } from '../tools.js';
import { callClaude } from './call.js';
import { isolatingArguments } from './isolation.js';
import { failureOf, OVER_BUDGET } from './stream.js';

export interface Limits {
  /** For the whole run. */
  readonly budgetUsd: number;
  /** For each job, as are the seconds. */
  readonly turns: number;
  readonly seconds: number;
}

/** What the user has agreed to. */
export interface Terms extends Limits {
  readonly program: string;
  readonly plugins: readonly string[];
}

interface Sending extends Terms {
  readonly model?: string;
  /** The words after `node` that start the server. */
  readonly server: readonly string[];
  readonly signal: AbortSignal;
  onStep(steps: number): void;
}

interface JobEnd {
  readonly costUsd: number | null;
  readonly failure?: string;
  /** The failure would repeat, or hide a cost. */
  readonly endsRun: boolean;
}

/** The server needs these to find the same files, draft and language. It gets no credential. */
const FOR_SERVER = /^(?:PATH|HOME|USERPROFILE|LOCALAPPDATA|XDG_\w+|CLAUDE_CONFIG_DIR|LANG|LC_\w+)$/i;

function argumentsFor(job: Job, { server, plugins, turns, budgetUsd, model }: Sending): string[] {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => FOR_SERVER.test(name)));
  return [
    ...isolatingArguments({ command: process.execPath, args: [...server, '--job', job.id], env }, plugins),
    ...['--system-prompt', SYSTEM_PROMPT, '--max-turns', String(turns)],
    ...['--max-budget-usd', String(Number(budgetUsd.toPrecision(6)))],
    ...(model ? ['--model', model] : []),
  ];
}

export async function sendJob(draft: OpenDraft, job: Job, sending: Sending): Promise<JobEnd> {
  if (sending.budgetUsd <= 0) return { costUsd: 0, failure: OVER_BUDGET, endsRun: true };
  const transcript = await callClaude({ ...sending, args: argumentsFor(job, sending), prompt: taskFor(job) });
  const { unanswered, result } = transcript;
  const tools = toolsFor(() => draft).filter(({ isReadOnly }) => !isReadOnly);
  for (const { name, input } of unanswered.values()) tools.find((tool) => tool.name === name)?.call(input);
  const failure = failureOf(transcript);
  if (!failure) markDone(draft, job);
  const endsRun = failure !== undefined && result?.subtype !== 'error_max_turns';
  return { costUsd: result?.total_cost_usd ?? null, failure, endsRun };
}
