import { type Document, isJson } from '../model/document.js';
import { applySplices, chainSplices, type Splice, toSplices } from '../model/edit.js';
import type { RuleHit } from '../model/finding.js';
import { indexAt, type Range } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { jsonProblemOf } from '../syntax/json.js';

/** A document with some fixes applied. */
export interface Revision {
  readonly original: Document;
  /** Holds the new text. */
  readonly current: Document;
  /** From the original to the new text. */
  readonly splices: readonly Splice[];
}

export const unrevised = (doc: Document): Revision => ({ original: doc, current: doc, splices: [] });

/** Applies fixes whose ranges refer to the revision's current text. */
export function revise(revision: Revision, hits: readonly Pick<RuleHit, 'fix'>[]): Revision {
  const { original, current } = revision;
  const splices = toSplices(
    current,
    hits.flatMap((found) => found.fix.edits),
  );
  if (splices.length === 0) return revision;
  const next = { ...current, text: applySplices(current.text, splices) };
  if (isJson(next) && jsonProblemOf(next))
    throw new Error(`The fixes would leave ${next.path} invalid, so none was applied.`);
  return {
    original,
    current: next,
    splices: revision.splices.length === 0 ? splices : chainSplices(revision.splices, current.text, splices),
  };
}

export const isChanged = (revision: Revision): boolean => revision.current.text !== revision.original.text;

const writtenRanges = oncePer((splices: readonly Splice[]): Range[] => {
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
  const [source, target] = [from[index], to[index]];
  if (!source || !target) return offset;
  return offset < source.end ? target.start : target.end + offset - source.end;
}

export const originalOffset = ({ splices }: Revision, offset: number): number =>
  translate(writtenRanges(splices), splices, offset);

export const revisedOffset = ({ splices }: Revision, offset: number): number =>
  translate(splices, writtenRanges(splices), offset);
