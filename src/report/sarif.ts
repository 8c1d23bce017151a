import packageJson from '../../package.json' with { type: 'json' };
import type { Finding } from '../model/finding.js';
import { fingerprintsOf } from '../plan/fingerprint.js';
import { groupedBy } from '../support/grouped.js';
import { levelOf, pathFromTop } from './github.js';
import type { Described, Report } from './report.js';
import { maskedMessage, printableJson } from './sanitize.js';

/** GitHub refuses a file with more. The worst come first. */
const MAX_RESULTS = 25_000;

/** In SARIF, braces mark placeholders and square brackets links. */
const asText = (message: string) => ({
  text: maskedMessage(message)
    .replace(/[{}]/g, '$&$&')
    .replace(/[[\]\\]/g, '\\$&'),
});

/** GitHub takes at most 1024 characters. */
const firstParagraph = (markdown: string): string => (markdown.split('\n\n')[0] as string).slice(0, 1000);

function fingerprintsIn({ findings, documents }: Report): Map<Finding | undefined, string> {
  const byPath = new Map(documents.map((doc) => [doc.path, doc]));
  const inOrder = findings.toSorted((a, b) => a.start - b.start);
  const pairs = groupedBy(inOrder, ({ path }) => path).flatMap((inFile) => {
    const doc = byPath.get(inFile[0].path);
    return doc ? fingerprintsOf(doc, inFile).map((hash, index) => [inFile[index], hash] as const) : [];
  });
  return new Map(pairs);
}

export function renderSarif(report: Report, described: readonly Described[]): string {
  const all = [...report.findings, ...(report.edits ?? [])];
  const findings = all.slice(0, MAX_RESULTS);
  const fromTop = pathFromTop(report.cwd);
  const artifact = (path: string) => ({
    artifactLocation: { uri: fromTop(path).split('/').map(encodeURIComponent).join('/') },
  });
  const fingerprints = fingerprintsIn({ ...report, findings });
  const ids = [...new Set(findings.map((finding) => finding.rule))];
  const rules = ids.map((id) => {
    const { title = id, explanation = title } = described.find((rule) => rule.id === id) ?? {};
    return {
      id,
      shortDescription: { text: title },
      fullDescription: { text: firstParagraph(explanation) },
      help: { text: explanation, markdown: explanation },
    };
  });
  const results = findings.map((finding) => {
    const { rule, line: startLine, column: startColumn, endLine, endColumn, impact, fix, release } = finding;
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level: levelOf(finding),
      message: asText(finding.message),
      locations: [
        { physicalLocation: { ...artifact(finding.path), region: { startLine, startColumn, endLine, endColumn } } },
      ],
      // GitHub works out `primaryLocationLineHash` itself, and warns about any other value.
      partialFingerprints: { 'ccMigrateLine/v1': fingerprints.get(finding) ?? `${rule}:1` },
      properties: { impact, fix, release },
    };
  });
  const toolExecutionNotifications = report.skipped.map(({ path, reason, loaded }) => ({
    level: loaded ? 'error' : 'warning',
    message: asText(`Skipped: ${reason}`),
    locations: [{ physicalLocation: artifact(path) }],
  }));
  const run = {
    tool: { driver: { name: packageJson.name, version: packageJson.version, rules } },
    invocations: [{ executionSuccessful: !report.skipped.some((file) => file.loaded), toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results,
    properties: { findings: all.length },
  };
  return printableJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
