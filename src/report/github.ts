import { resolve } from 'node:path';
import { type Finding, MODEL_RULE } from '../model/finding.js';
import { displayPath, gitRootOf } from '../workspace/locations.js';
import type { Report } from './report.js';
import { maskedMessage, printable, sanitized } from './sanitize.js';

/** GitHub takes paths from the top of the repository, wherever the step runs. */
export function pathFromTop(cwd: string): (path: string) => string {
  const top = gitRootOf(cwd) ?? cwd;
  return (path) => displayPath(top, resolve(cwd, path));
}

export function levelOf({ rule, impact }: Finding): 'error' | 'warning' | 'note' {
  if (rule === MODEL_RULE) return 'note';
  return impact === 'stale' ? 'warning' : 'error';
}

/** How many annotations of one level GitHub shows for a step. */
const SHOWN = 10;

const percentEncoded = (text: string, special: RegExp): string => printable(text.replace(special, encodeURIComponent));

function annotation(level: string, properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${percentEncoded(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${level} ${pairs.join(',')}::${percentEncoded(message, /[%\r\n]/g)}`;
}

export function renderGithub({ cwd, findings, edits = [], skipped }: Report): string {
  const fromTop = pathFromTop(cwd);
  const errors = findings.filter((finding) => levelOf(finding) === 'error').length;
  const warnings = findings.length - errors;
  const total = `${findings.length} findings: ${errors} silent or error, ${warnings} stale. GitHub shows the first ${SHOWN} of each; the log has them all.`;
  return [
    ...(Math.max(errors, warnings) > SHOWN ? [annotation('notice', { title: 'cc-migrate' }, total)] : []),
    ...skipped.map(({ path, reason, loaded }) =>
      annotation(
        loaded ? 'error' : 'warning',
        { file: fromTop(path), title: 'cc-migrate skipped this file' },
        sanitized(reason),
      ),
    ),
    ...[...findings, ...edits].map((finding) => {
      const { path, line, endLine, column: col, endColumn, rule, impact, fix } = finding;
      // GitHub refuses columns on an annotation of several lines.
      const place = { file: fromTop(path), line, endLine, ...(line === endLine && { col, endColumn }) };
      const level = levelOf(finding).replace('note', 'notice');
      return annotation(level, { ...place, title: `${rule} (${impact}; fix ${fix})` }, maskedMessage(finding.message));
    }),
  ].join('\n');
}
