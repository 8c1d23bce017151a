import { compatible } from '../engine/compose.js';
import { revisedRange } from '../engine/revision.js';
import { advance, type Progress, settle } from '../engine/settle.js';
import { soundFixes } from '../engine/verify.js';
import type { Document } from '../model/document.js';
import { replace } from '../model/edit.js';
import { type Finding, keyOf } from '../model/finding.js';
import { lineAt } from '../model/lines.js';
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
  /** Each checkout of a run has its own. */
  readonly survey: Survey;
  readonly start: Progress;
  readonly proposals: readonly Proposal[];
  readonly replies: readonly Reply[];
}

export const replyOn = ({ replies }: FilePlan, finding: Finding): Reply | undefined =>
  replies.find(({ key }) => key === keyOf(finding));

/** The result of accepting some of a file's fixes. Every finding that is shown is either fixed or left. */
export interface Outcome extends Progress {
  readonly left: readonly Finding[];
  /** The model's edits that are part of it. */
  readonly edits: readonly Finding[];
}

export type Accepts = (finding: Finding) => boolean;

export const isSafe: Accepts = ({ fix }) => fix === 'safe';
export const hasFix: Accepts = ({ fix }) => fix !== 'manual';

export const findingsOf = ({ fixed, left }: Outcome): Finding[] =>
  [...fixed, ...left].sort((a, b) => a.start - b.start);

/** The text that a model is given: after the safe fixes. */
export const baseFor = ({ start }: FilePlan, accepts: Accepts, survey: Survey): Progress =>
  settle(start, (finding) => isSafe(finding) && accepts(finding), survey);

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

export const outcomeOf = (progress: Progress, { isShown }: Survey, edits: readonly Finding[] = []): Outcome => ({
  ...progress,
  fixed: progress.fixed.filter(isShown),
  left: progress.open.map(({ reported }) => reported).filter(isShown),
  edits,
});

/** The file with the fixes and proposals that `accepts` takes: safe fixes first, then the model's edits, then the rest. */
export function resolve(file: FilePlan, accepts: Accepts): Outcome {
  const { survey } = file;
  const proposals = file.proposals.filter(({ finding }) => accepts(finding));
  const [edited, edits] =
    proposals.length > 0 ? withProposals(baseFor(file, accepts, survey), proposals, survey) : [file.start, []];
  const progress = settle(
    edited,
    (finding) => accepts(finding) && (isSafe(finding) || !replyOn(file, finding)),
    survey,
  );
  return outcomeOf(progress, survey, edits);
}
