import { hit, type Impact, type Project } from '../engine/transform.js';
import type { Document } from '../model/document.js';
import { type Finding, toFinding } from '../model/finding.js';
import type { Range } from '../model/range.js';
import type { Layers } from '../workspace/layers.js';

export const CHECKS = {
  'settings-dropped': 'Claude Code ignores a whole settings file',
  'flag-outside-env': 'A variable stands outside `env`',
  'flag-value': 'A flag or setting has a value that Claude Code does not take',
  'teams-off': 'Files use teams or the task list, which are off',
  'teammate-default-model': '`teammateDefaultModel` is left in the global configuration',
  'pane-mode': 'This terminal cannot show teammates in panes',
  'agent-skipped': 'An agent file is skipped',
  'agent-tools': 'An agent lacks tools that it lists',
  'agent-field': "A field of an agent's definition does not do what it seems to",
  'headless-teams': 'A script expects teammates under `claude -p`',
  'team-config': 'A team configuration that nothing reads',
} as const;

export type CheckId = keyof typeof CHECKS;

/** The value that a session started here would have. */
export interface Effective {
  readonly name: string;
  /** `null` if nothing sets it. */
  readonly value: string | null;
  /** The scope that wins, `shell`, or `default`. */
  readonly source: string;
  /** The file that wins. */
  readonly path?: string;
  /** The places whose value loses. */
  readonly overrides: readonly string[];
}

export interface Examination {
  readonly cwd: string;
  readonly folder: string;
  readonly project: Project;
  readonly layers: Layers;
  /** By name. */
  readonly flags: ReadonlyMap<string, Effective>;
}

export const finding = (rule: CheckId, doc: Document, range: Range, impact: Impact, message: string): Finding =>
  toFinding(doc, { ...hit(range, impact, message), rule });

/** A finding about a file as a whole, whose text is not read. */
export const fileFinding = (rule: CheckId, path: string, impact: Impact, message: string): Finding => ({
  rule,
  release: null,
  path,
  line: 1,
  column: 1,
  endLine: 1,
  impact,
  fix: 'manual',
  message,
});

/** Where `word` first stands in the file. */
export function placeOf(doc: Document, word: string | RegExp): Range {
  const start = Math.max(0, typeof word === 'string' ? doc.text.indexOf(word) : doc.text.search(word));
  return { start, end: start };
}
