import { type Finding, worstFirst } from '../model/finding.js';
import { groupedBy } from '../support/grouped.js';
import type { Skipped } from '../workspace/documents.js';
import { ruleLabel } from './diff.js';
import { printable, sanitized } from './sanitize.js';
import { counted, type Style, wrapped } from './style.js';

/** How many files are named under one message. Failures are listed in full. */
const FILES_PER_STALE_GROUP = 5;

const HEADINGS = { silent: 'Fails silently', error: 'Fails with an error', stale: 'Harmless today' } as const;

function renderGroup(group: [Finding, ...Finding[]], style: Style): string {
  const [first] = group;
  const files = groupedBy(group, (finding) => finding.path);
  const shown = first.impact === 'stale' ? files.slice(0, FILES_PER_STALE_GROUP) : files;
  const places = shown.map(
    (inFile) => `    ${printable(inFile[0].path)}:${[...new Set(inFile.map((finding) => finding.line))].join(', ')}`,
  );
  const more =
    files.length > shown.length
      ? [style.dim(`    and ${counted(files.length - shown.length, 'more file')} (--format json lists all)`)]
      : [];
  return [
    `  ${style.bold(ruleLabel(first))} [${first.fix}]`,
    wrapped(sanitized(first.message), '  ', style),
    ...places.map(style.cyan),
    ...more,
  ].join('\n');
}

/** Worst first, with each message once and its places under it. The rarest message leads its section. */
export function renderFindings(findings: readonly Finding[], style: Style): string[] {
  return groupedBy(findings.toSorted(worstFirst), (finding) => finding.impact).map((section) => {
    const { impact } = section[0];
    const heading = style.bold((impact === 'stale' ? style.dim : style.red)(`${HEADINGS[impact]} (${section.length})`));
    const groups = groupedBy(section, ({ rule, fix, message }) => `${rule} ${fix} ${message}`).sort(
      (a, b) => a.length - b.length,
    );
    return `${heading}\n${groups.map((group) => renderGroup(group, style)).join('\n\n')}`;
  });
}

export function renderSkipped(skipped: readonly Skipped[], style: Style): string[] {
  if (skipped.length === 0) return [];
  const lines = skipped.map(({ path, reason }) => wrapped(`${printable(path)}: ${sanitized(reason)}.`, '  ', style));
  return [[style.bold(style.yellow(`Skipped (${skipped.length})`)), ...lines].join('\n')];
}

export const renderRemarks = (remarks: readonly string[], style: Style): string[] =>
  remarks.length === 0 ? [] : [remarks.map((remark) => wrapped(`Note: ${sanitized(remark)}`, '', style)).join('\n')];
