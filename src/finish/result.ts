import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { originalRange, type Revision, revisedRange } from '../engine/revision.js';
import { advance, type Progress, settle, startOf } from '../engine/settle.js';
import type { Document } from '../model/document.js';
import { type Edit, replace } from '../model/edit.js';
import { type Finding, found, keyOf, MODEL_RULE, placed } from '../model/finding.js';
import { lineIndexAt, lineRange, lineStart } from '../model/lines.js';
import { applyRun } from '../plan/apply.js';
import { type Outcome, outcomeOf, type Reply } from '../plan/outcome.js';
import { remarksOn } from '../plan/remarks.js';
import { acceptedBy, changesOf, type PlannedFile, type Run } from '../plan/run.js';
import type { Survey } from '../plan/survey.js';
import { hunksBetween } from '../report/hunks.js';
import { MASK } from '../report/sanitize.js';
import { UsageError } from '../support/errors.js';
import { ancestorsOf, isWithin } from '../workspace/locations.js';
import { withBom } from '../workspace/read.js';
import { bytesIfThere, holdsText, unwritableBecause } from '../write/atomic.js';
import type { WriteResult } from '../write/write.js';
import { type DraftChange, lineOf, type Replacement } from './change.js';
import { lineOfNote, type OpenDraft, replay, type Texts } from './draft.js';
import type { DraftFiles } from './files.js';
import { refusalOf } from './guard/refusals.js';
import { screenOf } from './mask.js';

export interface DraftChoice {
  accepts(change: DraftChange): boolean;
  /** Also the rules' fixes that are graded `review`, but for harmless choices such as a teammate mode. */
  readonly unsafe: boolean;
}

/** What a write of a draft would do. */
export interface DraftResult {
  readonly run: Run;
  /** The model's changes that are part of it. */
  readonly changes: readonly DraftChange[];
  /** Those that stay in the draft: not accepted, or built on one that is not. */
  readonly waiting: readonly DraftChange[];
}

export const hasPassed = ({ flags }: DraftChange): boolean => flags.length === 0;

/** The reason and the flags of a change, for its author. */
export const describeChange = ({ number, why, flags }: DraftChange): string =>
  `Change ${number}: ${why.replace(/[^.!?。]$/, '$&.')}${flags.length > 0 ? ` Flagged, as it ${flags.join('; ')}.` : ''}`;

/** The edits that turn a document into a text with LF line ends. The other lines keep their own ends. */
export function editsTo(doc: Document, text: string): Edit[] {
  const target = { text };
  return hunksBetween(doc.text.replaceAll('\r\n', '\n'), text, 0).map(({ oldStart, oldLines, newStart, newLines }) =>
    replace(
      { start: lineStart(doc, oldStart - 1), end: lineStart(doc, oldStart - 1 + oldLines) },
      text.slice(lineStart(target, newStart - 1), lineStart(target, newStart - 1 + newLines)),
    ),
  );
}

/** A change is whole across its files, so one that cannot be written must be known before the first is. */
function isWritable({ file }: Document): boolean {
  try {
    accessSync(ancestorsOf(dirname(file)).find(existsSync) as string, constants.W_OK);
    return !unwritableBecause(statSync(file, { throwIfNoEntry: false }));
  } catch {
    return false;
  }
}

/** The guard judged each change on top of all before it, so it judges the chosen ones together once more. */
function soundPart(changes: readonly DraftChange[], files: DraftFiles): { texts: Texts; applied: DraftChange[] } {
  const { texts, applied } = replay(changes, files);
  const unsound = [...texts].filter(
    ([doc, text]) =>
      !files.copiesOf(doc).every(isWritable) ||
      refusalOf(files.withText(doc, files.maskedOf(doc).text), files.withText(doc, text)),
  );
  const paths = new Set(unsound.flatMap(([doc]) => files.copiesOf(doc).map(files.pathOf)));
  const rest = applied.filter(({ replacements }) => !replacements.some(({ path }) => paths.has(path)));
  return rest.length === applied.length ? { texts, applied } : soundPart(rest, files);
}

/** Each replacement in a file, with its change. */
function replacementsIn(
  doc: Document,
  changes: readonly DraftChange[],
  { files }: OpenDraft,
): [Replacement, DraftChange][] {
  const paths = files.copiesOf(doc).map(files.pathOf);
  return changes.flatMap((change) =>
    change.replacements
      .filter(({ path }) => paths.includes(path))
      .map((one): [Replacement, DraftChange] => [one, change]),
  );
}

