import type { Finding } from '../model/finding.js';
import type { Report } from './report.js';
import { maskedMessage, printableJson } from './sanitize.js';

/** Offsets and edits are left out: an edit may carry text that no report shows. */
function asData({ rule, release, path, line, column, endLine, endColumn, impact, fix, message }: Finding) {
  return { rule, release, path, line, column, endLine, endColumn, impact, fix, message: maskedMessage(message) };
}

export function renderJson(report: Report): string {
  const { target, scanned, changed, skipped, findings, edits, replies, totals, remarks, details } = report;
  return printableJson({
    schemaVersion: 1,
    target,
    files: { scanned, changed, skipped },
    findings: findings.map(asData),
    edits: edits?.map(asData),
    replies: replies?.map(({ path, line, kind, text }) => ({ path, line, kind, text: maskedMessage(text) })),
    totals,
    remarks,
    ...details,
  });
}
