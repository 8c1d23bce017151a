import { isChanged, revise, unrevised } from '../engine/revision.js';
import { advance } from '../engine/settle.js';
import { suppressionFor } from '../engine/suppression.js';
import { replace } from '../model/edit.js';
import { type Finding, isSerious, keyOf, worstFirst } from '../model/finding.js';
import { lineAround } from '../model/lines.js';
import { namedFilesOf } from './checkouts.js';
import { fingerprintsOf } from './fingerprint.js';
import { hasFix, isSafe, type Outcome, outcomeOf, resolve } from './outcome.js';
import type { PlannedFile, Run } from './run.js';

/** One question: the findings of a line, and those that share a fix with them. */
export interface Step {
  /** It stays the same when the file is scanned again after an edit elsewhere. */
  readonly id: string;
  readonly file: PlannedFile;
  readonly findings: [Finding, ...Finding[]];
}

/** `true` applies the step's fixes, `false` leaves them, and a text is the reason to ignore its findings. */
export type Answer = boolean | string;

export type Answers = ReadonlyMap<string, Answer>;

/** In place of a step's id, it answers for every safe fix. */
export const SAFE_FIXES = 'safe';

/** What puts findings into one step. */
const tiesOf = (finding: Finding): unknown[] =>
  [`line ${finding.line}`, hasFix(finding) && finding.edits, finding.unit].filter(Boolean);

function stepsIn(file: PlannedFile): Step[] {
  const findings = file.start.open.map(({ reported }) => reported).filter(file.survey.isShown);
  const fingerprints = fingerprintsOf(file.doc, findings);
  const stepBy = new Map<unknown, Step>();
  return findings.flatMap((finding, index) => {
    const ties = tiesOf(finding);
    const known = ties.map((tie) => stepBy.get(tie)).find(Boolean);
    known?.findings.push(finding);
    const step: Step = known ?? { id: `${file.doc.path} ${fingerprints[index]}`, file, findings: [finding] };
    for (const tie of ties) stepBy.set(tie, step);
    return known ? [] : [step];
  });
}

/** File by file, worst first. The steps that fail come before all harmless ones. */
export function stepsOf(run: Run): Step[] {
  const worstOf = (steps: readonly Step[]) => steps.flatMap(({ findings }) => findings).sort(worstFirst)[0] as Finding;
  return namedFilesOf(run)
    .map(stepsIn)
    .filter((steps) => steps.length > 0)
    .map((steps) => ({ steps, worst: worstOf(steps) }))
    .sort((a, b) => worstFirst(a.worst, b.worst))
    .flatMap(({ steps }) => steps)
    .sort((a, b) => Number(b.findings.some(isSerious)) - Number(a.findings.some(isSerious)));
}

/** The file after the answers to its steps. A fix that an accepted one uncovers on the same line goes with it. */
export function answered(file: PlannedFile, steps: readonly Step[], answers: Answers): Outcome {
  const own = steps.filter((step) => step.file === file);
  const answerTo = new Map(
    own.flatMap(({ id, findings }) => findings.map((finding) => [keyOf(finding), answers.get(id)] as const)),
  );
  const acceptedLines = new Set(
    own.flatMap(({ id, findings }) => (answers.get(id) === true ? findings.map(({ line }) => line) : [])),
  );
  const accepts = (finding: Finding): boolean =>
    (answers.has(SAFE_FIXES) && isSafe(finding)) ||
    (answerTo.has(keyOf(finding)) ? answerTo.get(keyOf(finding)) === true : acceptedLines.has(finding.line));
  const outcome = resolve(file, accepts);
  const reasonFor = ({ reported }: Outcome['open'][number]) => answerTo.get(keyOf(reported));
  const comments = outcome.open.flatMap((one) => {
    const reason = reasonFor(one);
    const comment = typeof reason === 'string' ? suppressionFor(outcome.current, one.now, reason) : undefined;
    return comment ? [{ edits: [comment] }] : [];
  });
  return comments.length === 0
    ? outcome
    : outcomeOf({ ...advance(outcome, comments, file.survey), fixed: outcome.fixed }, file.survey);
}

const reasonsOf = ({ findings }: Step): string => findings.map(({ fix, message }) => fix + message).join();
const wordsOf = ({ file, findings }: Step): string => lineAround(file.doc, findings[0].start).trim();

/** The steps that one answer settles: the same findings in the same file, with no fix, or on the same words elsewhere. */
export function identicalTo(step: Step, open: readonly Step[]): Step[] {
  const reasons = reasonsOf(step);
  const isManual = !step.findings.some(hasFix);
  return open.filter(
    (other) =>
      reasonsOf(other) === reasons && (isManual || other.file === step.file || wordsOf(other) === wordsOf(step)),
  );
}

/** What some steps of a file look like over the answers so far; nothing if those have dealt with them. */
export function viewOf(file: PlannedFile, asked: readonly Step[], steps: readonly Step[], answers: Answers) {
  const before = answered(file, steps, answers);
  const after = answered(file, steps, new Map([...answers, ...asked.map(({ id }) => [id, true] as const)]));
  const keys = new Set(asked.flatMap(({ findings }) => findings.map(keyOf)));
  const open = before.open.filter(({ reported }) => keys.has(keyOf(reported))).map(({ now }) => now);
  const { current } = before;
  const change = revise(unrevised(current), [
    { edits: [replace({ start: 0, end: current.text.length }, after.current.text)] },
  ]);
  const changed = isChanged(change) ? open.filter(hasFix) : [];
  const manual = open.filter((finding) => !changed.includes(finding));
  return changed.length + manual.length > 0
    ? { change: isChanged(change) ? change : unrevised(current), changed, open: manual }
    : undefined;
}
