import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { inspect, type Rules } from '../engine/inspect.js';
import { unrevised } from '../engine/revision.js';
import { settle, startOf } from '../engine/settle.js';
import type { Document } from '../model/document.js';
import { type Finding, keyOf, worstFirst } from '../model/finding.js';
import { lineAround } from '../model/lines.js';
import { matchesOf, type Range, textOf } from '../model/range.js';
import { causeOf, UsageError } from '../support/errors.js';
import { oncePer } from '../support/once.js';
import { isDocument, loadDocument } from '../workspace/documents.js';
import { displayPath, isWithin, realPathOf } from '../workspace/locations.js';
import { outputFile, writeAtomically } from '../write/atomic.js';
import { fingerprintOf, hashOf } from './fingerprint.js';
import { type Accepts, findingsOf, isSafe } from './outcome.js';
import { type PlannedFile, type Run, withOutcomes } from './run.js';

const FORMAT_VERSION = 2;

/** A file's entries, each a rule and a hash. Those of format 1 end in a number, as in `team-name 5f0c…:1`. */
type Recorded = [file: string, entries: string[]];

const folderOf = (cwd: string, path: string): string => realPathOf(dirname(resolve(cwd, path)));

function parsed(text: string): { formatVersion?: number; findings?: Record<string, string[]> } {
  try {
    return text.trim() ? { ...JSON.parse(text) } : { formatVersion: FORMAT_VERSION, findings: {} };
  } catch {
    return {};
  }
}

function read(cwd: string, path: string): Recorded[] | undefined {
  const doc = loadDocument(cwd, resolve(cwd, path), { kind: 'text' });
  if (!doc) return undefined;
  if (!isDocument(doc)) throw new UsageError(`Cannot read the baseline ${path}: ${doc.reason}.`);
  const { formatVersion, findings } = parsed(doc.text);
  if (Number(formatVersion) > FORMAT_VERSION)
    throw new UsageError(`The baseline ${path} is from a newer cc-migrate. Update cc-migrate to use it.`);
  const isList = (list: unknown) => Array.isArray(list) && list.every((entry) => typeof entry === 'string');
  if (!formatVersion || !findings || !Object.values(findings).every(isList))
    throw new UsageError(`${path} is not a baseline of cc-migrate, or it is damaged. Name another file, or remove it.`);
  return Object.entries(findings).map(([key, entries]) => [resolve(folderOf(cwd, path), key), entries]);
}

type Hashes = (doc: Document, finding: Finding) => string[];

const withEveryFix = oncePer(
  (rules: Rules): Rules => ({ ...rules, context: { ...rules.context, failuresOnly: false }, isShown: () => true }),
);

/** A finding's hashes now and after the safe fixes, as `--write` must not make it a new one. */
function acrossFixes({ doc, survey }: PlannedFile, hashes: Hashes): (finding: Finding) => string[] {
  const rules = withEveryFix(survey);
  const { open, current } = settle(startOf(doc, inspect(doc, rules)), isSafe, rules);
  const later = new Map(open.map(({ reported, now }) => [keyOf(reported), hashes(current, now)]));
  return (finding) => [...new Set([...hashes(doc, finding), ...(later.get(keyOf(finding)) ?? [])])];
}

/** In code, format 1 hashed the finding's words, at times with what led up to them, such as `$` or `os.environ["`. */
const widened = ({ start, end }: Range): Range[] =>
  Array.from({ length: 20 }, (_, more) => Math.max(0, start - more)).flatMap((from) => [
    { start: from, end },
    { start: from, end: end + 1 },
  ]);

