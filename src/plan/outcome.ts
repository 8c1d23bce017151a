import { type Progress, settle } from '../engine/settle.js';
import type { Document } from '../model/document.js';
import { type Finding, keyOf } from '../model/finding.js';
import type { Survey } from './survey.js';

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
  readonly replies?: readonly Reply[];
}

export const replyOn = ({ replies }: FilePlan, finding: Finding): Reply | undefined =>
  replies?.find(({ key }) => key === keyOf(finding));

/** The result of accepting some of a file's fixes. Every finding that is shown is either fixed or left. */
export interface Outcome extends Progress {
  readonly left: readonly Finding[];
  /** The model's edits that are part of it. */
  readonly edits: readonly Finding[];
  /** The file does not exist yet. */
  readonly isNew?: boolean;
  /** What may be shown of a line, where a model's edits have to be readable. */
  screen?(line: string): string;
}

export type Accepts = (finding: Finding) => boolean;

export const isSafe: Accepts = ({ fix }) => fix === 'safe';
export const hasFix: Accepts = ({ fix }) => fix !== 'manual';

export const findingsOf = ({ fixed, left }: Outcome): Finding[] =>
  [...fixed, ...left].sort((a, b) => a.start - b.start);

export const outcomeOf = (progress: Progress, { isShown }: Survey, edits: readonly Finding[] = []): Outcome => ({
  ...progress,
  fixed: progress.fixed.filter(isShown),
  left: progress.open.map(({ reported }) => reported).filter(isShown),
  edits,
});

/** The file with the fixes that `accepts` takes. */
export const resolve = ({ start, survey }: FilePlan, accepts: Accepts): Outcome =>
  outcomeOf(settle(start, accepts, survey), survey);
