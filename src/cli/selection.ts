import { existsSync } from 'node:fs';
import type { PlanOptions } from '../plan/run.js';
import { shellWord } from '../report/sanitize.js';
import { UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import { installedRelease } from '../workspace/programs.js';
import type { SCAN } from './options.js';
import type { Given } from './parse.js';
import { statusLine } from './terminal.js';

/** The options that say what to look at. */
export type ScanArguments = Given<typeof SCAN> & Pick<PlanOptions, 'unsafe' | 'failuresOnly' | 'findOnly'>;

export const SUBCOMMANDS = [
  'finish',
  'init',
  'doctor',
  'undo',
  'list',
  'explain',
  'mcp',
  'install-plugin',
  'session-start',
  'completion',
  'help',
];

export function resolveTarget(to: string | undefined): string | undefined {
  if (to !== 'installed') return to;
  const release = installedRelease();
  if (!release)
    throw new UsageError('--to installed: `claude --version` gave no release. Name one, as in --to 2.1.240.');
  return release;
}

/** A count appears only once the scan has taken this long. */
const QUIET_MS = 700;

export function runFor<Result>(args: ScanArguments, plan: (options: PlanOptions) => Result): Result {
  const [first = '.'] = args.paths ?? [];
  const meant = existsSync(first) ? '' : didYouMean(first, SUBCOMMANDS);
  if (meant) throw new UsageError(`Cannot read ${first}: it does not exist.${meant}`);
  const progress = statusLine();
  const started = Date.now();
  const onProgress = (files: number): void => {
    if (files % 512 === 0 && Date.now() - started > QUIET_MS) progress.show(`Scanning: ${files} files`);
  };
  try {
    return plan({ ...args, to: resolveTarget(args.to), stripModels: args['strip-models'], onProgress });
  } finally {
    progress.clear();
  }
}

/** A local install is run through npx; a global one, and one that npx fetched for this run, is not found that way. */
export const PROGRAM =
  process.env.npm_command === 'exec' && !import.meta.url.includes('/_npx/') ? 'npx cc-migrate' : 'cc-migrate';

/** The arguments that look at the same files again. `words` are a subcommand and flags. */
export function wordsFor(args: ScanArguments, ...words: string[]): string[] {
  const valued = (['from', 'to', 'only', 'skip'] as const).flatMap((name) =>
    args[name]?.length ? [`--${name}`, String(args[name])] : [],
  );
  const switches = (['user', 'strip-models', 'failing'] as const)
    .filter((name) => args[name])
    .map((name) => `--${name}`);
  const paths = (args.paths ?? []).map((path) =>
    path.startsWith('-') || SUBCOMMANDS.includes(path) ? `./${path}` : path,
  );
  const subcommand = words.slice(0, SUBCOMMANDS.includes(words[0] ?? '') ? 1 : 0);
  const flags = [...words.slice(subcommand.length), ...valued, ...switches];
  return [...subcommand, ...paths, ...flags];
}

export const commandFor = (args: ScanArguments, ...words: string[]): string =>
  [PROGRAM, ...wordsFor(args, ...words).map(shellWord)].join(' ');
