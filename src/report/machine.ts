import packageJson from '../../package.json' with { type: 'json' };
import type { Report } from './report.js';
import { maskedMessage, printable, printableJson, sanitized } from './sanitize.js';

const LEVELS = { silent: 'error', error: 'error', stale: 'warning' } as const;

function json({ target, scanned, changed, skipped, findings, totals, remarks, details }: Report): string {
  return printableJson({
    schemaVersion: 1,
    target,
    files: { scanned, changed, skipped },
    findings: findings.map((finding) => ({ ...finding, message: maskedMessage(finding.message) })),
    totals,
    remarks,
    ...details,
  });
}

const artifact = (path: string) => ({ artifactLocation: { uri: path.split('/').map(encodeURIComponent).join('/') } });

function sarif({ findings, skipped }: Report, titles: ReadonlyMap<string, string>): string {
  const ids = [...new Set(findings.map((finding) => finding.rule))];
  const rules = ids.map((id) => ({ id, shortDescription: { text: titles.get(id) ?? id } }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ids.indexOf(finding.rule),
    level: LEVELS[finding.impact],
    // Braces mark placeholders in SARIF.
    message: { text: maskedMessage(finding.message).replace(/[{}]/g, '$&$&') },
    locations: [
      {
        physicalLocation: {
          ...artifact(finding.path),
          region: { startLine: finding.line, startColumn: finding.column, endLine: finding.endLine },
        },
      },
    ],
    properties: { impact: finding.impact, fix: finding.fix, release: finding.release },
  }));
  const toolExecutionNotifications = skipped.map(({ path, reason, loaded }) => ({
    level: loaded ? 'error' : 'warning',
    message: { text: `Skipped: ${reason}` },
    locations: [{ physicalLocation: artifact(path) }],
  }));
  const run = {
    tool: { driver: { name: packageJson.name, version: packageJson.version, rules } },
    invocations: [{ executionSuccessful: !skipped.some((file) => file.loaded), toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results,
  };
  return printableJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

const percentEncoded = (text: string, special: RegExp): string => printable(text.replace(special, encodeURIComponent));

function annotation(level: string, properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${percentEncoded(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${level} ${pairs.join(',')}::${percentEncoded(message, /[%\r\n]/g)}`;
}

const github = ({ findings, skipped }: Report): string =>
  [
    ...skipped.map(({ path, reason, loaded }) =>
      annotation(
        loaded ? 'error' : 'warning',
        { file: path, title: 'cc-migrate skipped this file' },
        sanitized(reason),
      ),
    ),
    ...findings.map((finding) => {
      const { path: file, line, endLine, column: col, rule, impact, fix } = finding;
      return annotation(
        LEVELS[impact],
        { file, line, endLine, col, title: `${rule} (${impact}; fix ${fix})` },
        maskedMessage(finding.message),
      );
    }),
  ].join('\n');

export const MACHINE_FORMATS = { json, sarif, github };
