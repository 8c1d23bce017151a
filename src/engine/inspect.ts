import { reaches } from '../catalogue/releases.js';
import type { Document } from '../model/document.js';
import type { Edit } from '../model/edit.js';
import { type Draft, type Finding, isSerious, placed, withoutFix } from '../model/finding.js';
import { type Range, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import type { Trigger, TriggerSearch } from '../support/triggers.js';
import { type Embedded, embeddedIn } from '../syntax/embedded.js';
import { withoutAlreadyRight } from './already-right.js';
import { withoutSuppressed } from './suppression.js';
import type { Context, Transform } from './transform.js';
import { withVerifiedFixes } from './verify.js';

export interface Rules {
  readonly transforms: readonly Transform[];
  /** Where it is known that no other can find anything. */
  readonly only?: ReadonlySet<Transform>;
  /** Finds the triggers of them all. */
  readonly triggersIn: TriggerSearch;
  readonly context: Context;
  /** Whether the user asked to see it. */
  readonly isShown: (finding: Finding) => boolean;
}

type Ruled = Draft & Pick<Finding, 'rule'>;

/** A file holds few of the triggers, so the transforms are looked up from those. */
const byTrigger = oncePer((transforms: readonly Transform[]) => {
  const index = (triggersOf: (transform: Transform) => readonly Trigger[]) => {
    const found = new Map<Trigger, Transform[]>();
    for (const transform of transforms)
      for (const trigger of triggersOf(transform)) found.set(trigger, [...(found.get(trigger) ?? []), transform]);
    return found;
  };
  return {
    own: index(({ triggers, triggersAnywhere = [] }) => [...triggers, ...triggersAnywhere]),
    other: index(({ triggersAnywhere = [] }) => triggersAnywhere),
    always: transforms.filter(({ isAlwaysFor }) => isAlwaysFor),
  };
});

/** The transforms that `text`, all or part of `doc`, calls for. */
export function triggeredBy(text: string, doc: Document, { transforms, triggersIn }: Rules): Set<Transform> {
  const { own, other, always } = byTrigger(transforms);
  const isOther = doc.role === 'other';
  const present = [...triggersIn(Buffer.from(text))].flatMap((trigger) => (isOther ? other : own).get(trigger) ?? []);
  return new Set([...present, ...(isOther ? [] : always.filter((transform) => transform.isAlwaysFor?.(doc)))]);
}

function ownDrafts(doc: Document, rules: Rules): Ruled[] {
  const { transforms, context, only } = rules;
  const triggered = triggeredBy(doc.text, doc, rules);
  return transforms
    .filter((transform) => triggered.has(transform) && (only?.has(transform) ?? true))
    .flatMap((transform) =>
      transform
        .find(doc, context)
        .filter(({ release }) => !release || reaches(context.target, release))
        .filter((draft) => !context.failuresOnly || isSerious(draft))
        .map((draft) => ({ rule: transform.id, release: transform.release, ...draft })),
    );
}

/** The findings of an embedded text, at their places in its host. */
function inHost({ toHost, encode }: Embedded, drafts: readonly Ruled[]): Ruled[] {
  const moved = ({ start, end }: Range): Range => ({ start: toHost(start), end: toHost(end) });
  const listOf = oncePer((list: readonly Range[]) => list.map(moved));
  const editsOf = oncePer((edits: readonly Edit[]): Edit[] =>
    edits.map((edit) => ({
      ...moved(edit),
      text: encode?.(edit.text) ?? '',
      list: edit.list && listOf(edit.list),
      isEmbedded: true,
    })),
  );
  return drafts.map((draft) => ({
    ...(encode ? { ...draft, edits: editsOf(draft.edits) } : withoutFix(draft)),
    ...moved(draft),
    unit: draft.unit && toHost(draft.unit),
  }));
}

function draftsIn(doc: Document, rules: Rules): Ruled[] {
  const embedded = embeddedIn(doc).flatMap((part) => inHost(part, draftsIn(part.doc, rules)));
  const places = new Set(embedded.map(({ rule, start }) => `${rule} ${start}`));
  const own = ownDrafts(doc, rules).filter(({ rule, start }) => places.size === 0 || !places.has(`${rule} ${start}`));
  return withoutAlreadyRight(doc, [...own, ...embedded]);
}

/** A paragraph, an item or a table row changes whole or not at all, so its fixes share the lowest grade. */
function withWholeUnits(drafts: Ruled[]): Ruled[] {
  const unitsWith = (grade: Draft['fix']) => new Set(drafts.flatMap(({ fix, unit }) => (fix === grade && unit) || []));
  const manual = unitsWith('manual');
  const review = unitsWith('review');
  return drafts.map((draft) => {
    if (manual.has(draft.unit ?? -1)) return withoutFix(draft);
    return review.has(draft.unit ?? -1) ? { ...draft, fix: 'review' } : draft;
  });
}

/** A doc is not loaded, so nothing in it fails, and its author decides what it says. */
function limitedByRole(doc: Document, draft: Ruled): Ruled {
  if (doc.locked) return withoutFix(draft);
  if (doc.role === 'live' || draft.isSetup || (doc.role === 'other' && doc.kind !== 'markdown')) return draft;
  const fix = draft.fix === 'manual' ? 'manual' : 'review';
  return { ...draft, impact: 'stale', message: `In a doc: ${draft.message}`, fix };
}

const limitedByUse = (doc: Document, draft: Ruled, { project }: Context): Ruled =>
  isSerious(draft) && doc.role === 'live' && project.isIdleHook(doc)
    ? { ...draft, impact: 'stale', message: `In a script that no hook of this project runs: ${draft.message}` }
    : draft;

/** A rule that is also listed in a file beside the settings may be checked against it, so both must change. */
function limitedByCopies(doc: Document, draft: Ruled, { project }: Context): Ruled {
  const isRule = doc.scope === 'project' && draft.fix !== 'manual' && /^"[A-Z][^"]*"$/.test(textOf(doc, draft));
  const copy = isRule ? project.besideSettings(doc).find(({ text }) => text.includes(textOf(doc, draft))) : undefined;
  return copy ? { ...withoutFix(draft), message: `${draft.message} ${copy.path} lists it too: change both.` } : draft;
}

/** The findings of a document, in its order. */
export function inspect(doc: Document, rules: Rules): Finding[] {
  const found = withoutSuppressed(doc, draftsIn(doc, rules));
  const drafts = withWholeUnits(rules.context.failuresOnly ? found.map(withoutFix) : found)
    .map((draft) => limitedByRole(doc, limitedByCopies(doc, draft, rules.context)))
    .map((draft) => limitedByUse(doc, draft, rules.context))
    .sort((a, b) => a.start - b.start);
  return withVerifiedFixes(doc, drafts).map((draft) => placed(doc, draft));
}