/** A change as a report shows it: a finding of the rule `finish`, at a line of a revision's text. */
function findingFor(change: DraftChange, revision: Revision, line: number, count = 0): Finding {
  const range = {
    start: lineStart(revision.current, Math.max(0, line - 1)),
    end: lineStart(revision.current, Math.max(0, line - 1 + count)),
  };
  const draft = found(originalRange(revision, range), 'stale', describeChange(change));
  return placed(revision.original, { ...draft, rule: MODEL_RULE, fix: hasPassed(change) ? 'safe' : 'review' });
}

/** How many lines a replacement starts with only to be unique. */
function contextOf({ before, after }: Replacement): number {
  const lines = after.split('\n');
  return Math.max(
    0,
    before.split('\n').findIndex((line, index) => line !== lines[index]),
  );
}

interface Chosen extends Omit<DraftResult, 'run'> {
  readonly draft: OpenDraft;
  readonly texts: Texts;
  readonly survey: Survey;
  readonly unsafe: boolean;
}

function repliesIn(doc: Document, edited: Progress, { draft, texts }: Chosen): Reply[] {
  const first = draft.files.firstCopyOf(doc);
  return draft.stored.notes
    .filter(({ path }) => path === draft.files.pathOf(first))
    .flatMap((note) => {
      const text = texts.get(first) ?? draft.files.maskedOf(first).text;
      const at = lineOfNote(note, text);
      const start = lineStart(edited.current, (at || note.line) - 1);
      const line = lineIndexAt(doc, originalRange(edited, { start, end: start }).start) + 1;
      const reply = { path: doc.path, line, kind: note.kind, text: note.text };
      const about = edited.open.filter(({ now }) => now.line <= at && at <= now.endLine);
      const keyed = about.map(({ reported }) => ({ ...reply, key: keyOf(reported) }));
      return keyed.length > 0 || note.kind === 'keep' ? keyed : [reply];
    });
}

/** The safe fixes, then the model's changes, then the fixes that were held back. */
function planFor(doc: Document, chosen: Chosen): PlannedFile {
  const { draft, texts, survey } = chosen;
  const first = draft.files.firstCopyOf(doc);
  const base = draft.files.baseOf(doc);
  const text = texts.get(first);
  const edits = text === undefined ? [] : editsTo(base.current, draft.files.withText(first, text).text);
  const edited = texts.size > 0 ? advance(base, [{ edits }], survey) : base;
  const replies = repliesIn(doc, edited, chosen);
  const accepts = (finding: Finding): boolean =>
    acceptedBy(chosen.unsafe && draft.files.isInScope(finding))(finding) &&
    !replies.some(({ key, kind }) => key === keyOf(finding) && (kind === 'keep' || finding.fix !== 'safe'));
  const settled = settle(edited, accepts, survey);
  const hasLines = ({ current }: Progress, lines: string): boolean =>
    lines
      .split(MASK)
      .every((part) => current.text.replaceAll('\r\n', '\n').includes(part.replaceAll('\0\n', '').trimEnd()));
  // A fix must not take away the lines that a waiting change replaces.
  const spoils =
    settled !== edited &&
    replacementsIn(doc, chosen.waiting, draft).some(
      ([{ before }]) => hasLines(edited, before) && !hasLines(settled, before),
    );
  const told = replacementsIn(doc, chosen.changes, draft).map(([replacement, change]) => {
    const line = lineOf(replacement.before, draft.files.maskedOf(first).text);
    return line > 0
      ? findingFor(
          change,
          base,
          line + contextOf(replacement),
          replacement.before.split('\n').length - 1 - contextOf(replacement),
        )
      : findingFor(change, edited, lineOf(replacement.after, text ?? '') + contextOf(replacement));
  });
  const outcome: Outcome = {
    ...outcomeOf(spoils ? edited : settled, survey, told),
    isNew: draft.files.isNew(doc),
    screen: told.length > 0 ? screenOf(doc) : undefined,
  };
  return {
    doc,
    survey,
    start: startOf(
      doc,
      base.open.map(({ reported }) => reported),
    ),
    replies,
    outcome,
  };
}

