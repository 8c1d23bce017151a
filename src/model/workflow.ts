import type { Document } from './document.js';

/** A skill or command with what it reaches. The live files that none reaches share one for each plugin or project. */
export interface Workflow {
  /** "/review" or "/kit:review"; for those other files, "plugin kit" or "project". */
  readonly name: string;
  readonly entry?: Document;
  /** The entry, then its skill's folder, the files that it names and the agents that it spawns, and so on from those. */
  readonly files: readonly Document[];
  /** The settings, manifests and hooks that it runs under, with their scripts. Its neighbours share them. */
  readonly config: readonly Document[];
  /** Nearest first. */
  readonly setupDocs: readonly Document[];
}
