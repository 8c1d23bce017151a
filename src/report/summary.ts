import type { Outcome } from '../engine/migration.js';
import { isChanged, revisedOffset } from '../engine/revision.js';
import { type Finding, toFinding } from '../model/finding.js';
import { groupedBy } from '../support/grouped.js';
import type { Report, Totals } from './report.js';
import { counted, type Style, wrapped } from './style.js';

export function totalsOf(outcomes: readonly Outcome[]): Totals {
  const sum = (count: (outcome: Outcome) => number): number =>
    outcomes.reduce((total, outcome) => total + count(outcome), 0);
  const mitigated = sum((outcome) => outcome.mitigated.length);
  return {
    fixed: sum((outcome) => outcome.fixed.length),
    mitigated,
    left: sum((outcome) => outcome.left.length) - mitigated,
  };
}

/** The open findings, at their lines in the files as they are now. */
export const leftIn = (outcomes: readonly Outcome[], isWritten: boolean): Finding[] =>
  outcomes.flatMap((outcome) =>
    outcome.left.map((found) =>
      isWritten
        ? toFinding(outcome.current, {
            ...found,
            start: revisedOffset(outcome, found.start),
            end: revisedOffset(outcome, found.end),
          })
        : toFinding(outcome.original, found),
    ),
  );

export interface Summary {
  readonly report: Report;
  readonly outcomes: readonly Outcome[];
  readonly isWritten: boolean;
}

export function renderTotals({ report, outcomes, isWritten }: Summary, style: Style): string {
  const scanned = `${counted(report.scanned, 'file')} scanned for Claude Code ${report.target}`;
  const { fixed, mitigated, left } = totalsOf(outcomes);
  if (report.findings.length === 0)
    return `${scanned}: ${report.skipped.length > 0 ? `nothing to migrate in those checked, ${report.skipped.length} skipped` : 'nothing to migrate'}.`;

  const rules = groupedBy(
    outcomes.flatMap((outcome) => outcome.fixed),
    (found) => found.rule,
  ).sort((a, b) => b.length - a.length);
  const open = outcomes.flatMap((outcome) => outcome.left);
  const countOf = (matches: (found: (typeof open)[number]) => boolean, label: string): string[] => {
    const count = open.filter(matches).length;
    return count > 0 ? [`${count} ${label}`] : [];
  };
  const openKinds = [
    ...countOf((found) => found.impact === 'silent', 'silent'),
    ...countOf((found) => found.impact === 'error', 'failing'),
    ...countOf((found) => found.fix.grade === 'review', 'with a fix to review'),
  ];
  const changed = counted(outcomes.filter(isChanged).length, 'file');
  return [
    style.bold(`${scanned}; ${changed} ${isWritten ? 'changed' : 'would change'}.`),
    `  ${style.green(`${fixed} ${isWritten ? 'fixed' : 'to be fixed'}`)}, ${mitigated} mitigated by a note, ${(left > 0 ? style.yellow : String)(`${left} left for you`)}`,
    ...(fixed > 0
      ? [style.dim(wrapped(`Fixes: ${rules.map((hits) => `${hits[0].rule} ${hits.length}`).join(', ')}`, '  ', style))]
      : []),
    ...(openKinds.length > 0
      ? [style.dim(wrapped(`Of the ${open.length} still open: ${openKinds.join(', ')}`, '  ', style))]
      : []),
  ].join('\n');
}

export function renderNext(steps: readonly (readonly [command: string, purpose: string])[], style: Style): string[] {
  const width = Math.max(0, ...steps.map(([command]) => command.length));
  const fits = steps.every(([, purpose]) => width + purpose.length + 6 < style.width);
  const lines = steps.map(([command, purpose]) =>
    fits ? `  ${style.bold(command.padEnd(width))}  # ${purpose}` : `  # ${purpose}\n  ${style.bold(command)}`,
  );
  return steps.length === 0 ? [] : [['Next:', ...lines].join('\n')];
}
