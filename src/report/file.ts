import type { Revision } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import { type Finding, IMPACT_ORDER, isSerious, MODEL_RULE, worstFirst } from '../model/finding.js';
import { lineAt, lineText } from '../model/lines.js';
import { groupedBy } from '../support/grouped.js';
import { hunksOf } from './hunks.js';
import { rowsOfHunk } from './marks.js';
import { type Row, renderRow } from './rows.js';
import { printable, sanitized } from './sanitize.js';
import { type Screen, screenFor } from './secrets.js';
import { type Style, wrapped } from './style.js';

/** What is shown of one file. */
export interface FileView extends Revision {
  /** The findings that the change fixes, and the model's edits in it. They are shown above its hunks. */
  readonly changed: readonly Finding[];
  /** They are shown each with its line. */
  readonly open: readonly Finding[];
  readonly screen?: Screen;
  /** More to say below an open finding. */
  readonly remarkOn?: (finding: Finding) => string | undefined;
}

export interface Layout {
  readonly style: Style;
  /** The messages that were given already. */
  readonly said: Set<string>;
  /** The lines around a change in Markdown. Other files never show any. */
  readonly context?: number;
  readonly hidesGrades?: boolean;
}

interface Entry {
  readonly findings: Finding[];
  readonly rows: Row[];
}

export const ruleLabel = ({ rule, release }: { rule: string; release?: string | null }): string =>
  release ? `${rule} (${release})` : rule;

const GRADES = { safe: 'safe fix', review: 'fix to review', manual: 'manual' } as const;

const VERDICTS = { safe: 'passed the guard', review: 'flagged', manual: 'refused' } as const;

function labelOf(finding: Finding, { style, hidesGrades }: Layout): string {
  const words = (finding.rule === MODEL_RULE ? VERDICTS : GRADES)[finding.fix];
  const grade = (finding.fix === 'safe' ? style.green : style.dim)(`[${words}]`);
  const what =
    finding.rule === MODEL_RULE
      ? style.cyan("model's change")
      : `${(isSerious(finding) ? style.red : style.yellow)(finding.impact)} ${style.bold(ruleLabel(finding))}`;
  return hidesGrades ? `  ${what}` : `  ${what} ${grade}`;
}

/** How much of a line can matter to a frame. Secrets are told by what stands before them, so it is screened before it is cut. */
const REACH = 1500;

function frameOf(doc: Document, findings: readonly Finding[], screen: Screen): Row {
  const { start, line: number } = findings[0] as Finding;
  const line = lineAt(doc, start);
  const from = start - line.start > REACH ? doc.text.indexOf(' ', start - REACH) + 1 || start : line.start;
  const to = Math.min(line.end, start + REACH);
  const text = screen(doc.text.slice(Math.min(from, start), to));
  const shownAt = (offset: number): number =>
    Math.min(text.length, screen(doc.text.slice(Math.min(from, start), Math.min(offset, to))).length);
  const marks = findings.slice(0, 20).map((finding) => ({ start: shownAt(finding.start), end: shownAt(finding.end) }));
  return {
    sign: '│',
    line: number,
    text,
    marks: marks.filter((mark, index) => mark.start >= (marks[index - 1]?.end ?? 0)),
  };
}

/** A line with only an opening bracket shows nothing, so the next one comes with it. */
const withNextLine = (doc: Document, frame: Row, screen: Screen): Row[] =>
  doc.kind === 'markdown' && frame.line && frame.text.trim().length < 2
    ? [frame, { sign: ' ', line: frame.line + 1, text: screen(lineText(doc, frame.line)) }]
    : [frame];

