import { RULES } from '../../transforms/index.js';
import { failsCheck } from '../model/finding.js';
import { applyRun } from '../plan/apply.js';
import { saveBaseline, withoutBaseline } from '../plan/baseline.js';
import { isForModel } from '../plan/for-model.js';
import { allFindingsOf, changesOf, type Run } from '../plan/run.js';
import { type Report, reportOf } from '../report/report.js';
import { printable } from '../report/sanitize.js';
import { counted } from '../report/style.js';
import type { NextStep } from '../report/summary.js';
import { renderText, type View } from '../report/text.js';
import { UsageError } from '../support/errors.js';
import { exitCodeOf, type Format, print, printMachine, reportStyle, tell } from './output.js';
import { savePatch } from './patch.js';
import type { Rescan } from './review.js';
import { askWhatToWrite } from './review.js';
import { commandFor, PROGRAM, runFor, type ScanArguments } from './selection.js';
import { isInteractive, onWait } from './terminal.js';

export interface MigrateArguments extends ScanArguments {
  readonly 'dry-run'?: boolean;
  readonly write?: boolean;
  readonly check?: boolean;
  readonly summary?: boolean;
  readonly patch?: string;
  readonly baseline?: string;
  readonly 'update-baseline'?: boolean;
  readonly format: Format;
}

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
  if (args.check && !allFindingsOf(run).some(failsCheck)) return [];
  const open = run.files.flatMap(({ outcome }) => outcome.left);
  const modelCanHelp = run.files.some(({ outcome: { current, open } }) =>
    open.some(({ now }) => isForModel(current, now, run.survey)),
  );
  const hasReview =
    open.some(({ fix }) => fix === 'review') ||
    run.files.some(({ proposals, outcome }) => proposals.length > outcome.edits.length);
  const changes = changesOf(run).length > 0;
  const steps: (NextStep | false)[] = [
    words.length === 0 &&
      modelCanHelp && [commandFor(args, 'finish'), 'your Claude Code rewrites what is left; asks first'],
    changes &&
      !isWritten && [
        commandFor(args, ...words, '--write', ...(args.unsafe ? ['--unsafe'] : [])),
        words.length > 0
          ? 'apply this; only unanswered files are sent again'
          : `apply the ${args.unsafe ? '' : 'safe '}fixes, with no model`,
      ],
    hasReview && [commandFor(args, ...(isWritten ? [] : words)), 'review one by one, in a terminal'],
    changes && isWritten && [`${PROGRAM} undo`, 'take this write back'],
  ];
  return steps.filter((step) => step !== false);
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

/** Shows, reviews, saves or writes a run, as the arguments say. Resolves to the exit code. */
export async function conclude(args: MigrateArguments, planned: Run, additions?: Additions): Promise<number> {
  const mode = modeOf(args);
  let run = withBaseline(args, planned);
  const asks = mode === 'ask' && allFindingsOf(run).length > 0;
  if (asks) {
    const chosen = await askWhatToWrite(run, additions?.rescan ?? (() => runFor(args)), additions?.more());
    if (!chosen) return exitCodeOf(reportOf(run), false);
    run = chosen;
  }
  const isWritten = asks || mode === 'write';
  if (isWritten) run = applyRun(run, onWait).run;
  if (mode === 'patch') savePatch(run, args.patch as string);

  const report = { ...reportOf(run), ...additions?.report };
  const isBrief = args.summary || mode === 'patch' || asks;
  const full: View = isWritten ? 'written' : mode === 'check' ? 'check' : 'diff';
  const view: View = isBrief && !(asks && additions) ? (isWritten ? 'written summary' : 'summary') : full;
  const next = mode === 'patch' ? [] : nextSteps(args, run, isWritten, additions?.words);
  if (args.format === 'text')
    print(renderText(run, { view, next, more: additions?.more(isWritten ? run : undefined) }, reportStyle()));
  else printMachine(args.format, report, RULES);
  return exitCodeOf(report, Boolean(args.check));
}

export async function migrate(args: MigrateArguments): Promise<number> {
  checkArguments(args);
  return conclude(args, await runFor(args));
}
