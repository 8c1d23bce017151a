import { NEWEST_RELEASE } from '../catalogue/releases.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Diagnosis } from '../doctor/diagnose.js';
import type { Effective } from '../doctor/flags.js';
import { unrevised } from '../engine/revision.js';
import { type Document, emptyDocument } from '../model/document.js';
import { groupedBy } from '../support/grouped.js';
import { widthOf } from '../support/width.js';
import { renderFiles } from './file.js';
import { placeOf } from './problems.js';
import { printable, sanitized } from './sanitize.js';
import { counted, padded, type Style, titled, wrapped } from './style.js';
import { renderSkipped } from './summary.js';

const ALWAYS_SHOWN: readonly string[] = [VARIABLES.teams.name, VARIABLES.taskTools.name, 'teammateMode'];

function table(title: string, rows: readonly (readonly string[])[], style: Style): string {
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
  return rows.length === 0 ? '' : [style.bold(title), ...lines].join('\n');
}

function releaseLines(diagnosis: Diagnosis, command: string): string[] {
  const { target, installed, lastUpdate, isNewerThanFacts, pending } = diagnosis;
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

function flagRow({ name, value, source, path, overrides }: Effective): string[] {
  if (value === null) return [name, 'unset'];
  const losers = overrides.length > 0 ? `, wins over ${overrides.join(', ')}` : '';
  return [name, value, (path ? `${source}: ${path}` : source) + losers];
}

/** `command` shows the pending migrations. */
export function renderDiagnosis(
  diagnosis: Diagnosis,
  documents: readonly Document[],
  command: string,
  style: Style,
): string[] {
  const { flags, agents, findings, skipped, newerChanges, pending } = diagnosis;
  // The line that enables a plugin says nothing of its fault, and may name others.
  const inPlugins = findings.filter(({ rule }) => rule === 'plugin-outdated');
  const inFiles = findings.filter((finding) => !inPlugins.includes(finding));
  const views = groupedBy(inFiles, ({ path }) => path).map((open) => {
    const doc = documents.find(({ path }) => path === open[0].path) ?? emptyDocument(open[0].path);
    return { ...unrevised(doc), changed: [], open: open.toSorted((a, b) => a.start - b.start) };
  });
  const shownFlags = flags.filter(({ name, value }) => value !== null || ALWAYS_SHOWN.includes(name));
  const agentRows = agents.map(({ name, loads, starts, model, source }) =>
    loads ? [name, model, `(${source})${starts ? '' : ', cannot start'}`] : [name, 'skipped'],
  );
  const plugins = inPlugins.map(({ rule, message }) => `${rule}: ${sanitized(message)}`);
  const none = pending.total + newerChanges.length > 0 ? 'No other problems found.' : 'No problems found.';
  return [
    titled('Claude Code', releaseLines(diagnosis, command), style),
    ...newerChanges.map(({ release, text, places }) =>
      titled(
        wrapped(`Changed in ${release}: ${sanitized(text)}`, '', style),
        places.map(placeOf).map(printable),
        style,
        10,
      ),
    ),
    table('Flags in effect (the others are unset)', shownFlags.map(flagRow), style),
    table('Agents and their models (a `model` on the call wins, unless one is forced)', agentRows, style),
    ...renderFiles(views, style),
    titled('Installed plugins', plugins, style),
    ...renderSkipped(skipped, style),
    findings.length > 0 ? `${counted(findings.length, 'problem')} on this machine.` : none,
  ];
}
