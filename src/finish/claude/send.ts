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

interface Sending extends Limits {
  readonly program: string;
  readonly model?: string;
  readonly plugins: readonly string[];
  readonly signal: AbortSignal;
  /** The words after `node` that start the server. */
  serverFor(job: Job): string[];
  onStep(job: Job, steps: number): void;
  onEnd(job: Job, costUsd: number | null, failure?: string): void;
}

/** The server needs these to find the same files, draft and language. It gets no credential. */
const FOR_SERVER = /^(?:PATH|HOME|USERPROFILE|LOCALAPPDATA|XDG_\w+|CLAUDE_CONFIG_DIR|LANG|LC_\w+)$/i;

function argumentsFor(job: Job, sending: Sending, budgetUsd: number): string[] {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => FOR_SERVER.test(name)));
  return [
    ...isolatingArguments({ command: process.execPath, args: sending.serverFor(job), env }, sending.plugins),
    ...['--system-prompt', SYSTEM_PROMPT, '--max-turns', String(sending.turns)],
    ...['--max-budget-usd', String(Number(budgetUsd.toPrecision(6)))],
    ...(sending.model ? ['--model', sending.model] : []),
  ];
}

/** Runs a model on each job in turn. A failure ends the run, as it would repeat, or hide a cost. */
export async function sendJobs(draft: OpenDraft, jobs: readonly Job[], sending: Sending): Promise<void> {
  const tools = toolsFor(() => draft).filter(({ isReadOnly }) => !isReadOnly);
  let left = sending.budgetUsd;
  for (const job of jobs) {
    if (sending.signal.aborted) return;
    if (left <= 0) return sending.onEnd(job, 0, OVER_BUDGET);
    const transcript = await callClaude({
      ...sending,
      args: argumentsFor(job, sending, left),
      prompt: taskFor(job),
      onStep: ({ steps }) => sending.onStep(job, steps),
    });
    for (const { name, input } of transcript.unanswered.values()) tools.find((tool) => tool.name === name)?.call(input);
    const failure = failureOf(transcript);
    const cost = transcript.result?.total_cost_usd as number | undefined;
    left -= cost ?? 0;
    if (!failure) markDone(draft, job);
    sending.onEnd(job, cost ?? null, failure);
    if (failure && transcript.result?.subtype !== 'error_max_turns') return;
  }
}
