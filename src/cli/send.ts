import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { destinationOf } from '../finish/claude/provider.js';
import { type Limits, sendJobs } from '../finish/claude/send.js';
import type { OpenDraft } from '../finish/draft.js';
import type { Job } from '../finish/jobs.js';
import { sanitized } from '../report/sanitize.js';
import { UsageError } from '../support/errors.js';
import type { Skipped } from '../workspace/documents.js';
import { layersAt } from '../workspace/layers.js';
import { requireClaude } from '../workspace/programs.js';
import { refuseStateIn } from '../write/state.js';
import type { DraftExtras } from './draft.js';
import { mcpArguments } from './mcp.js';
import type { FINISH } from './options.js';
import { errorTerminal, questionStyle, tell } from './output.js';
import type { Given } from './parse.js';
import { nameOf, renderConsent, renderCost } from './sending.js';
import { confirm, statusLine } from './terminal.js';

export type SendArguments = Given<typeof FINISH>;

const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

export function limitsIn(args: SendArguments): Limits {
  function amountOf(name: 'max-budget-usd' | 'max-turns' | 'timeout', standard: number): number {
    const amount = Number(args[name] ?? standard);
    if (amount > 0 && amount <= 1e6) return amount;
    throw new UsageError(`--${name} takes a number above 0, up to a million.`);
  }
  return {
    budgetUsd: amountOf('max-budget-usd', 10),
    turns: Math.ceil(amountOf('max-turns', 80)),
    seconds: amountOf('timeout', 1800),
  };
}

/** After a signal, `work` may still store what was paid for. Then the process ends, so that nothing is written. */
async function stoppable(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const stop = (name: keyof typeof SIGNALS): void => controller.abort(SIGNALS[name]);
  for (const name of Object.keys(SIGNALS)) process.on(name, stop);
  await work(controller.signal);
  // A signal that came during the last synchronous step is delivered only after a whole turn of the event loop.
  await new Promise((done) => setImmediate(() => setImmediate(done)));
  for (const name of Object.keys(SIGNALS)) process.off(name, stop);
  if (!controller.signal.aborted) return;
  tell('Stopped, and nothing was written. The draft is kept: run this again to go on.');
  process.exit(controller.signal.reason);
}

async function consents({ yes }: SendArguments): Promise<boolean> {
  if (yes) return true;
  if (process.stdin.isTTY && errorTerminal()) return confirm('Send?');
  throw new UsageError('Nothing was sent, as there is no terminal to ask in. Add --yes to send it.');
}

/** Asks, and then has the user's Claude Code work on the draft. Resolves to nothing after a no. */
export async function send(
  args: SendArguments,
  draft: OpenDraft,
  jobs: readonly Job[],
  limits: Limits,
): Promise<DraftExtras | undefined> {
  const { cwd, folder, root } = draft.survey;
  const destination = destinationOf(layersAt(cwd, folder), args.model);
  // A session may start at the top, or in the folder of any workflow's own `.claude`.
  const homes = jobs.flatMap(({ files }) => files.map((path) => resolve(cwd, path).split(/[\\/]\.claude[\\/]/)));
  for (const start of new Set([root, ...homes.flatMap(([home, rest]) => (rest ? [home as string] : []))]))
    destinationOf(layersAt(cwd, start));
  const terms = { ...destination, ...limits };
  refuseStateIn(root);
  tell(renderConsent(jobs, draft.visible.map(({ path }) => path).sort(), terms, questionStyle()));
  if (!(await consents(args))) return undefined;

  const skipped: Skipped[] = [];
  let total: number | null = 0;
  const progress = statusLine();
  const label = (job: Job): string => `[${jobs.indexOf(job) + 1}/${jobs.length}] ${nameOf(job)}`;
  const sending = {
    ...terms,
    program: requireClaude(),
    model: args.model,
    serverFor: (job: Job) => [fileURLToPath(new URL('cli.js', import.meta.url)), ...mcpArguments(args, job)],
    onStep: (job: Job, steps: number) => progress.show(`${label(job).slice(0, 28)}: step ${steps}`),
    onEnd(job: Job, costUsd: number | null, cause?: string) {
      progress.clear();
      total = costUsd === null ? null : (total ?? 0) + costUsd;
      const reason = cause && `not finished: ${sanitized(cause)}`;
      if (reason) skipped.push({ path: job.files[0] as string, reason, loaded: true });
      tell(`${label(job)}: ${reason ?? 'done'} (cost: ${renderCost(costUsd)}).`);
    },
  };
  await stoppable((signal) => sendJobs(draft, jobs, { ...sending, signal }));
  const stop = skipped.slice(-1).map(({ reason }) => `The draft is kept, but ${reason}.`);
  return { more: [`Cost: ${renderCost(total)}.`, ...stop], skipped, details: { costUsd: total } };
}
