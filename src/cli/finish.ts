import { fileURLToPath } from 'node:url';
import { type Limits, sendJob, type Terms } from '../finish/claude/send.js';
import type { OpenDraft } from '../finish/draft.js';
import { type Job, jobsOf } from '../finish/jobs.js';
import { sanitized } from '../report/sanitize.js';
import { UsageError } from '../support/errors.js';
import type { Skipped } from '../workspace/documents.js';
import { workingFolder } from '../workspace/locations.js';
import { askToSend, nameOf } from './consent.js';
import { concludeDraft, draftFor, type SendOutcome } from './draft.js';
import { checkArguments, type MigrateArguments } from './migrate.js';
import type { FINISH } from './options.js';
import { tell } from './output.js';
import type { Given } from './parse.js';
import { resolveTarget, wordsFor } from './selection.js';
import { statusLine } from './terminal.js';

type FinishArguments = MigrateArguments & Given<typeof FINISH>;

const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

function limitsIn(args: FinishArguments): Limits {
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

/** A subscriber is not billed this. */
const renderCost = (usd: number | null): string =>
  usd === null ? 'unknown' : `about $${usd.toFixed(2)} at API prices`;

async function sendEach(args: FinishArguments, draft: OpenDraft, jobs: Job[], terms: Terms): Promise<SendOutcome> {
  const program = fileURLToPath(new URL('cli.js', import.meta.url));
  const server = [program, ...wordsFor({ ...args, to: resolveTarget(args.to) }, 'mcp', '--cwd', workingFolder())];
  const progress = statusLine();
  const unfinished: Skipped[] = [];
  let spent = 0;
  let isCostKnown = true;
  await stoppable(async (signal) => {
    for (const [index, job] of jobs.entries()) {
      const label = `[${index + 1}/${jobs.length}] ${nameOf(job)}`;
      const onStep = (steps: number): void => progress.show(`${label.slice(0, 28)}: step ${steps}`);
      const call = { ...terms, budgetUsd: terms.budgetUsd - spent, model: args.model, server, signal, onStep };
      const { costUsd, failure, endsRun } = await sendJob(draft, job, call);
      progress.clear();
      spent += costUsd ?? 0;
      isCostKnown &&= costUsd !== null;
      const reason = failure && `not finished: ${sanitized(failure)}`;
      if (reason) unfinished.push({ path: job.files[0] as string, reason, loaded: true });
      tell(`${label}: ${reason ?? 'done'} (cost: ${renderCost(costUsd)}).`);
      if (endsRun || signal.aborted) return;
    }
  });
  const costUsd = isCostKnown ? spent : null;
  const kept = unfinished.length > 0 ? ' The draft is kept: run this again to go on.' : '';
  return { costUsd, unfinished, summary: `Cost: ${renderCost(costUsd)}.${kept}` };
}

export async function finish(args: FinishArguments): Promise<number> {
  checkArguments(args);
  const limits = limitsIn(args);
  const draft = draftFor(args);
  const jobs = args.send === false ? [] : jobsOf(draft).filter(({ isDone }) => !isDone);
  if (jobs.length === 0) {
    const summary = args.send === false ? '' : 'No failing workflow waits for a model, so nothing was sent.';
    return concludeDraft(args, draft, { costUsd: 0, unfinished: [], summary });
  }
  const terms = await askToSend(args, draft, jobs, limits);
  if (terms) return concludeDraft(args, draft, await sendEach(args, draft, jobs, terms));
  tell('Nothing was sent.');
  return 0;
}
