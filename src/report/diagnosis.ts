import { NEWEST_RELEASE } from '../catalogue/releases.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Diagnosis } from '../doctor/diagnose.js';
import type { NewerChange } from '../doctor/newer.js';
import { unrevised } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import { groupedBy } from '../support/grouped.js';
import { widthOf } from '../support/width.js';
import { renderFiles } from './file.js';
import { printable, sanitized } from './sanitize.js';
import { counted, padded, type Style, wrapped } from './style.js';
import { renderSkipped, shortList } from './summary.js';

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
  const day = date ? ` on ${date}` : '';
  const findings = `${counted(pending.total, 'finding')}, of which ${pending.failing} fail --check: ${command}`;
  return [
    `Installed: ${installed ?? 'unknown (`claude --version` gave no answer)'}`,
    lastUpdate && `Last update: ${from} to ${to}${day}${failed ? ', failed' : ''}`,
    isNewerThanFacts &&
      `That is newer than ${NEWEST_RELEASE}, the last release that this cc-migrate knows. For later ones it only searches the changelog.`,
    `For ${target}, the files here have ${pending.total === 0 ? 'no findings.' : findings}`,
  ].filter((line) => typeof line === 'string');
}

function renderNewerChange({ release, text, places }: NewerChange, style: Style): string {
  const lines = places.map(({ path, line }) => `  ${printable(path)}:${line}`);
  return shortList(wrapped(`Changed in ${release}: ${sanitized(text)}`, '', style), lines, 10, style).join('');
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
  // The line that enables a plugin says nothing of its fault, and may name others.
  const inFiles = findings.filter(({ rule }) => rule !== 'plugin-outdated');
  const plugins = findings
    .filter(({ rule }) => rule === 'plugin-outdated')
    .map(({ rule, message }) => wrapped(`${rule}: ${sanitized(message)}`, '  ', style));
  const views = groupedBy(inFiles, ({ path }) => path).map((open) => {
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
    ...diagnosis.newerChanges.map((change) => renderNewerChange(change, style)),
    ...table('Flags in effect (the others are unset)', flagRows, style),
    ...table('Agents and their models (a `model` on the call wins, unless one is forced)', agentRows, style),
    ...renderFiles(views, style),
    ...shortList('Installed plugins', plugins, plugins.length, style),
    ...renderSkipped(skipped, style),
    findings.length === 0
      ? `No ${diagnosis.pending.total + diagnosis.newerChanges.length > 0 ? 'other ' : ''}problems found.`
      : `${counted(findings.length, 'problem')} on this machine.`,
  ];
}
