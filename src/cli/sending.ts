import type { Destination } from '../finish/claude/provider.js';
import type { Limits } from '../finish/claude/send.js';
import type { Job } from '../finish/jobs.js';
import { printable, sanitized } from '../report/sanitize.js';
import { counted, type Style, wrapped } from '../report/style.js';

export const nameOf = ({ workflows }: Job): string => printable(workflows.map(({ name }) => name).join(', '));

const range = (low: number, high: number): string =>
  [low, high].map((amount) => Number(Math.ceil(amount).toPrecision(2)).toLocaleString('en')).join(' to ');

/** A model reads the brief, and between a part of the files and all of them twice. A token is about 3.5 characters. */
function estimateFor(jobs: readonly Job[]): string {
  const files = jobs.reduce((sum, { characters }) => sum + characters, 0) / 3.5;
  const low = 4000 * jobs.length + files / 5;
  const high = 15_000 * jobs.length + files * 2;
  return `${range(low, high)} tokens, which each turn reads again from the cache, and ${range(low / 8000, high / 4000)} minutes`;
}

/** What would be sent, to whom, and within which limits. The long list comes first, so that the rest stays in view. */
export function renderConsent(
  jobs: readonly Job[],
  paths: readonly string[],
  { provider, model, budgetUsd, turns }: Destination & Limits,
  style: Style,
): string[] {
  const block = (title: string, lines: readonly string[]): string =>
    [style.bold(title), ...lines.map((line) => wrapped(line, '  ', style))].join('\n');
  return [
    block(`The model may see ${counted(paths.length, 'file')}, with secrets hidden:`, [
      paths.map(printable).join(', '),
    ]),
    block(
      'It will mend these workflows, in a draft:',
      jobs.map((job) => `${nameOf(job)} (${job.failing} failing, ${counted(job.files.length, 'file')})`),
    ),
    block('Through your own `claude`:', [
      sanitized(`Provider: ${provider}. Model: ${model}.`),
      `Roughly ${estimateFor(jobs)}.`,
      `It stops at $${budgetUsd} in all, at API prices, and after ${turns} turns for each line above.`,
    ]),
  ];
}

/** A subscriber is not billed this. */
export const renderCost = (usd: number | null): string =>
  usd === null ? 'unknown' : `about $${usd.toFixed(2)} at API prices`;
