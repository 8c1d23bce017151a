import { dirname, resolve } from 'node:path';
import { unrevised } from '../engine/revision.js';
import { type Finding, failsCheck } from '../model/finding.js';
import { causeOf, UsageError } from '../support/errors.js';
import { isDocument, loadDocument } from '../workspace/documents.js';
import { displayPath } from '../workspace/locations.js';
import { outputFile, writeAtomically } from '../write/atomic.js';
import { fingerprintsOf } from './fingerprint.js';
import { findingsOf } from './outcome.js';
import { type PlannedFile, type Run, withOutcomes } from './run.js';

const FORMAT_VERSION = 1;

/** By path from the baseline's folder: the rule and the fingerprint of each finding. */
type Entries = Record<string, string[]>;

/** Nothing if there is no such file. */
function entriesIn(cwd: string, path: string): Entries | undefined {
  const doc = loadDocument(cwd, resolve(cwd, path), { kind: 'text' });
  if (doc && !isDocument(doc)) throw new UsageError(`Cannot read the baseline ${path}: ${doc.reason}.`);
  if (!doc) return undefined;
  let content: { formatVersion?: unknown; findings?: Entries } | undefined;
  try {
    content = doc.text.trim() ? JSON.parse(doc.text) : { formatVersion: FORMAT_VERSION, findings: {} };
  } catch {
    // It is refused below, without quoting it.
  }
  if (Number(content?.formatVersion) > FORMAT_VERSION)
    throw new UsageError(`The baseline ${path} is from a newer cc-migrate. Update cc-migrate to use it.`);
  if (
    content?.formatVersion !== FORMAT_VERSION ||
    !content.findings ||
    !Object.values(content.findings).every(Array.isArray)
  )
    throw new UsageError(`${path} is not a baseline of cc-migrate, or it is damaged. Name another file, or remove it.`);
  return content.findings;
}

/** An open finding is known by its line as the safe fixes leave it, so that `--write` does not make it a new one. */
function entriesOf({ doc, outcome: { fixed, open, current } }: PlannedFile): Map<Finding, string> {
  const fingerprints = [
    ...fingerprintsOf(doc, fixed),
    ...fingerprintsOf(
      current,
      open.map(({ now }) => now),
    ),
  ];
  const findings = [...fixed, ...open.map(({ reported }) => reported)];
  return new Map(findings.map((finding, index) => [finding, `${finding.rule} ${fingerprints[index]}`]));
}

const keyOf = ({ survey }: Run, path: string, { doc }: PlannedFile): string =>
  displayPath(dirname(resolve(survey.cwd, path)), doc.file);

/** Records the findings that fail `--check`, and returns how many there are. */
export function saveBaseline(run: Run, path: string): number {
  const { cwd, root } = run.survey;
  entriesIn(cwd, path);
  const recorded = run.files
    .map(
      (file) =>
        [
          keyOf(run, path, file),
          [...entriesOf(file)].flatMap(([finding, entry]) => (failsCheck(finding) ? [entry] : [])).sort(),
        ] as const,
    )
    .filter(([, entries]) => entries.length > 0);
  try {
    const content = { formatVersion: FORMAT_VERSION, findings: Object.fromEntries(recorded) };
    writeAtomically(outputFile(resolve(cwd, path), root), `${JSON.stringify(content, null, 2)}\n`);
  } catch (error) {
    throw new UsageError(`Cannot write the baseline to ${path}: ${causeOf(error)}.`);
  }
  return recorded.reduce((count, [, entries]) => count + entries.length, 0);
}

/** The run without the findings that the baseline records. */
export function withoutBaseline(run: Run, path: string): Run {
  const entries = entriesIn(run.survey.cwd, path);
  if (!entries) throw new UsageError(`The baseline ${path} does not exist. Add --update-baseline to create it.`);
  let passed = 0;
  const rest = withOutcomes(run, (file) => {
    const [recorded, own] = [new Set(entries[keyOf(run, path, file)]), entriesOf(file)];
    const isNew = (finding: Finding): boolean => !recorded.has(own.get(finding) as string);
    const { fixed, left } = file.outcome;
    passed += findingsOf(file.outcome).filter((finding) => !isNew(finding)).length;
    return {
      ...file.outcome,
      // The totals then speak only of files with something new to fix.
      ...(!fixed.some(isNew) && unrevised(file.doc)),
      fixed: fixed.filter(isNew),
      left: left.filter(isNew),
    };
  });
  const files = rest.files.filter(({ outcome }) => findingsOf(outcome).length > 0);
  return { ...rest, files, known: passed };
}
