import type { Document } from '../model/document.js';
import { type Fix, MANUAL } from '../model/fix.js';
import type { Range } from '../model/range.js';
import type { Trigger } from '../syntax/triggers.js';

/** `error`: the call fails. `silent`: behaviour changes with no message. `stale`: harmless today. */
export type Impact = 'silent' | 'error' | 'stale';

/** What a transform reports. */
export interface Hit extends Range {
  readonly impact: Impact;
  /** The consequence and the remedy, in a sentence each. */
  readonly message: string;
  readonly fix: Fix;
  /** Where this case belongs to a later release than its transform. */
  readonly release?: string;
}

export interface Project {
  /** The scanned files that hold a trigger. */
  readonly documents: readonly Document[];
  /** The definition that a `subagent_type` names, seen from `doc`. */
  agentFor(doc: Document, type: string): Document | undefined;
  /** The settings files above `doc`, strongest first, whether scanned or not. */
  settingsFor(doc: Document): Document[];
  /** The hook scripts and hook settings above `doc`, whether scanned or not. */
  hooksFor(doc: Document): Document[];
}

export interface Context {
  readonly project: Project;
  /** The release to migrate to. No edit may use a newer form. */
  readonly target: string;
  readonly stripModels: boolean;
}

export interface Description {
  readonly id: string;
  /** Absent if it belongs to no release. */
  readonly release?: string;
  /** The latest release among its cases, where they span several. */
  readonly lastRelease?: string;
  /** One line. */
  readonly title: string;
  /** What changed upstream, what happens if it is left, and what is rewritten. Markdown. */
  readonly explanation: string;
  readonly example: { readonly before: string; readonly after: string };
}

/** One upstream change. It never touches the disk. */
export interface Transform extends Description {
  /** A file that holds none of them is not looked at. */
  readonly triggers: readonly Trigger[];
  /** What is worth a look in the user's own application too, such as the exact name of a variable. */
  readonly triggersAnywhere?: readonly Trigger[];
  find(doc: Document, context: Context): Hit[] | Promise<Hit[]>;
  /** Answers to what a user would wonder about, shown with the totals. */
  remarks?(context: Context): string[];
}

export const hit = ({ start, end }: Range, impact: Impact, message: string, fix: Fix = MANUAL): Hit => ({
  start,
  end,
  impact,
  message,
  fix,
});
