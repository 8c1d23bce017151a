import { openClaude } from '../finish/claude.js';
import { answerIn, offerTasks } from '../finish/exchange.js';
import { type Answerer, asWritten, type Finished, finishRun } from '../finish/finish.js';
import { openStore, storedAnswer } from '../finish/store.js';
import type { Run } from '../plan/run.js';
import { renderConsent, renderFinished, renderProgress, type Source, tokensIn } from '../report/finish.js';
import { UsageError } from '../support/errors.js';
import { refuseStateIn } from '../write/state.js';
import { checkArguments, conclude, type MigrateArguments } from './migrate.js';
import { errorTerminal, questionStyle, reportStyle, tell } from './output.js';
import { runFor } from './selection.js';
import { confirm, statusLine } from './terminal.js';

export interface FinishArguments extends MigrateArguments {
  readonly yes?: boolean;
  readonly model?: string;
  readonly 'max-budget-usd'?: string;
  readonly timeout?: string;
  readonly exchange?: string;
}

const DEFAULT_SECONDS = 600;
const MAX_SECONDS = 86_400;
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

function amountOf(args: FinishArguments, name: 'max-budget-usd' | 'timeout'): number | undefined {
  const amount = args[name] === undefined ? undefined : Number(args[name]);
  if (amount === undefined || (amount > 0 && Number.isFinite(amount))) return amount;
  throw new UsageError(`--${name} takes a number above 0.`);
}

/** Each answer is stored as it arrives, so that no failure or Ctrl-C loses it. */
async function askClaude(
  args: FinishArguments,
  run: Run,
  stored: Answerer,
  tasks: number,
): Promise<[Finished, Source]> {
  refuseStateIn(run.survey.root);
  const store = openStore(args.model);
  const claude = openClaude({
    model: args.model,
    budgetUsd: amountOf(args, 'max-budget-usd'),
    seconds: Math.min(MAX_SECONDS, amountOf(args, 'timeout') ?? DEFAULT_SECONDS),
  });
  const progress = statusLine();
  const stop = (signal: keyof typeof SIGNALS): void => {
    claude.close();
    tell('\nStopped, and nothing was written. The answers so far are kept: run it again to go on.');
    process.exit(SIGNALS[signal]);
  };
  for (const signal of Object.keys(SIGNALS)) process.on(signal, stop);
  const answerer: Answerer = async (task) => {
    const known = stored(task);
    if (known) return known;
    const answer = await claude.answer(task);
    store(task, answer);
    return answer;
  };
  const show = (done: number): void => progress.show(renderProgress(done, tasks, claude.spent()));
  try {
    show(0);
    return [await finishRun(run, answerer, show), { costUsd: claude.spent() }];
  } finally {
    progress.clear();
    claude.close();
    for (const signal of Object.keys(SIGNALS)) process.off(signal, stop);
  }
}

export async function finish(args: FinishArguments): Promise<number> {
  checkArguments(args);
  const [{ exchange, model }, budget] = [args, amountOf(args, 'max-budget-usd'), amountOf(args, 'timeout')];
  const known: Answerer = (task) => (exchange === undefined ? storedAnswer(task, model) : answerIn(exchange, task));
  const run = await runFor(args);
  let [finished, source]: [Finished, Source] = [await finishRun(run, known), { exchange }];
  if (exchange !== undefined) offerTasks(exchange, finished.unanswered, run.survey.root);
  else if (finished.unanswered.length > 0) {
    tell(renderConsent(finished.unanswered, model, budget, questionStyle()));
    if (!args.yes && !(process.stdin.isTTY && errorTerminal()))
      throw new UsageError('Nothing was sent, as there is no terminal to ask in. Add --yes to send it.');
    if (!args.yes && !(await confirm('Send?'))) {
      tell('Nothing was sent.');
      return 0;
    }
    [finished, source] = await askClaude(args, run, known, finished.tasks);
  }
  const { edits, replies, tasks, unanswered } = finished;
  const waiting = unanswered.map(({ id, path }) => ({ id, path }));

  return conclude(args, finished.run, {
    words: ['finish', ...(exchange === undefined ? [] : ['--exchange', exchange])],
    report: {
      edits,
      replies,
      details: { finish: { tasks, waiting, waitingTokens: tokensIn(unanswered), costUsd: source.costUsd ?? 0 } },
    },
    more: (written) =>
      renderFinished(written ? asWritten(finished, written) : finished, source, Boolean(args.summary), reportStyle()),
    rescan: async () => (await finishRun(await runFor(args), known)).run,
  });
}
