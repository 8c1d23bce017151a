import { RULES } from '../../transforms/index.js';
import { failsCheck } from '../model/finding.js';
import { applyRun } from '../plan/apply.js';
import { saveBaseline, withoutBaseline } from '../plan/baseline.js';
import { combined, namedFilesOf, planEach } from '../plan/checkouts.js';
import type { Accepts } from '../plan/outcome.js';
import type { Run } from '../plan/run.js';
import { renderMarkdown } from '../report/markdown.js';
import { type Report, reportOf } from '../report/report.js';
import { printable } from '../report/sanitize.js';
import { counted } from '../report/style.js';
import type { NextStep } from '../report/summary.js';
import { renderText } from '../report/text.js';
import { UsageError } from '../support/errors.js';
import { elsewhere, nextSteps } from './next.js';
import type { MIGRATE } from './options.js';
import { exitCodeOf, print, printMachine, reportStyle, tell } from './output.js';
import type { Parsed } from './parse.js';
import { savePatch } from './patch.js';
import { askWhatToWrite } from './review.js';
import { runFor } from './selection.js';
import { isInteractive, onWait } from './terminal.js';

export type MigrateArguments = Parsed<typeof MIGRATE>;

export type Mode = 'check' | 'dry-run' | 'patch' | 'write' | 'ask';

/** The modes that write nothing win over all else. */
export function modeOf(args: MigrateArguments): Mode {
  if (args['dry-run']) return 'dry-run';
  if (args.check || args['update-baseline']) return 'check';
  if (args.patch !== undefined) return 'patch';
  if (args.write) return 'write';
  return args.format === 'text' && !args.summary && isInteractive() ? 'ask' : 'dry-run';
}

/** What `finish` adds to the main command. */
export interface Additions {
  /** Sections for the text report. */
  readonly more: readonly string[];
  readonly next: readonly NextStep[];
  readonly report: Partial<Report>;
}

const failsFor = ({ strict }: MigrateArguments): Accepts => (strict ? () => true : failsCheck);

function withBaseline(args: MigrateArguments, run: Run): Run {
  const baseline = args.baseline ?? run.survey.baseline;
  const updates = args['update-baseline'];
  if (baseline === undefined || !(args.check || updates) || (updates && args['dry-run'])) return run;
  if (updates)
    tell(`Recorded ${counted(saveBaseline(run, baseline, failsFor(args)), 'finding')} in ${printable(baseline)}.`);
  return withoutBaseline(run, baseline);
}

export function withBaselines(args: MigrateArguments, run: Run): Run {
  const parts = run.parts ?? [run];
  if (args['update-baseline'] && args.baseline === undefined && !parts.some(({ survey }) => survey.baseline))
    throw new UsageError('--update-baseline needs --baseline FILE, or "baseline" in .cc-migrate.json.');
  return combined(parts.map((part) => withBaseline(args, part)));
}

export function checkArguments(args: MigrateArguments): void {
  if (args.strict && !args.check && !args['update-baseline']) throw new UsageError('--strict needs --check.');
}

/** The text of a check is about what fails. */
const isFailingOnly = (args: MigrateArguments): boolean =>
  args.failing ?? (modeOf(args) === 'check' && args.format === 'text' && !args.strict);

function textOf(args: MigrateArguments, mode: Mode, run: Run, additions?: Additions): string[] {
  const isWritten = mode === 'write' || mode === 'ask';
  if (args.format === 'markdown') return renderMarkdown(run, isWritten);
  const isBrief = args.summary || mode === 'patch' || (mode === 'ask' && !additions);
  const steps =
    run.files.length > 0 ? (additions?.next ?? nextSteps(args, run, isWritten)) : elsewhere(args, isFailingOnly(args));
  const view = { isWritten, isBrief, isCheck: mode === 'check', isFailingOnly: isFailingOnly(args) };
  return renderText(run, { ...view, next: mode === 'patch' ? [] : steps, more: additions?.more }, reportStyle());
}

export function show(args: MigrateArguments, mode: Mode, run: Run, additions?: Additions): number {
  const report = { ...reportOf(run), ...additions?.report };
  if (args.format === 'text' || args.format === 'markdown') print(textOf(args, mode, run, additions));
  else printMachine(args.format, report, RULES);
  return exitCodeOf(report, Boolean(args.check), failsFor(args));
}

/** Shows, reviews, saves or writes the fixes. `finish` is the command that the menu offers. */
export async function migrate(args: MigrateArguments, finish: () => Promise<number>): Promise<number> {
  checkArguments(args);
  const mode = modeOf(args);
  // Only these two formats tell, in a check, what a write would change.
  const findOnly = mode === 'check' && args.format !== 'json' && args.format !== 'markdown';
  const failing = isFailingOnly(args);
  const failuresOnly = findOnly && failing && args.format === 'text';
  const plan = (): Run => runFor({ ...args, findOnly, failing, failuresOnly }, planEach);
  const run = withBaselines(args, plan());
  if (mode === 'patch') savePatch(run, args.patch as string);
  if (mode === 'write') return show(args, mode, applyRun(run, onWait).run);
  if (mode !== 'ask') return show(args, mode, run);
  if (namedFilesOf(run).length === 0) return show({ ...args, summary: true }, 'dry-run', run);
  const chosen = await askWhatToWrite(run, plan);
  if (chosen === 'finish') return finish();
  return chosen ? show(args, mode, applyRun(chosen, onWait).run) : exitCodeOf(reportOf(run), false);
}
