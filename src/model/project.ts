import type { Document } from './document.js';
import type { Workflow } from './workflow.js';

export interface Plugin {
  readonly home: string;
  /** The prefix of its agents, as in `name:agent`. */
  readonly name: string;
}

/** What lies around the scanned files. All but `documents` is read on demand, also where only one file was named. */
export interface Project {
  /** The scanned files that a transform may have something to say about. */
  readonly documents: readonly Document[];
  /** Those of the whole project, with its tests and other agents' copies, which get no findings. */
  everything(): readonly Document[];
  /** The live files of the whole project, also those with no trigger. */
  liveFiles(): readonly Document[];
  /** Those of the whole project. Each live file is in at least one. */
  workflows(): readonly Workflow[];
  /** The SKILL.md of the folder that `doc` lies in. It needs no workflow to be worked out. */
  skillOf(doc: Document): Document | undefined;
  /** The workflows whose `files` hold `doc`, that of its own skill first. */
  workflowsOf(doc: Document): readonly Workflow[];
  /** Whether it is a hook script that nothing in the project runs. */
  isIdleHook(doc: Document): boolean;
  /** The same project, with these documents in place of what is on disk. They may be new. */
  revised(docs: readonly Document[]): Project;
  /** The definition that a `subagent_type` means, seen from `doc`. */
  agentFor(doc: Document, type: string): Document | undefined;
  /** The agent files of the project and the plugin that `doc` lies in. */
  agentsFor(doc: Document): readonly Document[];
  /** The JSON files beside a settings file that Claude Code does not load. A script may compare the two. */
  besideSettings(doc: Document): readonly Document[];
  /** The READMEs, set-up guides and install scripts of the plugin and the project of `doc`, nearest first. */
  setupFor(doc: Document): readonly Document[];
  /** The other Markdown files of the skill that `doc` is part of, or else of its folder. */
  markdownBeside(doc: Document): readonly Document[];
  pluginOf(doc: Document): Plugin | undefined;
  /** The settings files above `doc`, strongest first. */
  settingsFor(doc: Document): readonly Document[];
}
