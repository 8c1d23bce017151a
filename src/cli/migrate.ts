import { RULES } from '../../transforms/index.js';
import type { Outcome } from '../engine/migration.js';
import { isChanged } from '../engine/revision.js';
import { failsCheck, IMPACT_ORDER } from '../model/finding.js';
import type { Plan } from '../plan/plan.js';
import { renderDiff } from '../report/diff.js';
import { renderFindings, renderRemarks, renderSkipped } from '../report/findings.js';
import type { Report } from '../report/report.js';
import { printable } from '../report/sanitize.js';
import { type Style, styleFor } from '../report/style.js';
import { leftIn, renderNext, renderTotals, type Summary, totalsOf } from '../report/summary.js';
import { exitCodeOf, type Format, print, printMachine } from './output.js';
import { commandFor, PROGRAM, planFor, type ScanArguments } from './selection.js';
import { isInteractive } from './terminal.js';

export interface MigrateArguments extends ScanArguments {
  readonly 'dry-run'?: boolean;
  readonly write?: boolean;
  readonly check?: boolean;
  readonly patch?: string;
  readonly format: Format;
}

type Mode = 'check' | 'dry-run' | 'patch' | 'write' | 'ask';

/** The modes that write nothing win over all else. */
function modeOf(args: MigrateArguments): Mode {
  if (args['dry-run']) return 'dry-run';
  if (args.check) return 'check';
  if (args.patch !== undefined) return 'patch';
  if (args.write) return 'write';
  return args.format === 'text' && isInteractive() ? 'ask' : 'dry-run';
}

function summaryOf(
  plan: Plan,
  outcomes: readonly Outcome[],
  isWritten: boolean,
  failures: Report['skipped'] = [],
): Summary {
  const { target, scanned, findings, remarks } = plan;
  const report = {
    target,
    scanned,
    findings,
    remarks,
    changed: outcomes.filter(isChanged).length,
    skipped: [...plan.skipped, ...failures],
    totals: totalsOf(outcomes),
  };
  return { report, outcomes, isWritten };
}

async function write(plan: Plan, outcomes: readonly Outcome[]): Promise<Summary> {
  const { skipped } = (await import('../plan/apply.js')).apply(plan, outcomes);
  const failed = new Set(skipped.map((file) => file.path));
  const actual = await Promise.all(
    plan.files.map((file, index) =>
      failed.has(file.doc.path) ? file.choose([], false) : (outcomes[index] as Outcome),
    ),
  );
  return summaryOf(plan, actual, true, skipped);
}

/** Every fix, safe and review alike; the files with the worst findings first. */
async function diffsOf(plan: Plan, style: Style): Promise<string[]> {
  const previews = await Promise.all(plan.files.map((file) => file.preview()));
  const rankOf = ({ fixed }: Outcome): number =>
    fixed.reduce((rank, found) => Math.min(rank, IMPACT_ORDER[found.impact]), IMPACT_ORDER.stale);
  return previews
    .map((preview) => ({ preview, rank: rankOf(preview) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ preview }) =>
      renderDiff(preview, preview.closing ? [...preview.fixed, preview.closing] : preview.fixed, style),
    );
}

function nextSteps(args: MigrateArguments, { report, outcomes, isWritten }: Summary): [string, string][] {
  const left = outcomes.flatMap((outcome) => outcome.left);
  const steps: [string, string][] = [];
  if (args.check && !report.findings.some(failsCheck)) return steps;
  if (!isWritten && report.changed > 0)
    steps.push([
      commandFor(args, '--write', ...(args.unsafe ? ['--unsafe'] : [])),
      `apply the ${args.unsafe ? '' : 'safe '}fixes`,
    ]);
  if (left.some((found) => found.fix.grade === 'review'))
    steps.push([commandFor(args), 'review fix by fix, in a terminal (or: --write --unsafe)']);
  if (left.some((found) => found.fix.grade === 'manual'))
    steps.push([`${commandFor(args, 'prompt')} | claude`, 'have Claude Code finish the rest']);
  if (isWritten && report.changed > 0) steps.push([`${PROGRAM} undo`, 'take this write back']);
  return steps;
}

function closingSections(args: MigrateArguments, summary: Summary, style: Style): string[] {
  const { skipped, remarks } = summary.report;
  return [
    ...renderSkipped(skipped, style),
    ...renderRemarks(remarks, style),
    renderTotals(summary, style),
    ...renderNext(nextSteps(args, summary), style),
  ];
}

function leftSections({ outcomes, isWritten }: Summary, style: Style): string[] {
  const left = leftIn(outcomes, isWritten);
  return left.length === 0
    ? []
    : [style.bold(isWritten ? 'What is left' : 'What --write leaves'), ...renderFindings(left, style)];
}

async function textOf(mode: Mode, plan: Plan, summary: Summary, style: Style): Promise<string[]> {
  if (mode === 'check') {
    const failing = plan.findings.filter(failsCheck);
    const passes = failing.length === 0 && plan.findings.length > 0 && !plan.skipped.some((file) => file.loaded);
    return passes
      ? ['The check passes. What is left is harmless today; --dry-run lists it.']
      : renderFindings(failing, style);
  }
  const changed = summary.outcomes
    .filter(isChanged)
    .map(({ original }) => `${style.green('changed')} ${printable(original.path)}`);
  const changes = mode === 'dry-run' ? await diffsOf(plan, style) : [summary.isWritten ? changed.join('\n') : ''];
  return [...changes, ...leftSections(summary, style)];
}

export async function migrate(args: MigrateArguments): Promise<number> {
  const mode = modeOf(args);
  const style = styleFor(process.stdout);
  const plan = await planFor(args);
  const planned = plan.files.map((file) => file.outcome);
  let summary = summaryOf(plan, planned, false);

  if (mode === 'write') summary = await write(plan, planned);
  else if (mode === 'patch') (await import('./patch.js')).savePatch(plan, args.patch as string);
  else if (
    mode === 'ask' &&
    (summary.report.changed > 0 || plan.findings.some((finding) => finding.fix !== 'manual'))
  ) {
    const chosen = await (await import('./review.js')).askWhatToWrite(plan, renderTotals(summary, style), async () =>
      print((await diffsOf(plan, style)).filter(Boolean).join('\n\n')),
    );
    if (!chosen) return exitCodeOf(summary.report, false);
    summary = await write(plan, chosen);
  }

  if (args.format === 'text')
    print(
      (await textOf(mode, plan, summary, style)).filter(Boolean).join('\n\n'),
      ...closingSections(args, summary, style),
    );
  else await printMachine(args.format, summary.report, RULES);
  return exitCodeOf(summary.report, Boolean(args.check));
}
