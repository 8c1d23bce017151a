import { resolve } from 'node:path';
import { type Destination, destinationOf } from '../finish/claude/provider.js';
import type { Limits, Terms } from '../finish/claude/send.js';
import type { OpenDraft } from '../finish/draft.js';
import type { Job } from '../finish/jobs.js';
import { printable, sanitized } from '../report/sanitize.js';
import { counted, titled } from '../report/style.js';
import { UsageError } from '../support/errors.js';
import { layersAt } from '../workspace/layers.js';
import { requireClaude } from '../workspace/programs.js';
import { refuseStateIn } from '../write/state.js';
import { errorTerminal, questionStyle, tell } from './output.js';
import { confirm } from './terminal.js';

export const nameOf = ({ workflows }: Job): string =>
  printable([...new Set(workflows.map(({ name }) => name))].join(', '));

const range = (low: number, high: number): string =>
  [low, high].map((amount) => Number(Math.ceil(amount).toPrecision(2)).toLocaleString('en')).join(' to ');

/** A model reads the brief, and between a part of the files and all of them twice. A token is about 3.5 characters. */
function estimateFor(jobs: readonly Job[]): string {
  const files = jobs.reduce((sum, { characters }) => sum + characters, 0) / 3.5;
  const low = 4000 * jobs.length + files / 5;
  const high = 15_000 * jobs.length + files * 2;
  return `${range(low, high)} tokens, which each turn reads again from the cache, and ${range(low / 8000, high / 4000)} minutes`;
}

/** A session may start at the top, or in the folder of any workflow's own `.claude`. All must use the same provider. */
function destinationFor({ survey }: OpenDraft, jobs: readonly Job[], model?: string): Destination {
  const { cwd, folder, root } = survey;
  const paths = jobs.flatMap(({ files }) => files).map((path) => resolve(cwd, path));
  const homes = paths.flatMap((path) => /^.*?(?=[\\/]\.claude[\\/])/.exec(path)?.[0] ?? []);
  const starts = [...new Set([folder, root, ...homes])];
  return starts.map((start) => destinationOf(layersAt(cwd, start), model))[0] as Destination;
}

/** Says what would be sent, to whom, and within which limits. Resolves to nothing after a no. */
export async function askToSend(
  { yes, model }: { yes?: boolean; model?: string },
  draft: OpenDraft,
  jobs: readonly Job[],
  limits: Limits,
): Promise<Terms | undefined> {
  const destination = destinationFor(draft, jobs, model);
  refuseStateIn(draft.survey.root);
  const style = questionStyle();
  const paths = draft.visible.map(({ path }) => printable(path)).sort();
  const workflows = jobs.map((job) => `${nameOf(job)} (${job.failing} failing, ${counted(job.files.length, 'file')})`);
  const call = [
    sanitized(`Provider: ${destination.provider}. Model: ${destination.model}.`),
    `Roughly ${estimateFor(jobs)}.`,
    `It stops at $${limits.budgetUsd} in all, at API prices, and after ${limits.turns} turns for each line above.`,
  ];
  // The long list comes first, so that the rest stays in view.
  tell([
    titled(`The model may see ${counted(paths.length, 'file')}, with secrets hidden:`, [paths.join(', ')], style),
    titled('It will mend these workflows, in a draft:', workflows, style),
    titled('Through your own `claude`:', call, style),
  ]);
  if (!yes && !(process.stdin.isTTY && errorTerminal()))
    throw new UsageError('Nothing was sent, as there is no terminal to ask in. Add --yes to send it.');
  const terms = { ...limits, plugins: destination.plugins, program: requireClaude() };
  return yes || (await confirm('Send?')) ? terms : undefined;
}
