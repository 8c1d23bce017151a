import type { Hit, Impact } from '../engine/transform.js';
import type { Document } from './document.js';
import type { Grade } from './fix.js';
import { lineIndexAt, positionOf } from './lines.js';

/** Lines and columns start at 1 and refer to the file before any edit. */
export interface Finding {
  readonly rule: string;
  /** `null` for a rule that belongs to no release. */
  readonly release: string | null;
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly impact: Impact;
  readonly fix: Grade;
  readonly message: string;
}

export interface RuleHit extends Hit {
  readonly rule: string;
}

export function toFinding(doc: Document, { rule, release, start, end, impact, fix, message }: RuleHit): Finding {
  const { line, column } = positionOf(doc, start);
  const endLine = lineIndexAt(doc, Math.max(start, end - 1)) + 1;
  return {
    rule,
    release: release ?? null,
    path: doc.path,
    line,
    column,
    endLine,
    impact,
    fix: fix.grade,
    message,
  };
}

export const IMPACT_ORDER: Readonly<Record<Impact, number>> = { silent: 0, error: 1, stale: 2 };

export const worstFirst = (a: { impact: Impact }, b: { impact: Impact }): number =>
  IMPACT_ORDER[a.impact] - IMPACT_ORDER[b.impact];

/** What makes `--check` fail. */
export const failsCheck = (finding: Finding): boolean => finding.impact !== 'stale' || finding.fix === 'safe';
