import { type Document, isJson } from '../model/document.js';
import { type Edit, insert } from '../model/edit.js';
import type { Finding } from '../model/finding.js';
import { indentOf, lineAt, lineIndexAt, lineText } from '../model/lines.js';
import { matchesOf, textOf } from '../model/range.js';
import { inFrontmatter } from '../syntax/frontmatter.js';
import { blockAt, fenceAt } from '../syntax/outline.js';
import { revise, unrevised } from './revision.js';
import { isSound } from './verify.js';

const DIRECTIVE = /(?:<!--|#|\/\/|\/\*)[ \t]*cc-migrate-disable-(next-line|file)\b((?:[ \t,]+[a-z][a-z-]*[a-z])*)/g;
const WHOLE_FILE = -1;
const MAX_STACKED = 10;

/** Comments can be stacked above one line. */
function lineCoveredFrom(doc: Document, line: number): number {
  let covered = line;
  while (covered < line + MAX_STACKED && lineText(doc, covered).includes('cc-migrate-disable-next-line')) covered++;
  return covered;
}

/** The comment that covers a finding, or the whole file where no comment may stand above its line. Nothing for JSON. */
export function suppressionFor(doc: Document, { rule, start }: Finding, reason: string): Edit | undefined {
  if (isJson(doc)) return undefined;
  const comment = (reach: string, marker: string): string => {
    const text = `cc-migrate-disable-${reach} ${rule}${reason && ` -- ${reason.replace(/--+>?|[\r\n]/g, '-')}`}`;
    return marker ? `${marker} ${text}` : `<!-- ${text} -->`;
  };
  const line = lineAt(doc, start);
  const above = (marker: string): Edit =>
    insert(line.start, `${indentOf(textOf(doc, line))}${comment('next-line', marker)}\n`);
  const atEnd = (marker: string): Edit =>
    insert(doc.text.length, `${doc.text.endsWith('\n') ? '' : '\n'}${marker ? '' : '\n'}${comment('file', marker)}\n`);
  if (doc.kind !== 'markdown') {
    const marker = doc.kind === 'script' ? '//' : '#';
    // A comment would become part of a string, or end a continued line.
    const isContinued = /\\\r?\n$/.test(doc.text.slice(Math.max(0, line.start - 3), line.start));
    const staysSound = isSound(revise(unrevised(doc), [{ edits: [above(marker)] }]));
    return staysSound && !isContinued ? above(marker) : atEnd(marker);
  }
  if (fenceAt(doc, start)) return above('#');
  return inFrontmatter(doc, start) || blockAt(doc, start)?.type === 'row' ? atEnd('') : above('');
}

/** Leaves out what a `cc-migrate-disable-next-line` or `cc-migrate-disable-file` comment covers. */
export function withoutSuppressed<T extends Pick<Finding, 'rule' | 'start'>>(doc: Document, findings: T[]): T[] {
  if (findings.length === 0 || !doc.text.includes('cc-migrate-disable-')) return findings;
  const suppressed = new Set<string>();
  for (const { index, 1: reach, 2: ids = '' } of matchesOf(DIRECTIVE, doc.text)) {
    const line = reach === 'file' ? WHOLE_FILE : lineCoveredFrom(doc, lineIndexAt(doc, index) + 1);
    for (const id of ids.match(/[a-z-]+/g) ?? ['*']) suppressed.add(`${line} ${id}`);
  }
  const covers = (line: number, rule: string): boolean =>
    suppressed.has(`${line} *`) || suppressed.has(`${line} ${rule}`);
  return findings.filter(({ start, rule }) => !covers(WHOLE_FILE, rule) && !covers(lineIndexAt(doc, start), rule));
}
