import { inspect } from '../engine/inspect.js';
import { close, type Outcome, type Rules, settle } from '../engine/migration.js';
import { isChanged, revise, unrevised } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import { type Finding, type RuleHit, toFinding, worstFirst } from '../model/finding.js';
import { causeOf } from '../support/errors.js';
import type { Skipped } from '../workspace/documents.js';
import { type Survey, type SurveyOptions, survey } from './survey.js';

export interface PlanOptions extends SurveyOptions {
  /** Also accept the fixes graded `review`. */
  readonly unsafe?: boolean;
}

/** One file with findings. */
export interface PlannedFile {
  readonly doc: Document;
  /** In the order of the file, without the compatibility note. */
  readonly hits: readonly RuleHit[];
  /** What `apply` writes. */
  readonly outcome: Outcome;
  /** With every fix, also those that were not accepted. */
  preview(): Promise<Outcome>;
  /** With exactly these of its hits, and with or without the note that they call for. */
  choose(accepted: readonly RuleHit[], note: boolean): Promise<Outcome>;
}

export interface Plan {
  readonly target: string;
  /** The project that a write is recorded under, for `undo`. */
  readonly root: string;
  readonly cwd: string;
  readonly unsafe: boolean;
  readonly scanned: number;
  readonly skipped: readonly Skipped[];
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly files: readonly PlannedFile[];
  readonly remarks: readonly string[];
}

async function planFile(doc: Document, rules: Rules, unsafe: boolean): Promise<PlannedFile> {
  const all = await inspect(doc, rules);
  const hits = all.filter(rules.isShown);
  const hasFix = (found: RuleHit): boolean => found.fix.grade !== 'manual';
  const accepts = unsafe ? hasFix : (found: RuleHit): boolean => found.fix.grade === 'safe';
  const settled = await settle(doc, all, hits.filter(accepts), accepts, rules);
  const outcome = await close(settled, settled.open, rules);
  return {
    doc,
    hits,
    outcome,
    async preview() {
      const fixed = hits.filter(hasFix);
      if (fixed.every(accepts)) return outcome;
      const written = fixed.flatMap((found) => (accepts(found) ? [] : found.fix.edits.map((edit) => edit.text)));
      // Another scan can only find more where the safe fixes uncovered some, or where a further fix writes a trigger.
      const mayUncover =
        settled.fixed.length + settled.left.length > hits.length ||
        rules.triggersIn(Buffer.from(written.join('\n')), true).size > 0;
      const everything = mayUncover
        ? await settle(doc, all, fixed, hasFix, rules)
        : { ...settled, ...revise(unrevised(doc), fixed), fixed };
      return close(everything, settled.open, rules);
    },
    async choose(accepted, note) {
      const chosen = await settle(doc, all, accepted, () => false, rules);
      return close(chosen, chosen.open, { ...rules, wantsClosing: rules.wantsClosing && note });
    },
  };
}

const hitsOf = ({ hits, outcome }: Pick<PlannedFile, 'hits' | 'outcome'>): readonly RuleHit[] =>
  outcome.closing ? [...hits, outcome.closing].sort((a, b) => a.start - b.start) : hits;

function remarksOnFiles(files: readonly PlannedFile[], gitIgnored: ReadonlySet<string>): string[] {
  const changed = files.filter((file) => isChanged(file.outcome)).map((file) => file.doc);
  const naming = (docs: Document[], remark: string): string[] =>
    docs.length === 0 ? [] : [`${docs[0]?.path}${docs.length > 1 ? ` and ${docs.length - 1} more` : ''}: ${remark}`];
  const isGenerated = (doc: Document): boolean =>
    /^\W*(?:auto-?generated|generated (?:by|from)|do not edit)/im.test(doc.text.slice(0, 1500));
  return [
    ...naming(
      changed.filter((doc) => gitIgnored.has(doc.file)),
      'ignored by git, so only `cc-migrate undo` can take a change back.',
    ),
    ...naming(changed.filter(isGenerated), 'marked as generated, so make sure that the source changes too.'),
  ];
}

export async function planSurveyed(surveyed: Survey, unsafe: boolean): Promise<Plan> {
  const { context, selection, root, cwd, scanned } = surveyed;
  const skipped = [...surveyed.skipped];
  const files: PlannedFile[] = [];
  for (const doc of context.project.documents) {
    try {
      const file = await planFile(doc, surveyed, unsafe);
      if (hitsOf(file).length === 0) continue;
      files.push(file);
      if (doc.locked) skipped.push({ path: doc.path, reason: `not written: ${doc.locked}`, loaded: false });
    } catch (error) {
      skipped.push({ path: doc.path, reason: causeOf(error), loaded: doc.role === 'live' });
    }
  }
  const findings = files.flatMap((file) => hitsOf(file).map((found) => toFinding(file.doc, found))).sort(worstFirst);
  const remarks = surveyed.transforms
    .filter(({ id }) => selection.picks(id))
    .flatMap((transform) => transform.remarks?.(context) ?? []);
  return {
    target: context.target,
    root,
    cwd,
    unsafe,
    scanned,
    skipped,
    findings,
    files,
    remarks: [...remarks, ...remarksOnFiles(files, surveyed.gitIgnored)],
  };
}

/** Finds what is stale and works out the fixes. Writes nothing. */
export const plan = async (options: PlanOptions = {}): Promise<Plan> =>
  planSurveyed(survey(options), Boolean(options.unsafe));
