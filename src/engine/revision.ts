import { type Document, documentWith } from '../model/document.js';
import type { Splice } from '../model/edit.js';
import type { Fix } from '../model/fix.js';
import { indexAt, type Range } from '../model/range.js';
import { applySplices, chainSplices, toSplices } from '../model/splices.js';
import { oncePer } from '../support/once.js';
import { withColumnsKept } from './alignment.js';

/** A document with some fixes applied. */
export interface Revision {
  readonly original: Document;
  /** Holds the new text. */
  readonly current: Document;
  /** From the original to the new text. */
  readonly splices: readonly Splice[];
}

export const unrevised = (doc: Document): Revision => ({ original: doc, current: doc, splices: [] });

/** A result is verified first and scanned later; one object for both spares a parse. */
const latestResults = new WeakMap<Document, Document>();

function withText(doc: Document, text: string): Document {
  const latest = latestResults.get(doc);
  const result = latest?.text === text ? latest : documentWith(doc, { text });
  latestResults.set(doc, result);
  return result;
}

/** Applies fixes whose ranges refer to the revision's current text. */
export function revise(revision: Revision, fixes: readonly Pick<Fix, 'edits'>[]): Revision {
  const { original, current } = revision;
  const splices = withColumnsKept(current, toSplices(current, [...new Set(fixes.map((fix) => fix.edits))].flat()));
  if (splices.length === 0) return revision;
  return {
    original,
    current: withText(current, applySplices(current.text, splices)),
    splices: revision.splices.length === 0 ? splices : chainSplices(revision.splices, current.text, splices),
  };
}

export const isChanged = (revision: Revision): boolean => revision.current.text !== revision.original.text;

/** Where each splice's text stands in the new document. */
export const writtenRanges = oncePer((splices: readonly Splice[]): Range[] => {
  let moved = 0;
  return splices.map(({ start, end, text }) => {
    const written = { start: start + moved, end: start + moved + text.length };
    moved = written.end - end;
    return written;
  });
});

/** An offset inside a changed range goes to the start of its counterpart. */
function translate(from: readonly Range[], to: readonly Range[], offset: number): number {
  const index = indexAt(from, offset);
  const source = from[index];
  const target = to[index];
  if (!source || !target) return offset;
  return offset < source.end ? target.start : target.end + offset - source.end;
}

function translateRange(from: readonly Range[], to: readonly Range[], { start, end }: Range): Range {
  const first = translate(from, to, start);
  const index = indexAt(from, end - 1);
  const last = end <= (from[index]?.end ?? -1) ? (to[index] as Range).end : translate(from, to, end - 1) + 1;
  return { start: first, end: start === end ? first : Math.max(first, last) };
}

export const originalRange = ({ splices }: Revision, range: Range): Range =>
  translateRange(writtenRanges(splices), splices, range);

export const revisedRange = ({ splices }: Revision, range: Range): Range =>
  translateRange(splices, writtenRanges(splices), range);
