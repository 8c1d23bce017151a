import { type Finding, isSerious } from '../model/finding.js';
import { findingsOf } from '../plan/outcome.js';
import { allFindingsOf, changesOf, type Run, totalsOf } from '../plan/run.js';
import { fewOf } from '../support/few.js';
import { groupedBy } from '../support/grouped.js';
import { widthOf } from '../support/width.js';
import type { Skipped } from '../workspace/documents.js';
import { displayPath } from '../workspace/locations.js';
import { printable, sanitized } from './sanitize.js';
import { counted, padded, type Style, wrapped } from './style.js';

const countsBy = <Key extends 'impact' | 'fix'>(
  findings: readonly Finding[],
  key: Key,
  values: Finding[Key][],
): string =>
  values.map((value) => `${findings.filter((finding) => finding[key] === value).length} ${value}`).join(', ');

/** The one set of counts that every command prints. Each line adds up to the first number. */
export function renderTotals(run: Run, isWritten: boolean, style: Style, nothing = 'nothing to migrate'): string {
  const { scanned, context } = run.survey;
  const findings = allFindingsOf(run);
  const known = run.known ? `the baseline holds ${counted(run.known, 'older finding')}` : '';
  if (findings.length === 0) {
    const result = known ? `nothing new, and ${known}` : nothing;
    const skipped = run.skipped.length > 0 ? ` in those checked, ${run.skipped.length} skipped` : '';
    return `${counted(scanned, 'file')} scanned for Claude Code ${context.target}: ${result}${skipped}.`;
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
    ...(context.failuresOnly ? [] : [`  Rule's fix:   ${countsBy(findings, 'fix', ['safe', 'review', 'manual'])}`]),
    ...(run.findOnly ? [] : [`  ${isWritten ? 'Written:     ' : 'With --write:'} ${result.join(', ')}`]),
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
    const paths = same.map(({ path }) => printable(path));
    return wrapped(`${fewOf(paths, most)}: ${sanitized(same[0].reason)}.`, '  ', style);
  });
  return shortList(`Skipped (${skipped.length})`, lines, most, style);
}

export const renderRemarks = (remarks: readonly string[], style: Style): string[] =>
  remarks.length === 0 ? [] : [remarks.map((remark) => wrapped(`Note: ${printable(remark)}`, '', style)).join('\n')];

function rowOf(name: string, findings: readonly Finding[], style: Style): string {
  const failing = findings.filter(isSerious).length;
  const counts = `${String(failing).padStart(6)} failing ${String(findings.length - failing).padStart(4)} harmless`;
  return wrapped(`${counts}  ${printable(name)}`, '', style);
}

export function renderWorstFiles(findings: readonly Finding[], style: Style): string[] {
  const rows = groupedBy(findings, ({ path }) => path)
    .map((inFile) => ({ inFile, failing: inFile.filter(isSerious).length }))
    .filter(({ failing }) => failing > 0)
    .sort((a, b) => b.failing - a.failing)
    .map(({ inFile }) => rowOf(inFile[0].path, inFile, style));
  return shortList('Worst files', rows, 5, style);
}

export const checkoutOf = ({ survey }: Run): string => displayPath(survey.cwd, survey.folder);

export function renderCheckouts({ parts = [], files }: Run, isWritten: boolean, style: Style): string[] {
  const rows = parts
    .filter((part, index) => index > 0 || part.survey.scanned > 0)
    .map((part) => {
      const own = files.filter(({ survey }) => survey === part.survey);
      const findings = own.flatMap(({ outcome }) => (isWritten ? outcome.left : findingsOf(outcome)));
      const { scanned, context } = part.survey;
      return rowOf(`${checkoutOf(part)} (${counted(scanned, 'file')}, for ${context.target})`, findings, style);
    });
  return shortList('Checkouts', rows, rows.length, style);
}

export type NextStep = readonly [command: string, purpose: string];

export function renderNext(steps: readonly NextStep[], style: Style, title: string): string[] {
  const width = Math.max(0, ...steps.map(([command]) => widthOf(command)));
  const fits = steps.every(([, purpose]) => width + purpose.length + 6 < style.width);
  const lines = steps.map(([command, purpose]) =>
    fits ? `  ${style.bold(padded(command, width))}  # ${purpose}` : `  # ${purpose}\n  ${style.bold(command)}`,
  );
  return steps.length === 0 ? [] : [[title, ...lines].join('\n')];
}
