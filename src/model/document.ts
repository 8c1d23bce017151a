export type Kind = 'markdown' | 'settings' | 'hooks' | 'package' | 'shell' | 'yaml' | 'python' | 'script' | 'text';

/** `live`: Claude Code loads it. `doc`: it describes Claude Code. `other`: the user's own application. */
export type Role = 'live' | 'doc' | 'other';

export type WritableScope = 'project' | 'local' | 'user';

export type Scope = WritableScope | 'plugin' | 'managed';

export interface Document {
  /** Relative to the working directory, with `/`. */
  readonly path: string;
  /** Absolute. */
  readonly file: string;
  /** Without the byte order mark. */
  readonly text: string;
  readonly bom: boolean;
  readonly kind: Kind;
  readonly role: Role;
  /** The folders that may hold this file's `agents/`, `hooks/` and settings, nearest first. */
  readonly homes: readonly string[];
  /** For a settings file that Claude Code loads from where it lies. */
  readonly scope?: Scope;
  /** Why the file may be read but not written. */
  readonly locked?: string;
}

export const isJson = (doc: Document): boolean => ['settings', 'hooks', 'package'].includes(doc.kind);