/** Each finding goes with the first hunk that ends at or below it, and a hunk without one continues the entry above. */
function changeEntries(view: FileView, screen: Screen, { style, context = 1 }: Layout): Entry[] {
  const { original, current } = view;
  if (original.text === current.text) return [];
  const hunks = hunksOf(view, original.kind === 'markdown' ? context : 0);
  const pending = view.changed.toSorted((a, b) => b.line - a.line);
  const entries: Entry[] = [];
  for (const [index, hunk] of hunks.entries()) {
    const end = index === hunks.length - 1 ? Number.POSITIVE_INFINITY : hunk.oldStart + Math.max(1, hunk.oldLines);
    const findings: Finding[] = [];
    while ((pending.at(-1)?.line ?? end) < end) findings.push(pending.pop() as Finding);
    const rows = rowsOfHunk(hunk, screen, style);
    const last = entries.at(-1);
    if (last && findings.length === 0) for (const row of rows) last.rows.push(row);
    else entries.push({ findings, rows });
  }
  return entries;
}

const reasonOf = ({ rule, impact, fix, message }: Finding): string => `${rule} ${impact} ${fix} ${message}`;

const rankOf = (findings: readonly Finding[]): number =>
  findings.reduce((rank, { impact }) => Math.min(rank, IMPACT_ORDER[impact]), IMPACT_ORDER.stale);

/** A file's changes and open findings, worst first. Places with the same reasons stand together below them. */
export function renderEntries(view: FileView, layout: Layout): string[] {
  const { style, said } = layout;
  const screen = view.screen ?? screenFor(view, [...view.changed, ...view.open]);
  const frames = groupedBy(view.open, ({ line }) => String(line)).map(
    (findings): Entry => ({
      findings,
      rows: withNextLine(view.original, frameOf(view.original, findings, screen), screen),
    }),
  );
  const remarksOf = ({ findings }: Entry): string[] => [
    ...new Set(findings.flatMap((finding) => view.remarkOn?.(finding) ?? [])),
  ];
  const reasonsOf = ({ findings }: Entry): Finding[] =>
    groupedBy(findings, reasonOf)
      .map(([first]) => first)
      .sort(worstFirst);
  const inThisFile = new Set<string>();
  function explained(finding: Finding): string[] {
    // What fails is explained in each file; a harmless change once in all.
    const seen = finding.impact === 'stale' && finding.fix !== 'manual' ? said : inThisFile;
    const isNew = finding.rule === MODEL_RULE || !seen.has(finding.message);
    seen.add(finding.message);
    return [labelOf(finding, layout), ...(isNew ? [wrapped(sanitized(finding.message), '    ', style)] : [])];
  }
  // A model's edits lean on each other, so they are read in the file's order.
  const isInOrder = view.changed.some(({ rule }) => rule === MODEL_RULE);
  return groupedBy([...changeEntries(view, screen, layout), ...frames], (entry) =>
    reasonsOf(entry).map(reasonOf).sort().join(),
  )
    .map((same) => ({ same, rank: isInOrder ? 0 : rankOf(same[0].findings), line: same[0].findings[0]?.line ?? 0 }))
    .sort((a, b) => a.rank - b.rank || a.line - b.line)
    .map(({ same }) => {
      const places = same.map((entry) =>
        [
          ...entry.rows.map((row) => renderRow(row, style)),
          ...remarksOf(entry).map((remark) => style.cyan(wrapped(sanitized(remark), '        ', style))),
        ].join('\n'),
      );
      const gap = same.some(({ rows }) => rows.length > 2) ? `\n${style.dim('    ⋮')}\n` : '\n';
      return [...reasonsOf(same[0]).flatMap(explained), places.join(gap)].join('\n');
    });
}

export const renderHeader = (path: string, style: Style, more = ''): string =>
  `${style.dim('──')} ${style.bold(printable(path))}${more && style.dim(`  ${more}`)}`;

/** The files that have something to show: those with the worst findings first, then those with the most. */
export function renderFiles(views: readonly FileView[], style: Style, hidesGrades = false): string[] {
  const layout = { style, hidesGrades, said: new Set<string>() };
  return views
    .map((view) => ({ view, findings: [...view.changed, ...view.open] }))
    .filter(({ findings }) => findings.length > 0)
    .map(({ view, findings }) => ({ view, rank: rankOf(findings), serious: findings.filter(isSerious).length }))
    .sort((a, b) => a.rank - b.rank || b.serious - a.serious)
    .map(({ view }) => `${renderHeader(view.original.path, style)}\n${renderEntries(view, layout).join('\n\n')}`);
}
