import type { Document } from '../model/document.js';
import { lineIndexAt, lineText } from '../model/lines.js';
import { matchAt, matchesOf, type Range, rangeAt } from '../model/range.js';

const HISTORY_HEADING =
  /\n(#{1,4}) (?:\w+ )?(?:Change ?log|(?:Version|Change|Revision) History|Release Notes|変更履歴|更新履歴|변경 ?이력|更新日志)[ \t]*\r?\n/gi;

/** "v2.1.0 (2026-02-01): …", also as a table row. */
const RELEASE_ENTRY = /^[\s|*>-]{0,12}v?\d+\.\d+\.\d+\W{1,6}20\d\d-\d\d|^\W*changelog\W{1,6}v?\d/i;

/** A changelog at the end of a live file tells the past, as a changelog of its own does. */
export function outsideHistory<T extends Range>(doc: Document, hits: T[]): T[] {
  if (hits.length === 0 || doc.kind !== 'markdown') return hits;
  const sections = matchesOf(HISTORY_HEADING, doc.text).map(({ index, 1: marks = '' }) => {
    const next = matchAt(new RegExp(`\\n#{1,${marks.length}} `, 'g'), doc.text, index + 1);
    return { start: index, end: next?.index ?? doc.text.length };
  });
  const isEntry = (offset: number): boolean => RELEASE_ENTRY.test(lineText(doc, lineIndexAt(doc, offset)));
  return hits.filter((found) => !rangeAt(sections, found.start) && !isEntry(found.start));
}
