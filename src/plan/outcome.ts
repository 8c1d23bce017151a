import { callsForNote, compatNote, dropNote, noteChange } from '../../transforms/2.1.178/compat-note/index.js';
import { compatible } from '../engine/compose.js';
import { originalRange, revisedRange } from '../engine/revision.js';
import { advance, type Progress, settle, shifted } from '../engine/settle.js';
import { withoutSuppressed } from '../engine/suppression.js';
import { soundFixes } from '../engine/verify.js';
import type { Document } from '../model/document.js';
import { replace } from '../model/edit.js';
import { type Draft, type Finding, keyOf, placed } from '../model/finding.js';
import { lineAt } from '../model/lines.js';
import { noteIn } from '../syntax/note.js';
import type { Survey } from './survey.js';

/** An edit that a model proposed, for the text that the safe fixes leave. */
export interface Proposal {
  /** Placed in the original, with the model's reason as its message and the guard's verdict as its grade. */
  readonly finding: Finding;
  /** The text that the model saw, and where the edit starts in it. */
  readonly base: Document;
  readonly start: number;
  /** The whole lines that it replaces, and their new text. */
  readonly before: string;
  readonly after: string;
}

/** What a model said in place of an edit. */
export interface Reply {
  readonly path: string;
  readonly line: number;
  /** `keep`: the line is right as it is. `ask`: a question for the author. */
  readonly kind: 'keep' | 'ask';
  readonly text: string;
  /** Tells the finding that it is about, if it is about one. */
  readonly key?: string;
}

/** One file with findings. */
export interface FilePlan {
  readonly doc: Document;
  readonly start: Progress;
  readonly proposals: readonly Proposal[];
  readonly replies: readonly Reply[];
}

export const replyOn = ({ replies }: FilePlan, finding: Finding): Reply | undefined =>
  replies.find(({ key }) => key === keyOf(finding));

/** The result of accepting some of a file's fixes. Every finding that is shown is in one of its three lists. */
export interface Outcome extends Progress {
  /** Still open, in a file whose compatibility note makes up for them. */
  readonly mitigated: readonly Finding[];
  readonly left: readonly Finding[];
  /** The model's edits that are part of it. */
  readonly edits: readonly Finding[];
}

export type Accepts = (finding: Finding) => boolean;

export const isSafe: Accepts = ({ fix }) => fix === 'safe';
export const hasFix: Accepts = ({ fix }) => fix !== 'manual';

export const findingsOf = ({ fixed, mitigated, left }: Outcome): Finding[] =>
  [...fixed, ...mitigated, ...left].sort((a, b) => a.start - b.start);

/** The text that a model is given: after the safe fixes, and without the note. */
export function baseFor({ start }: FilePlan, accepts: Accepts, survey: Survey): Progress {
  const progress = settle(start, (finding) => isSafe(finding) && accepts(finding), survey);
  const removal = survey.wantsNote ? dropNote(progress.current) : undefined;
  return removal ? advance(progress, [{ edits: removal.edits }], survey) : progress;
}

/** How far below its mapped place a proposal's lines may stand: that place is the start of any text rewritten around it. */
const MAX_DRIFT = 4000;

/** A proposal no longer fits if a safe fix inside its lines was declined. */
function withProposals(progress: Progress, proposals: readonly Proposal[], survey: Survey): [Progress, Finding[]] {
  const { text } = progress.current;
  const located = proposals.flatMap(({ finding, base, start: shownAt, before, after }) => {
    const from = base.text === text ? shownAt : lineAt(progress.current, revisedRange(progress, finding).start).start;
    const drift = `\n${text.slice(from, from + MAX_DRIFT + before.length)}`.indexOf(`\n${before}`);
    const start = from + drift;
    return drift < 0 ? [] : [{ finding, edits: [replace({ start, end: start + before.length }, after)] }];
  });
  // An edit may need one that was declined, as one that opens a fence needs the one that closes it.
  const fitting = soundFixes(progress.current, compatible(located));
  return [fitting.length > 0 ? advance(progress, fitting, survey) : progress, fitting.map(({ finding }) => finding)];
}

/** Adds or removes the note as `isNeeded` says. A note that was only taken out for the model is no change. */
function withNote(progress: Progress, isNeeded: boolean): Progress {
  const { original, current } = progress;
  const asFinding = (doc: Document, draft: Draft | undefined) =>
    withoutSuppressed(doc, draft ? [{ rule: compatNote.id, release: compatNote.release, ...draft }] : [])[0];
  const change = asFinding(current, noteChange(current, isNeeded));
  const result = change ? shifted(progress, change) : progress;
  const [had, has] = [noteIn(original) !== undefined, noteIn(result.current) !== undefined];
  const removal = had && !has ? asFinding(original, dropNote(original)) : undefined;
  const addition = change && has && !had ? placed(original, change, originalRange(progress, change)) : undefined;
  const finding = removal ? placed(original, removal) : addition;
  return finding ? { ...result, fixed: [...result.fixed, finding] } : result;
}

export function outcomeOf(progress: Progress, survey: Survey, edits: readonly Finding[] = []): Outcome {
  const shown = progress.open.filter(({ reported }) => survey.isShown(reported));
  const isMitigated = ({ now }: Progress['open'][number]): boolean =>
    callsForNote(progress.current, now) && noteIn(progress.current) !== undefined;
  return {
    ...progress,
    fixed: progress.fixed.filter((finding) => finding.rule === compatNote.id || survey.isShown(finding)),
    mitigated: shown.filter(isMitigated).map(({ reported }) => reported),
    left: shown.filter((one) => !isMitigated(one)).map(({ reported }) => reported),
    edits,
  };
}

export const needsNote = ({ open, current }: Progress): boolean => open.some(({ now }) => callsForNote(current, now));

export interface NoteChoice {
  /** Whether the note may be added or removed. Default: yes. */
  readonly note?: boolean;
  /** Whether it is needed, where that is not to be judged from this result. */
  readonly isNeeded?: boolean;
}

/** The file with the fixes and proposals that `accepts` takes: safe fixes first, then the model's edits, then the rest. */
export function resolve(
  file: FilePlan,
  accepts: Accepts,
  survey: Survey,
  { note = true, isNeeded }: NoteChoice = {},
): Outcome {
  const proposals = file.proposals.filter(({ finding }) => accepts(finding));
  const [edited, edits] =
    proposals.length > 0 ? withProposals(baseFor(file, accepts, survey), proposals, survey) : [file.start, []];
  const progress = settle(
    edited,
    (finding) => accepts(finding) && (isSafe(finding) || !replyOn(file, finding)),
    survey,
  );
  const mayChangeNote = (note || proposals.length > 0) && survey.wantsNote && !file.doc.locked;
  const wanted = note ? (isNeeded ?? needsNote(progress)) : noteIn(file.doc) !== undefined;
  return outcomeOf(mayChangeNote ? withNote(progress, wanted) : progress, survey, edits);
}
