import { type Revision, revise, unrevised } from '../engine/revision.js';
import { advance, type Open } from '../engine/settle.js';
import { damageByRemark, outlineDamage } from '../engine/structure.js';
import { isSerious, keyOf } from '../model/finding.js';
import type { Survey } from '../plan/survey.js';
import { treeOf } from '../syntax/trees.js';
import type { Answer, AnswerEdit } from './answer.js';
import { type Change, changeOf } from './change.js';
import { type Judged, withFlags } from './dependent.js';
import type { Job } from './job.js';
import { refusalOfResult, refusalOfText } from './refusals.js';

export interface Refusal extends Pick<AnswerEdit, 'from' | 'to' | 'why'> {
  /** Completes "The edit …". */
  readonly reason: string;
}

/** An answer, sorted. Scanned text may have steered the model, so nothing in an answer is trusted. */
export interface Judgement {
  readonly changes: readonly Judged[];
  readonly refusals: readonly Refusal[];
  /** The findings that were asked about and are still there. */
  readonly open: readonly Open[];
}

function refusalOfRange({ from, to }: AnswerEdit, job: Job, all: readonly AnswerEdit[]): string | undefined {
  if (![from, to].every(Number.isInteger) || from > to || from < job.from || to > job.to)
    return `has a range outside lines ${job.from} to ${job.to}`;
  return all.filter((other) => other.from <= to && from <= other.to).length > 1 ? 'overlaps another edit' : undefined;
}

function damageOf(revision: Revision): string | undefined {
  const { original, current } = revision;
  if (original.kind === 'markdown')
    return refusalOfResult(original, current) ?? outlineDamage(revision) ?? damageByRemark(revision);
  return treeOf(current)?.isValid ? undefined : 'leaves code that does not parse';
}

/** A finding is new if it was not open before, nor one of its rule in the lines that its edit replaced. */
function newFindingOf({ base }: Job, changes: readonly Change[], survey: Survey): string | undefined {
  const known = new Set(base.open.map(({ reported }) => keyOf(reported)));
  // A roster that becomes spawns brings its models along.
  const choices = new Set(survey.transforms.flatMap(({ id, isChoice }) => (isChoice ? [id] : [])));
  const fresh = advance(base, changes, survey).open.find(
    ({ reported }) => !known.has(keyOf(reported)) && (isSerious(reported) || !choices.has(reported.rule)),
  );
  return fresh && `brings a new finding: ${fresh.now.message}`;
}

/** The edits are tried together, as one may need another. Only after a fault are they tried one by one. */
function sortByEffect(job: Job, changes: readonly Change[], survey: Survey): [Change[], Refusal[]] {
  const faultOf = (some: readonly Change[]): string | undefined =>
    damageOf(revise(unrevised(job.base.current), some)) ?? newFindingOf(job, some, survey);
  if (changes.length === 0 || !faultOf(changes)) return [[...changes], []];
  const [kept, refusals]: [Change[], Refusal[]] = [[], []];
  for (const change of changes) {
    const reason = faultOf([...kept, change]);
    if (reason) refusals.push({ ...change, reason });
    else kept.push(change);
  }
  return [kept, refusals];
}

export function judge(job: Job, { edits }: Required<Answer>, survey: Survey): Judgement {
  const doc = job.base.current;
  const early: Refusal[] = [];
  const candidates = edits
    .toSorted((a, b) => a.from - b.from)
    .flatMap((edit) => {
      const badRange = refusalOfRange(edit, job, edits);
      const change = badRange ? undefined : changeOf(doc, edit);
      const reason = badRange ?? (change && refusalOfText(doc, change));
      if (reason) early.push({ ...edit, reason });
      return change && !reason ? [change] : [];
    });
  const [changes, late] = sortByEffect(job, candidates, survey);

  const left = new Set(advance(job.base, changes, survey).open.map(({ reported }) => keyOf(reported)));
  return {
    changes: withFlags(changes, job),
    refusals: [...early, ...late],
    open: job.asked.filter(({ reported }) => left.has(keyOf(reported))),
  };
}
