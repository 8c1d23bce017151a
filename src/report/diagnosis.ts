import { NEWEST_RELEASE } from '../catalogue/releases.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Diagnosis } from '../doctor/diagnose.js';
import { unrevised } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import { groupedBy } from '../support/grouped.js';
import { widthOf } from '../support/width.js';
import { renderFiles } from './file.js';
import { sanitized } from './sanitize.js';
import { counted, padded, type Style, wrapped } from './style.js';
import { renderSkipped } from './summary.js';

const ALWAYS_SHOWN: readonly string[] = [VARIABLES.teams.name, VARIABLES.taskTools.name, 'teammateMode'];

function table(title: string, rows: readonly (readonly string[])[], style: Style): string[] {
  const cells = rows.map((row) => row.map((cell) => sanitized(cell.slice(0, 200))));
  const widths = [0, 1].map((column) => cells.reduce((width, row) => Math.max(width, widthOf(row[column] ?? '')), 0));
  const lines = cells.map((row) => {
    const [name, value, last = ''] = row.map((cell, column) => padded(cell, widths[column] ?? 0));
    const start = `  ${name}  ${value}  `;
    // A last cell that does not fit goes below its row.
    return widthOf(start + last) < style.width
      ? (start + last).trimEnd()
      : [start.trimEnd(), last && wrapped(last, '      ', style)].filter(Boolean).join('\n');
  });
  return rows.length === 0 ? [] : [[style.bold(title), ...lines].join('\n')];
}

function releaseLines(
  { target, installed, lastUpdate, isNewerThanFacts, pending }: Diagnosis,
  command: string,
): string[] {
  const { from = '?', to = '?', date, failed } = lastUpdate ?? {};
  return [
    installed ? `Installed: ${installed}` : 'Installed: unknown (`claude --version` gave no answer)',
    ...(lastUpdate ? [`Last update: ${from} to ${to}${date ? ` on ${date}` : ''}${failed ? ', failed' : ''}`] : []),
    ...(isNewerThanFacts
      ? [
          `That is newer than ${NEWEST_RELEASE}, the last release that this cc-migrate knows. Later changes are not checked.`,
        ]
      : []),
    pending.total === 0
      ? `For ${target}, the files here have no findings.`
      : `For ${target}, the files here have ${counted(pending.total, 'finding')}, of which ${pending.failing} fail --check: ${command}`,
  ];
}

/** `command` shows the pending migrations. */
export function renderDiagnosis(
  diagnosis: Diagnosis,
  documents: readonly Document[],
  command: string,
  style: Style,
): string[] {
  const { flags, agents, findings, skipped } = diagnosis;
  const byPath = new Map(documents.map((doc) => [doc.path, doc]));
  const views = groupedBy(findings, ({ path }) => path).map((open) => {
    const { path } = open[0];
    // The global configuration holds account state, so none of its text is shown.
    const unread = { path, file: path, text: '', bom: false, kind: 'text', role: 'live', homes: [] } as const;
    return { ...unrevised(byPath.get(path) ?? unread), changed: [], open: open.toSorted((a, b) => a.start - b.start) };
  });
  const flagRows = flags
    .filter((flag) => flag.value !== null || ALWAYS_SHOWN.includes(flag.name))
    .map(({ name, value, source, path, overrides }) => [
      name,
      value ?? 'unset',
      value === null
        ? ''
        : `${source}${path ? `: ${path}` : ''}${overrides.length > 0 ? `, wins over ${overrides.join(', ')}` : ''}`,
    ]);
  const agentRows = agents.map(({ name, loads, starts, model, source }) =>
    loads ? [name, model, `(${source})${starts ? '' : ', cannot start'}`] : [name, 'skipped'],
  );
  return [
    [style.bold('Claude Code'), ...releaseLines(diagnosis, command).map((line) => wrapped(line, '  ', style))].join(
      '\n',
    ),
    ...table('Flags in effect (the others are unset)', flagRows, style),
    ...table('Agents and their models (a `model` on the call wins, unless one is forced)', agentRows, style),
    ...renderFiles(views, style),
    ...renderSkipped(skipped, style),
    findings.length === 0
      ? `No ${diagnosis.pending.total > 0 ? 'other ' : ''}problems found.`
      : `${counted(findings.length, 'problem')} on this machine.`,
  ];
}
