import type { Finding } from '../model/finding.js';
import type { Skipped } from '../workspace/documents.js';

export interface Totals {
  readonly fixed: number;
  /** Still open, in a file whose compatibility note makes up for them. */
  readonly mitigated: number;
  readonly left: number;
}

/** What every format is made from, for the main command and for `doctor`. */
export interface Report {
  readonly target: string;
  readonly scanned: number;
  /** Files that were written, or would be. */
  readonly changed: number;
  readonly skipped: readonly Skipped[];
  readonly findings: readonly Finding[];
  readonly remarks: readonly string[];
  readonly totals?: Totals;
  /** More fields for the JSON format. */
  readonly details?: Readonly<Record<string, unknown>>;
}
