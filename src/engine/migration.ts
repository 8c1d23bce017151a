import type { Document } from '../model/document.js';
import type { RuleHit } from '../model/finding.js';
import { type Inspection, inspect } from './inspect.js';
import { originalOffset, type Revision, revise, unrevised } from './revision.js';
import { withoutSuppressed } from './suppression.js';
import type { Description, Hit } from './transform.js';

/** A rule that is worked out last, from the accepted text and all that is still open in it. */
export interface Closing extends Description {
  /** Whether this open finding calls for the rule's change. */
  isCalledFor(doc: Document, open: RuleHit): boolean;
  /** Whether the document holds the change. */
  isPresent(doc: Document): boolean;
  /** What makes the change, or takes it back. */
  find(doc: Document, isNeeded: boolean): Promise<Hit | undefined>;
}

export interface Rules extends Inspection {
  readonly closing: Closing;
  readonly wantsClosing: boolean;
  readonly isShown: (found: RuleHit) => boolean;
}

/** The result of accepting some of a document's fixes. */
export interface Outcome extends Revision {
  /** What is still open in the new text, shown or not, placed in the original. */
  readonly open: readonly RuleHit[];
  /** The open findings that the user asked to see. */
  readonly left: readonly RuleHit[];
  /** Those of `left` that the closing rule makes up for. */
  readonly mitigated: readonly RuleHit[];
  /** The closing rule's change, placed in the original. It is part of the new text if it was accepted. */
  readonly closing?: RuleHit;
  /** The accepted fixes, then any that those uncovered, placed in the original. */
  readonly fixed: readonly RuleHit[];
}

const MAX_ROUNDS = 5;

const placed = (revision: Revision, found: RuleHit): RuleHit => ({
  ...found,
  start: originalOffset(revision, found.start),
  end: originalOffset(revision, found.end),
});

/** Applies the accepted fixes and scans the result again, until `acceptsMore` takes nothing further. */
export async function settle(
  doc: Document,
  hits: readonly RuleHit[],
  accepted: readonly RuleHit[],
  acceptsMore: (found: RuleHit) => boolean,
  rules: Rules,
): Promise<Outcome> {
  let revision = unrevised(doc);
  let open = hits;
  let rounds = 0;
  let fixed: RuleHit[] = [];
  for (
    let next = accepted;
    next.length > 0;
    next = open.filter((found) => rules.isShown(found) && acceptsMore(found))
  ) {
    if (++rounds > MAX_ROUNDS) throw new Error(`The fixes for ${doc.path} do not settle, so none was applied.`);
    fixed = fixed.concat(next.map((found) => placed(revision, found)));
    revision = revise(revision, next);
    open = await inspect(revision.current, rules);
  }
  open = open.map((found) => placed(revision, found));
  return { open, left: open.filter(rules.isShown), mitigated: [], fixed, ...revision };
}

async function withClosing(outcome: Outcome, open: readonly RuleHit[], closing: Closing): Promise<Outcome> {
  const { original, current } = outcome;
  const found = await closing.find(
    current,
    open.some((one) => closing.isCalledFor(original, one)),
  );
  const [change] = found ? withoutSuppressed(current, [{ ...found, rule: closing.id, release: closing.release }]) : [];
  return change ? { ...outcome, ...revise(outcome, [change]), closing: placed(outcome, change) } : outcome;
}

/** Adds the closing rule's change for `open`, which is what stays open once the user's choice is written. */
export async function close(
  outcome: Outcome,
  open: readonly RuleHit[],
  { closing, wantsClosing }: Rules,
): Promise<Outcome> {
  const closed = wantsClosing && !outcome.original.locked ? await withClosing(outcome, open, closing) : outcome;
  const calling = closed.left.filter((found) => closing.isCalledFor(closed.original, found));
  return calling.length > 0 && closing.isPresent(closed.current) ? { ...closed, mitigated: calling } : closed;
}
