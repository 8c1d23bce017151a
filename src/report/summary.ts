import { type Finding, failsCheck, isSerious } from '../model/finding.js';
import { findingsOf } from '../plan/outcome.js';
import { allFindingsOf, changesOf, type Run, totalsOf } from '../plan/run.js';
import { groupedBy } from '../support/grouped.js';
import { widthOf } from '../support/width.js';
import type { Skipped } from '../workspace/documents.js';
import { rankOf } from './file.js';
import { printable, sanitized } from './sanitize.js';
import { counted, padded, type Style, wrapped } from './style.js';

const countsBy = <Key extends 'impact' | 'fix'>(
  findings: readonly Finding[],
  key: Key,
  values: Finding[Key][],
): string =>
  values.map((value) => `${findings.filter((finding) => finding[key] === value).length} ${value}`).join(', ');

/** The one set of counts that every command prints. Each line adds up to the first number. */
export function renderTotals(run: Run, isWritten: boolean, style: Style): string {
  const { scanned, context } = run.survey;
  const findings = allFindingsOf(run);
  const known = run.known ? `the baseline holds ${counted(run.known, 'older finding')}` : '';
  if (findings.length === 0) {
    const nothing = known ? `nothing new, and ${known}` : 'nothing to migrate';
    const result = run.skipped.length > 0 ? `${nothing} in those checked, ${run.skipped.length} skipped` : nothing;
    return `${counted(scanned, 'file')} scanned for Claude Code ${context.target}: ${result}.`;
  }
  const { fixed, left } = totalsOf(run);
  const files = run.files.filter(({ outcome }) => findingsOf(outcome).length > 0).length;
  const result = [
    style.green(`${fixed} fixed in ${counted(changesOf(run).length, 'file')}`),
    (left > 0 ? style.yellow : String)(`${left} left`),
  ];
  return [
    style.bold(
      `${counted(findings.length, 'finding')} in ${files} of ${counted(scanned, 'file')}, for Claude Code ${context.target}`,
    ),
    `  Impact:       ${countsBy(findings, 'impact', ['silent', 'error', 'stale'])}`,
    `  Rule's fix:   ${countsBy(findings, 'fix', ['safe', 'review', 'manual'])}`,
    `  ${isWritten ? 'Written:     ' : 'With --write:'} ${result.join(', ')}`,
    ...(known ? [`  Not counted:  ${known}`] : []),
  ].join('\n');
}

/** A titled list of at most `most` lines. */
export function shortList(title: string, lines: readonly string[], most: number, style: Style): string[] {
  const more = lines.length > most ? [style.dim(`  and ${lines.length - most} more`)] : [];
  return lines.length === 0 ? [] : [[style.bold(title), ...lines.slice(0, most), ...more].join('\n')];
}

export function renderSkipped(skipped: readonly Skipped[], style: Style, most = skipped.length): string[] {
  const sorted = skipped.toSorted((a, b) => Number(b.loaded) - Number(a.loaded));
  const lines = groupedBy(sorted, ({ reason }) => reason).map((same) => {
    const paths = same.slice(0, most).map(({ path }) => printable(path));
    const more = same.length > most ? ` and ${same.length - most} more` : '';
    return wrapped(`${paths.join(', ')}${more}: ${sanitized(same[0].reason)}.`, '  ', style);
  });
  return shortList(`Skipped (${skipped.length})`, lines, most, style);
}

export const renderRemarks = (remarks: readonly string[], style: Style): string[] =>
  remarks.length === 0 ? [] : [remarks.map((remark) => wrapped(`Note: ${printable(remark)}`, '', style)).join('\n')];

/** Where to start, in at most 20 lines whatever the size of the project. `isOpen` picks the findings that are still to do. */
export function renderOverview(run: Run, isWritten: boolean, style: Style): string[] {
  const toDo = run.files.map(({ outcome }) => (isWritten ? outcome.left : findingsOf(outcome)));
  const first = groupedBy(
    toDo.flat().filter(({ blocksOthers }) => blocksOthers),
    ({ path }) => path,
  ).map(([{ path, line, rule }]) => {
    const why = rule === 'team-name' ? 'this hook holds back other fixes' : 'this file does not load';
    return wrapped(`${printable(path)}:${line}: ${why}`, '  ', style);
  });
  const worst = toDo
    .filter((findings) => findings.some(failsCheck))
    .map((findings) => ({ findings, serious: findings.filter(isSerious).length }))
    .sort(
      (a, b) =>
        b.serious - a.serious || rankOf(a.findings) - rankOf(b.findings) || b.findings.length - a.findings.length,
    )
    .map(({ findings, serious }) => {
      const counts = `${String(serious).padStart(5)} silent or error, ${String(findings.length - serious).padStart(3)} stale  `;
      return wrapped(counts + printable(findings[0]?.path ?? ''), '', style);
    });
  const rules = groupedBy(toDo.flat(), ({ rule }) => rule).sort((a, b) => b.length - a.length);
  const byRule = rules.slice(0, 6).map((same) => `${same[0].rule} ${same.length}`);
  const others = rules.slice(6).flat().length;
  return [
    ...shortList('Change first', first, 3, style),
    ...shortList('Worst files', worst, 5, style),
    ...(rules.length > 0
      ? [
          `${style.bold('By rule')}\n${wrapped([...byRule, ...(others ? [`others ${others}`] : [])].join(', '), '  ', style)}`,
        ]
      : []),
  ];
}

export type NextStep = readonly [command: string, purpose: string];

export function renderNext(steps: readonly NextStep[], style: Style): string[] {
  const width = Math.max(0, ...steps.map(([command]) => widthOf(command)));
  const fits = steps.every(([, purpose]) => width + purpose.length + 6 < style.width);
  const lines = steps.map(([command, purpose]) =>
    fits ? `  ${style.bold(padded(command, width))}  # ${purpose}` : `  # ${purpose}\n  ${style.bold(command)}`,
  );
  return steps.length === 0 ? [] : [['Next:', ...lines].join('\n')];
}
