import { reaches } from '../catalogue/releases.js';
import type { Document } from '../model/document.js';
import type { RuleHit } from '../model/finding.js';
import { atMostReview, MANUAL } from '../model/fix.js';
import { contains, indexAt } from '../model/range.js';
import type { Trigger, TriggerSearch } from '../syntax/triggers.js';
import { outsideHistory } from './history.js';
import { withoutSuppressed } from './suppression.js';
import type { Context, Transform } from './transform.js';

/** A doc is not loaded, so nothing in it fails, and its author decides what it says. */
function limitedByRole(doc: Document, found: RuleHit): RuleHit {
  if (doc.locked) return { ...found, fix: MANUAL };
  return doc.role === 'doc'
    ? { ...found, impact: 'stale', message: `In a doc: ${found.message}`, fix: atMostReview(found.fix) }
    : found;
}

/** A safe edit that would swallow one that needs review needs review itself. */
function withStricterGrades(hits: RuleHit[]): RuleHit[] {
  const inner = hits
    .filter((found) => found.fix.grade === 'review')
    .flatMap((found) => found.fix.edits)
    .sort((a, b) => a.start - b.start);
  if (inner.length === 0) return hits;
  return hits.map((found) => {
    const absorbs = found.fix.edits.some((edit) => {
      const candidate = inner[indexAt(inner, edit.end - 1)];
      return candidate && contains(edit, candidate);
    });
    return absorbs ? { ...found, fix: atMostReview(found.fix) } : found;
  });
}

export interface Inspection {
  /** Every transform up to the target, also those that the user left out: the closing rule must see their findings. */
  readonly transforms: readonly Transform[];
  /** Finds the triggers of them all. */
  readonly triggersIn: TriggerSearch;
  readonly context: Context;
}

/** Runs the transforms whose triggers the document holds. */
export async function inspect(doc: Document, { transforms, triggersIn, context }: Inspection): Promise<RuleHit[]> {
  const present = triggersIn(Buffer.from(doc.text));
  const isPresent = (trigger: Trigger): boolean => present.has(trigger);
  const hits: RuleHit[] = [];
  for (const transform of transforms) {
    const isTriggered =
      transform.triggersAnywhere?.some(isPresent) || (doc.role !== 'other' && transform.triggers.some(isPresent));
    if (!isTriggered) continue;
    const result = transform.find(doc, context);
    for (const found of Array.isArray(result) ? result : await result) {
      const release = found.release ?? transform.release;
      if (release && release !== transform.release && !reaches(context.target, release)) continue;
      const { start, end, impact, message, fix } = found;
      hits.push(limitedByRole(doc, { start, end, impact, message, fix, release, rule: transform.id }));
    }
  }
  return withStricterGrades(withoutSuppressed(doc, outsideHistory(doc, hits))).sort((a, b) => a.start - b.start);
}
