import type { Document } from './document.js';
import type { Edit } from './edit.js';
import { type Fix, type Grade, MANUAL } from './fix.js';
import { lineIndexAt, lineStart, positionOf } from './lines.js';
import type { Range } from './range.js';

/** `error`: a step fails. `silent`: behaviour changes with no message. `stale`: harmless today. */
export type Impact = 'silent' | 'error' | 'stale';

/** Offsets, lines and columns refer to the file before any edit. Lines and columns start at 1. */
export interface Finding extends Range {
  readonly rule: string;
  /** `null` for a rule that belongs to no release. */
  readonly release: string | null;
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly impact: Impact;
  readonly fix: Grade;
  /** The consequence and the remedy. */
  readonly message: string;
  /** They are applied together or not at all. */
  readonly edits: readonly Edit[];
  /** Other fixes wait until this is mended. */
  readonly blocksOthers?: boolean;
  /** Tells the paragraph, item or table row whose findings change together. */
  readonly unit?: number;
}

/** The `rule` of the edits that a model proposes. */
export const MODEL_RULE = 'finish';

/** What a transform knows of a finding. The engine adds the rest, and the transform's release unless one is given. */
export type Draft = Pick<Finding, 'start' | 'end' | 'impact' | 'fix' | 'message' | 'edits'> &
  Partial<Pick<Finding, 'release' | 'blocksOthers' | 'unit'>> & {
    /** A live file fails for what this set-up doc leaves out, so the impact holds although nothing loads the doc. */
    readonly isSetup?: boolean;
    /** An example that is labelled wrong changes too, as its lesson is something else. */
    readonly isBesideLesson?: boolean;
  };

/** Outside Markdown, the words in `range` are shown in reports, so it must hold no value that the finding is not about. */
export const found = ({ start, end }: Range, impact: Impact, message: string, fix: Fix = MANUAL): Draft => ({
  start,
  end,
  impact,
  message,
  fix: fix.grade,
  edits: fix.edits,
});

export const withoutFix = <T extends Draft>(draft: T): T => ({ ...draft, fix: 'manual', edits: [] });

export const withGrade = (draft: Draft, fix: Grade): Draft =>
  fix === 'manual' ? withoutFix(draft) : { ...draft, fix };

/** The finding at `range` of `doc`. */
export function placed(doc: Document, draft: Draft & Pick<Finding, 'rule'>, { start, end }: Range = draft): Finding {
  const { rule, release = null, impact, fix, message, edits, blocksOthers, unit } = draft;
  const { line, column } = positionOf(doc, start);
  const last = lineIndexAt(doc, Math.max(start, end - 1));
  return {
    rule,
    release,
    path: doc.path,
    line,
    column,
    endLine: last + 1,
    endColumn: end - lineStart(doc, last) + 1,
    impact,
    fix,
    message,
    start,
    end,
    edits,
    blocksOthers,
    unit,
  };
}

/** Tells a finding from the others of its file. */
export const keyOf = ({ rule, start }: Finding): string => `${rule} ${start}`;

export const IMPACT_ORDER: Readonly<Record<Impact, number>> = { silent: 0, error: 1, stale: 2 };

export const worstFirst = (a: { impact: Impact }, b: { impact: Impact }): number =>
  IMPACT_ORDER[a.impact] - IMPACT_ORDER[b.impact];

export const isSerious = ({ impact }: Pick<Finding, 'impact'>): boolean => impact !== 'stale';

/** What makes `--check` fail. */
export const failsCheck = isSerious;
