import type { Document } from '../syntax/document.js';
import { matchAt, matchesOf, type Range, rangeAt } from '../syntax/range.js';

const HISTORY_HEADING =
  /\n(#{1,4}) (?:Change ?log|(?:Version|Change|Revision) History|Release Notes|変更履歴|更新履歴|변경 ?이력|更新日志)[ \t]*\r?\n/gi;

/** A changelog at the end of a live file tells the past, as a changelog of its own does. */
export function outsideHistory<T extends Range>(doc: Document, hits: T[]): T[] {
  if (hits.length === 0 || doc.kind !== 'markdown') return hits;
  const sections = matchesOf(HISTORY_HEADING, doc.text).map(({ index, 1: marks = '' }) => {
    const next = matchAt(new RegExp(`\\n#{1,${marks.length}} `, 'g'), doc.text, index + 1);
    return { start: index, end: next?.index ?? doc.text.length };
  });
  return sections.length === 0 ? hits : hits.filter((found) => !rangeAt(sections, found.start));
}
