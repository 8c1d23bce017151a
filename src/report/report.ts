import type { Description } from '../engine/transform.js';
import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import type { Reply } from '../plan/outcome.js';
import { allFindingsOf, changesOf, type Run, type Totals, totalsOf } from '../plan/run.js';
import type { Skipped } from '../workspace/documents.js';

/** What every machine format is made from, for the main command, `finish` and `doctor`. */
export interface Report {
  readonly cwd: string;
  readonly target: string;
  readonly scanned: number;
  /** Files that were written, or would be. */
  readonly changed: number;
  readonly skipped: readonly Skipped[];
  readonly findings: readonly Finding[];
  /** The files of the findings, where they were read. */
  readonly documents: readonly Document[];
  readonly remarks: readonly string[];
  readonly totals?: Totals;
  /** The edits that a model proposed. */
  readonly edits?: readonly Finding[];
  readonly replies?: readonly Reply[];
  /** More fields for the JSON format. */
  readonly details?: Readonly<Record<string, unknown>>;
}

export type Described = Pick<Description, 'id' | 'title' | 'explanation'>;

export const reportOf = (run: Run): Report => ({
  cwd: run.survey.cwd,
  target: run.survey.context.target,
  scanned: run.survey.scanned,
  changed: changesOf(run).length,
  skipped: run.skipped,
  findings: allFindingsOf(run),
  documents: run.files.map(({ doc }) => doc),
  remarks: run.remarks,
  totals: totalsOf(run),
});