/** A copy that Claude Code does not load gets no fix of its own, and takes the text of the one that it loads. */
function likeFirstCopy(file: PlannedFile, first: PlannedFile | undefined, survey: Survey): PlannedFile {
  const { doc, outcome } = file;
  if (
    !first ||
    first === file ||
    first.outcome.edits.length === 0 ||
    first.outcome.current.text === outcome.current.text
  )
    return file;
  const edits = editsTo(doc, first.outcome.current.text.replaceAll('\r\n', '\n'));
  return {
    ...file,
    outcome: { ...outcome, ...outcomeOf(advance(startOf(doc, []), [{ edits }], survey), survey, outcome.edits) },
  };
}

/** The draft is the whole project's, but a change to workflows that lie outside the named paths stays out of a write. */
function isWithinPaths({ replacements }: DraftChange, { files, survey }: OpenDraft): boolean {
  const isNamed = ({ file }: Document): boolean => survey.paths.some((path) => isWithin(path, file));
  return replacements.some(({ path }) => {
    const workflows = survey.context.project.workflowsOf(files.at(path) as Document).filter(({ entry }) => entry);
    return workflows.length === 0 || workflows.some((workflow) => workflow.files.some(isNamed));
  });
}

/** Works out a write of the safe fixes and the accepted changes. Writes nothing. */
export function resultOf(draft: OpenDraft, { accepts, unsafe }: DraftChoice): DraftResult {
  const { files } = draft;
  const asked = draft.changes.filter((change) => isWithinPaths(change, draft));
  const { texts, applied } = soundPart(asked.filter(accepts), files);
  const waiting = asked.filter((change) => !applied.includes(change));
  const survey = files.surveyWith(texts);
  const chosen = { draft, texts, survey, unsafe, changes: applied, waiting };
  const noted = draft.stored.notes.flatMap(({ path }) => files.at(path) ?? []);
  const docs = [...files.run.files.map(({ doc }) => doc), ...[...draft.texts.keys(), ...noted].flatMap(files.copiesOf)];
  const planned = new Map([...new Set(docs)].map((doc) => [doc, planFor(doc, chosen)]));
  const all = [...planned].map(([doc, file]) => likeFirstCopy(file, planned.get(files.firstCopyOf(doc)), survey));
  const blocked = [...draft.texts.keys()].flatMap(files.copiesOf).filter((doc) => !isWritable(doc));
  const skipped = blocked.map(({ path }) => ({
    path,
    reason: 'not written: it is read-only or has hard links, so its changes wait',
    loaded: true,
  }));
  const run = {
    ...files.run,
    survey,
    unsafe,
    findOnly: false,
    files: all,
    skipped: [...files.run.skipped, ...skipped],
  };
  const bystanders = survey.bystanders.filter(({ file }) => !all.some(({ doc }) => doc.file === file));
  const remarks = new Set([...run.remarks, ...remarksOn(changesOf(run), { ...survey, bystanders })]);
  return { run: { ...run, remarks: [...remarks] }, changes: applied, waiting };
}

/** The result with a preview of every change and fix, as a dry run shows it. */
export function withPreview(draft: OpenDraft, { run }: DraftResult): Run {
  const whole = resultOf(draft, { accepts: () => true, unsafe: true }).run.files;
  return { ...run, files: run.files.map((file, index) => ({ ...file, preview: whole[index] })) };
}

/** The model's questions and keeps, at their lines before or after the write. */
export const repliesOf = ({ files }: Run, isWritten: boolean): Reply[] =>
  files.flatMap(({ doc, outcome, replies = [] }) =>
    replies.map((reply) => {
      const { start } = revisedRange(outcome, lineRange(doc, reply.line - 1));
      return isWritten ? { ...reply, line: lineIndexAt(outcome.current, start) + 1 } : reply;
    }),
  );

/** Records the originals for `undo`, and writes. If a file has changed since it was read, nothing is written. */
export function writeResult(
  draft: OpenDraft,
  { run, changes }: DraftResult,
  onWait?: (process: number) => void,
): WriteResult & { run: Run } {
  const edited = changesOf(run).find(
    ({ original, isNew }) =>
      !holdsText(bytesIfThere(original.file), isNew ? null : withBom(original.text, original.bom)),
  );
  if (edited)
    throw new UsageError(`${edited.original.path} changed since it was read, so nothing was written. Run this again.`);
  const result = applyRun(run, onWait);
  const marked = (one: DraftChange): DraftChange =>
    changes.some(({ number }) => number === one.number) ? { ...one, isWritten: true } : one;
  if (changes.length > 0) draft.locked(() => draft.save({ changes: draft.stored.changes.map(marked) }));
  return result;
}
