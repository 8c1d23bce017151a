import { RULES } from '../../transforms/index.js';
import { failsCheck } from '../model/finding.js';
import { applyRun } from '../plan/apply.js';
import { saveBaseline, withoutBaseline } from '../plan/baseline.js';
import { isForModel } from '../plan/for-model.js';
import { allFindingsOf, changesOf, isWhole, type Run } from '../plan/run.js';
import { type Report, reportOf } from '../report/report.js';
import { printable } from '../report/sanitize.js';
import { counted } from '../report/style.js';
import type { NextStep } from '../report/summary.js';
import { renderText } from '../report/text.js';
import { UsageError } from '../support/errors.js';
import type { MIGRATE } from './options.js';
import { exitCodeOf, print, printMachine, reportStyle, tell } from './output.js';
import type { Parsed } from './parse.js';
import { savePatch } from './patch.js';
import { askWhatToWrite, type Rescan } from './review.js';
import { commandFor, PROGRAM, runFor } from './selection.js';
import { isInteractive, onWait } from './terminal.js';

export type MigrateArguments = Parsed<typeof MIGRATE>;

type Mode = 'check' | 'dry-run' | 'patch' | 'write' | 'ask';

/** The modes that write nothing win over all else. */
function modeOf(args: MigrateArguments): Mode {
  if (args['dry-run']) return 'dry-run';
  if (args.check || args['update-baseline']) return 'check';
  if (args.patch !== undefined) return 'patch';
  if (args.write) return 'write';
  return args.format === 'text' && !args.summary && isInteractive() ? 'ask' : 'dry-run';
}

/** What `finish` adds to the main command. */
export interface Additions {
  /** Sections for the text report. `written` is the run whose result is in the files by now. */
  more(written?: Run): string[];
  /** The subcommand and its own options, to run it again. */
  readonly words: readonly string[];
  readonly report: Partial<Report>;
  readonly rescan: Rescan;
}

function nextSteps(args: MigrateArguments, run: Run, isWritten: boolean, words: readonly string[] = []): NextStep[] {
  const modelCanHelp = run.files.some(({ outcome: { current, open } }) =>
    open.some(({ now }) => isForModel(current, now, run.survey)),
  );
  const hasReview = run.files.some((file) => !isWhole(file));
  const changes = changesOf(run).length > 0;
  const steps: NextStep[] = [];
  if (words.length === 0 && modelCanHelp)
    steps.push([commandFor(args, 'finish'), 'your Claude Code rewrites what is left; asks first']);
  if (changes && !isWritten) {
    const command = commandFor(args, ...words, '--write', ...(args.unsafe ? ['--unsafe'] : []));
    steps.push([
      command,
      words.length > 0 ? 'apply this; only unanswered files are sent again' : 'apply the fixes, with no model',
    ]);
  }
  if (hasReview) steps.push([commandFor(args, ...(isWritten ? [] : words)), 'review one by one, in a terminal']);
  if (changes && isWritten) steps.push([`${PROGRAM} undo`, 'take this write back']);
  return steps;
}

function withBaseline(args: MigrateArguments, run: Run): Run {
  const { baseline } = args;
  if (baseline === undefined || !(args.check || args['update-baseline'])) return run;
  if (args['update-baseline'] && !args['dry-run'])
    tell(`Recorded ${counted(saveBaseline(run, baseline), 'finding')} in ${printable(baseline)}.`);
  return args['update-baseline'] && args['dry-run'] ? run : withoutBaseline(run, baseline);
}

export function checkArguments(args: MigrateArguments): void {
  if (args['update-baseline'] && args.baseline === undefined)
    throw new UsageError('--update-baseline needs --baseline FILE.');
}

function show(args: MigrateArguments, mode: Mode, run: Run, additions?: Additions): number {
  const report = { ...reportOf(run), ...additions?.report };
  if (args.format === 'text') {
    const isWritten = mode === 'write' || mode === 'ask';
    const isBrief = args.summary || mode === 'patch' || (mode === 'ask' && !additions);
    const passes = args.check && !report.findings.some(failsCheck);
    const next = mode === 'patch' || passes ? [] : nextSteps(args, run, isWritten, additions?.words);
    const more = additions?.more(isWritten ? run : undefined);
    print(renderText(run, { isWritten, isCheck: mode === 'check', isBrief, next, more }, reportStyle()));
  } else printMachine(args.format, report, RULES);
  return exitCodeOf(report, Boolean(args.check));
}

/** Shows, reviews, saves or writes a run, as the arguments say. Resolves to the exit code. */
export async function conclude(args: MigrateArguments, planned: Run, additions?: Additions): Promise<number> {
  const mode = modeOf(args);
  const run = withBaseline(args, planned);
  if (mode === 'patch') savePatch(run, args.patch as string);
  if (mode === 'write') return show(args, mode, applyRun(run, onWait).run, additions);
  if (mode !== 'ask') return show(args, mode, run, additions);
  if (allFindingsOf(run).length === 0) return show(args, 'dry-run', run, additions);
  const chosen = await askWhatToWrite(run, additions?.rescan ?? (() => runFor(args)), additions?.more());
  return chosen ? show(args, mode, applyRun(chosen, onWait).run, additions) : exitCodeOf(reportOf(run), false);
}

export async function migrate(args: MigrateArguments): Promise<number> {
  checkArguments(args);
  return conclude(args, await runFor(args));
}
