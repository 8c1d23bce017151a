import { oldestReleaseRemarks } from '../../transforms/checks/too-new/index.js';
import { inspect } from '../engine/inspect.js';
import { isChanged } from '../engine/revision.js';
import { startOf } from '../engine/settle.js';
import type { Transform } from '../engine/transform.js';
import { type Document, isScript } from '../model/document.js';
import { type Finding, worstFirst } from '../model/finding.js';
import { causeOf, UsageError } from '../support/errors.js';
import type { Skipped } from '../workspace/documents.js';
import {
  type Accepts,
  type FilePlan,
  findingsOf,
  hasFix,
  isSafe,
  type Outcome,
  outcomeOf,
  resolve,
} from './outcome.js';
import { remarksOn } from './remarks.js';
import { type Survey, type SurveyOptions, survey } from './survey.js';

export interface PlanOptions extends SurveyOptions {
  /** Also accept the fixes graded `review`. */
  readonly unsafe?: boolean;
  /** Accept no fix, which spares applying them and scanning the result. */
  readonly findOnly?: boolean;
}

export interface PlannedFile extends FilePlan {
  /** What a write would do to it. */
  readonly outcome: Outcome;
  /** The file with every fix and every change of a model, where `resolve` cannot give that. */
  readonly preview?: PlannedFile;
}

/** What was found, and what a write would do. */
export interface Run {
  readonly survey: Survey;
  readonly unsafe: boolean;
  readonly findOnly?: boolean;
  /** One for each checkout, where there are several. */
  readonly parts?: readonly Run[];
  readonly files: readonly PlannedFile[];
  readonly skipped: readonly Skipped[];
  readonly remarks: readonly string[];
  /** How many more findings there are, which a baseline holds. */
  readonly known?: number;
}

export const acceptedBy = (unsafe: boolean): Accepts => (unsafe ? hasFix : isSafe);

/** Each file with the rules that look at it. */
function subjectsOf(surveyed: Survey): Map<Document, Survey> {
  const { transforms, context, bystanders } = surveyed;
  const only = (isWanted: (transform: Transform) => unknown): Survey => ({
    ...surveyed,
    only: new Set(transforms.filter(isWanted)),
  });
  const forLive = only(({ isHarmless }) => !context.failuresOnly || !isHarmless);
  const forDocs = only(({ isForSetup }) => !context.failuresOnly || isForSetup);
  const forTests = only(({ isForTests }) => isForTests);
  const subjects = new Map(context.project.documents.map((doc) => [doc, doc.role === 'doc' ? forDocs : forLive]));
  for (const test of bystanders.filter(isScript)) subjects.set(test, forTests);
  return subjects;
}

/** With `findOnly`, the migrated files are not known. */
function remarksOfRules(
  { context, selection, transforms }: Survey,
  changes: readonly Outcome[],
  findOnly = false,
): string[] {
  const remarks = transforms.filter(({ id }) => selection.picks(id)).flatMap((one) => one.remarks?.(context) ?? []);
  return !findOnly && selection.picks('too-new')
    ? [...remarks, ...oldestReleaseRemarks(context.project, changes)]
    : remarks;
}

export function runOf(surveyed: Survey, { unsafe = false, findOnly }: PlanOptions): Run {
  const skipped = [...surveyed.skipped];
  const files: PlannedFile[] = [];
  for (const [doc, rules] of subjectsOf(surveyed)) {
    try {
      const file = { doc, survey: surveyed, start: startOf(doc, inspect(doc, rules)) };
      const outcome = findOnly ? outcomeOf(file.start, surveyed) : resolve(file, acceptedBy(unsafe));
      if (findingsOf(outcome).length === 0) continue;
      files.push({ outcome, ...file });
      if (doc.locked) skipped.push({ path: doc.path, reason: `not written: ${doc.locked}`, loaded: false });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const reason = error instanceof RangeError ? 'it is nested too deeply' : causeOf(error);
      skipped.push({ path: doc.path, reason, loaded: doc.role === 'live' });
    }
  }
  const changes = files.map(({ outcome }) => outcome).filter(isChanged);
  const remarks = [...remarksOfRules(surveyed, changes, findOnly), ...remarksOn(changes, surveyed)];
  return { survey: surveyed, unsafe, findOnly, files, skipped, remarks };
}

/** Finds what is stale and works out the fixes. Writes nothing. */
export const planRun = (options: PlanOptions): Run => runOf(survey(options), options);

export const withOutcomes = (run: Run, outcomeFor: (file: PlannedFile) => Outcome): Run => ({
  ...run,
  files: run.files.map((file) => ({ ...file, outcome: outcomeFor(file) })),
});

/** Whether a write would apply every fix of the file. */
export const isWhole = ({ outcome }: PlannedFile): boolean => !outcome.left.some(hasFix);

export const changesOf = ({ files }: Run): Outcome[] => files.map(({ outcome }) => outcome).filter(isChanged);

/** Worst first. */
export const allFindingsOf = ({ files }: Run): Finding[] =>
  files.flatMap(({ outcome }) => findingsOf(outcome)).sort(worstFirst);

/** Each finding counts once, so the two add up to the number of findings. */
export interface Totals {
  readonly fixed: number;
  readonly left: number;
}

export function totalsOf({ files }: Run): Totals {
  const sum = (list: keyof Totals): number => files.reduce((total, { outcome }) => total + outcome[list].length, 0);
  return { fixed: sum('fixed'), left: sum('left') };
}
