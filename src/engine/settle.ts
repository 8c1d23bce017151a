import type { Document } from '../model/document.js';
import { type Finding, keyOf, placed } from '../model/finding.js';
import { textAfter, textBefore } from '../model/lines.js';
import type { Range } from '../model/range.js';
import { groupsByKey } from '../support/grouped.js';
import { compatible } from './compose.js';
import { inspect, type Rules, triggeredBy } from './inspect.js';
import { originalRange, type Revision, revise, revisedRange, unrevised, writtenRanges } from './revision.js';

import { soundFixes } from './verify.js';

/** A finding that is still open. */
export interface Open {
  /** As it is reported: placed in the original. */
  readonly reported: Finding;
  /** Placed in the current text, with the edits for that text. */
  readonly now: Finding;
}

/** A document after some of its fixes. */
export interface Progress extends Revision {
  /** Shown or not. */
  readonly open: readonly Open[];
  /** What was fixed, or went with another fix. */
  readonly fixed: readonly Finding[];
}

/** A finding's fix, or edits from elsewhere. */
type Applied = Pick<Finding, 'edits'> & Partial<Pick<Finding, 'fix'>>;

export const startOf = (doc: Document, findings: readonly Finding[]): Progress => ({
  ...unrevised(doc),
  open: findings.map((finding) => ({ reported: finding, now: finding })),
  fixed: [],
});

const linesAround = (doc: Document, ranges: readonly Range[]): string[] =>
  ranges.map(({ start, end }) => textBefore(doc, start) + doc.text.slice(start, end) + textAfter(doc, end));

/** After the rules' own fixes, a transform can have something new to say only if it had a finding, or a changed line has or had its trigger. */
function affectedBy({ original, current, splices }: Revision, { open }: Progress, rules: Rules): Rules {
  const lines = [...linesAround(original, splices), ...linesAround(current, writtenRanges(splices))];
  const ids = new Set(open.map(({ now }) => now.rule));
  const only = new Set([
    ...rules.transforms.filter(({ id }) => ids.has(id)),
    ...triggeredBy(lines.join('\n'), current, rules),
  ]);
  return current.kind === 'markdown' ? { ...rules, only } : rules;
}

/** Applies fixes that refer to the current text, scans the result, and tells the findings that were there before. */
export function advance(progress: Progress, fixes: readonly Applied[], rules: Rules, areOwnFixes = false): Progress {
  const step = revise(unrevised(progress.current), fixes);
  const revision = revise(progress, fixes);
  const applied = new Set(fixes);
  const keyAfter = ({ now }: Open): string => keyOf({ ...now, ...revisedRange(step, now) });
  const earlier = groupsByKey(
    progress.open.filter(({ now }) => !applied.has(now)),
    keyAfter,
  );
  const stillOpen = new Set<Open | undefined>();
  const open = inspect(revision.current, areOwnFixes ? affectedBy(step, progress, rules) : rules).map((now): Open => {
    // Inside rewritten text, all places are that text's start.
    const twin = earlier.get(keyOf({ ...now, ...revisedRange(step, originalRange(step, now)) }))?.shift();
    stillOpen.add(twin);
    return { now, reported: placed(revision.original, now, twin?.reported ?? originalRange(revision, now)) };
  });
  // A finding that went with another's fix counts at that fix's grade.
  const grade = (['review', 'safe'] as const).find((one) => fixes.some(({ fix }) => fix === one));
  const gone = progress.open
    .filter((one) => !stillOpen.has(one))
    .map(({ reported, now }) =>
      applied.has(now) || !grade || reported.fix === 'safe' ? reported : { ...reported, fix: grade },
    );
  return { ...revision, open, fixed: [...progress.fixed, ...gone] };
}

/** Fixes that overlap wait for the next round, and a fix may uncover another. */
const MAX_ROUNDS = 8;

/** Applies the fixes that `accepts` takes, until it takes nothing further. */
export function settle(start: Progress, accepts: (finding: Finding) => boolean, rules: Rules): Progress {
  let progress = start;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const accepted = progress.open
      .filter(({ reported }) => reported.fix !== 'manual' && rules.isShown(reported) && accepts(reported))
      .map(({ now }) => now);
    const fixes = soundFixes(progress.current, compatible(accepted));
    if (fixes.length === 0) return progress;
    progress = advance(progress, fixes, rules, true);
  }
  throw new Error('its fixes undo each other, so none was applied');
}
