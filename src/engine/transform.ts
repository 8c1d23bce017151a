import type { Document } from '../model/document.js';
import type { Draft } from '../model/finding.js';
import type { Project } from '../model/project.js';
import type { Trigger } from '../support/triggers.js';

/** The value of a flag or setting in a session, and the file that sets it. */
export interface Setting {
  /** `null` if nothing sets it. */
  readonly value: string | null;
  readonly path?: string;
}

export interface Context {
  readonly project: Project;
  /** The release to migrate to. No edit may use a newer form. */
  readonly target: string;
  readonly stripModels: boolean;
  /** Only what fails is shown, with no fix. A rule may then spare the work for its harmless findings and its edits. */
  readonly failuresOnly?: boolean;
  /** What is in effect on this machine, by name. Only `doctor` knows; elsewhere a user may have set anything. */
  readonly machine?: ReadonlyMap<string, Setting>;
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

/** One upstream change, or one check. It never touches the disk. */
export interface Transform extends Description {
  /** A file that holds none of them is not looked at. */
  readonly triggers: readonly Trigger[];
  /** What is worth a look in the user's own application too, such as the exact name of a variable. */
  readonly triggersAnywhere?: readonly Trigger[];
  /** Files to look at whatever they hold. Only settings, hooks and agent definitions are always read. */
  isAlwaysFor?(doc: Document): boolean;
  /** All its findings are `stale`, so a check for failures does not run it. */
  readonly isHarmless?: boolean;
  /** Its findings in docs can fail, as `isSetup` says. A check for failures runs no other transform there. */
  readonly isForSetup?: boolean;
  /** It looks at tests too, which no other transform does. */
  readonly isForTests?: boolean;
  /** It tells why something does not work, and not what an update changed, so `doctor` lists its findings. */
  readonly isCheck?: boolean;
  /** What a model must know to mend its findings, one fact or recipe each. Without them, `finish` leaves its findings alone. */
  readonly facts?: readonly string[];
  /** Facts that a model gets for a team's workflow whose text matches their pattern, with or without a finding. */
  readonly factsIf?: readonly (readonly [cue: RegExp, fact: string])[];
  /** Its harmless findings are the author's choice, which `finish` does not make for them. */
  readonly isChoice?: boolean;
  /** What its failing files do, as in "11 hook scripts …": `read variables that are always empty`. Default: a message's first sentence. */
  readonly problem?: string;
  find(doc: Document, context: Context): Draft[];
  /** Answers to what a user would wonder about, shown with the totals. */
  remarks?(context: Context): string[];
}