/** Format 1 hashed a line either before or after the fixes of its day. Today's rename, shorten and renumber other lines. */
const format1Hashes: Hashes = (doc, finding) => {
  if (doc.kind !== 'markdown') return widened(finding).map((range) => hashOf(finding.rule, textOf(doc, range)));
  const line = lineAround(doc, finding.start);
  const renumbered = [-2, -1, 1, 2].map((less) => line.replace(/\d+/, (step) => String(Number(step) - less)));
  const shortened = matchesOf(/\b\w+ ?[:=] ?(?:"[^"]*"|[^\s,)]+)/g, line).map(({ 0: argument }) =>
    line.replace(argument, '\n').replace(/\n, *|, *\n/, ''),
  );
  return [line, ...renumbered, ...shortened]
    .flatMap((text) => [
      text,
      text.replace(/\bTask\b/g, 'Agent'),
      text.replace(/\bAgent(?=\(|\W? ?(?:tool|\P{ASCII}))/gu, 'Task'),
    ])
    .map((text) => hashOf(finding.rule, text));
};

/** The entries that a run cannot judge, as it left out their file or their rule. */
function unjudged([file, entries]: Recorded, { survey, skipped }: Run): string[] {
  const isInside = survey.paths.some((path) => isWithin(path, file) || isWithin(path, realPathOf(file)));
  if (!isInside || skipped.some(({ path, loaded }) => loaded && resolve(survey.cwd, path) === file)) return entries;
  return entries.filter((entry) => survey.leftOut.some((id) => entry.startsWith(`${id} `)));
}

/** Records the findings that fail `--check`, and returns how many there are. */
export function saveBaseline(run: Run, path: string, fails: Accepts): number {
  const { cwd, root } = run.survey;
  const keyFor = (file: string): string => displayPath(folderOf(cwd, path), file);
  const byKey = new Map((read(cwd, path) ?? []).map((recorded) => [keyFor(recorded[0]), unjudged(recorded, run)]));
  let count = 0;
  for (const file of run.files) {
    const failing = findingsOf(file.outcome).filter(fails);
    const hashesOf = acrossFixes(file, (doc, finding) => [fingerprintOf(doc, finding)]);
    const entries = failing.flatMap((finding) => hashesOf(finding).map((hash) => `${finding.rule} ${hash}`));
    const key = keyFor(resolve(cwd, file.doc.path));
    const fresh = new Set(entries);
    byKey.set(key, [...entries, ...(byKey.get(key) ?? []).filter((entry) => !fresh.has(entry))].sort());
    count += failing.length;
  }
  const findings = Object.fromEntries([...byKey].filter(([, entries]) => entries.length > 0).sort());
  try {
    const text = JSON.stringify({ formatVersion: FORMAT_VERSION, findings }, null, 2);
    writeAtomically(outputFile(resolve(cwd, path), root), `${text}\n`);
  } catch (error) {
    throw new UsageError(`Cannot write the baseline to ${path}: ${causeOf(error)}.`);
  }
  return count;
}

/** Each entry passes one finding: the function uses up one with that hash, if one is left. */
function stockOf(entries: readonly string[]): (hash: string) => boolean {
  const counts = new Map<string, number>();
  for (const hash of entries.map((entry) => entry.replace(/^\S+ |:\d+$/g, '')))
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return (hash) => {
    const count = counts.get(hash) ?? 0;
    counts.set(hash, count - 1);
    return count > 0;
  };
}

/** The run without the findings that the baseline records. */
export function withoutBaseline(run: Run, path: string): Run {
  const recorded = read(run.survey.cwd, path);
  if (!recorded) throw new UsageError(`The baseline ${path} does not exist. Add --update-baseline to create it.`);
  const byFile = new Map(recorded.map(([file, entries]) => [realPathOf(file), entries]));
  const hasFormat1 = recorded.some(([, entries]) => entries.some((entry) => entry.includes(':')));
  // A file that is gone may have been renamed.
  const takeMoved = stockOf(recorded.flatMap(([file, entries]) => (existsSync(file) ? [] : entries)));
  let known = 0;
  const rest = withOutcomes(run, (file) => {
    const { doc, outcome } = file;
    const takeOwn = stockOf(byFile.get(doc.file) ?? []);
    const olderHashes = hasFormat1 ? acrossFixes(file, format1Hashes) : () => [];
    const isRecorded = (finding: Finding): boolean =>
      [fingerprintOf(doc, finding), ...olderHashes(finding)].some((hash) => takeOwn(hash) || takeMoved(hash));
    const passed = new Set(findingsOf(outcome).sort(worstFirst).filter(isRecorded));
    known += passed.size;
    const fixed = outcome.fixed.filter((finding) => !passed.has(finding));
    const left = outcome.left.filter((finding) => !passed.has(finding));
    // The totals then speak only of files with something new to fix.
    return { ...outcome, ...(fixed.length === 0 && unrevised(doc)), fixed, left };
  });
  return { ...rest, files: rest.files.filter(({ outcome }) => findingsOf(outcome).length > 0), known };
}
