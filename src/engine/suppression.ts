import type { Document } from '../model/document.js';
import type { RuleHit } from '../model/finding.js';
import { lineIndexAt } from '../model/lines.js';
import { matchesOf } from '../model/range.js';

const DIRECTIVE = /(?:<!--|#|\/\/|\/\*)[ \t]*cc-migrate-disable-(next-line|file)\b((?:[ \t,]+[a-z][a-z-]*[a-z])*)/g;
const WHOLE_FILE = -1;

/** Leaves out what a `cc-migrate-disable-next-line` or `cc-migrate-disable-file` comment covers. */
export function withoutSuppressed<T extends RuleHit>(doc: Document, hits: T[]): T[] {
  if (!doc.text.includes('cc-migrate-disable-')) return hits;
  const suppressed = new Set<string>();
  for (const { index, 1: reach, 2: ids = '' } of matchesOf(DIRECTIVE, doc.text)) {
    const line = reach === 'file' ? WHOLE_FILE : lineIndexAt(doc, index) + 1;
    for (const id of ids.match(/[a-z-]+/g) ?? ['*']) suppressed.add(`${line} ${id}`);
  }
  const covers = (line: number, rule: string): boolean =>
    suppressed.has(`${line} *`) || suppressed.has(`${line} ${rule}`);
  return hits.filter(({ start, rule }) => !covers(WHOLE_FILE, rule) && !covers(lineIndexAt(doc, start), rule));
}
