import { basename, dirname } from 'node:path';

/** `hooks` is a hooks.json, a .mcp.json, a plugin manifest or a marketplace. `script` is JavaScript or TypeScript. */
export type Kind = 'markdown' | 'settings' | 'hooks' | 'package' | 'shell' | 'yaml' | 'python' | 'script' | 'text';

/** `live`: Claude Code loads it. `doc`: it describes Claude Code. `other`: the user's own application. */
export type Role = 'live' | 'doc' | 'other';

export type WritableScope = 'project' | 'local' | 'user';

export type Scope = WritableScope | 'plugin' | 'managed';

export type Definition = 'agent' | 'command' | 'skill';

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
  /** What Claude Code loads it as. */
  readonly definition?: Definition;
  /** Why the file may be read but not written. */
  readonly locked?: string;
  readonly isGitIgnored?: boolean;
  /** For text inside another file, such as a workflow's `run:` script: that file. */
  readonly host?: Document;
}

/** A copy with some fields changed. Every copy has every field, as nearly all code reads documents and is quicker with one shape. */
export function documentWith(doc: Document, changes: Partial<Document>): Document {
  const { path, file, text, bom, kind, role, homes, scope, definition, locked, isGitIgnored, host } = {
    ...doc,
    ...changes,
  };
  return { path, file, text, bom, kind, role, homes, scope, definition, locked, isGitIgnored, host };
}

/** Stands for a file that does not exist, or whose text must not be shown. */
export function emptyDocument(path: string, file = path, kind: Kind = 'text'): Document {
  return { path, file, text: '', bom: false, kind, role: 'live', homes: [] };
}

export const isJson = ({ kind }: Document): boolean => kind === 'settings' || kind === 'hooks' || kind === 'package';

export const isScript = ({ kind }: Document): boolean => kind === 'shell' || kind === 'python' || kind === 'script';

export const isLiveMarkdown = (doc: Document): boolean => doc.role === 'live' && doc.kind === 'markdown';

/** Outside a plugin or `.claude`, Markdown below `commands` is live only if it looks like a command. */
export const isEntry = ({ definition, file, kind }: Document): boolean =>
  definition ? definition !== 'agent' : kind === 'markdown' && basename(dirname(file)) === 'commands';

export const ownNameOf = ({ definition, file }: Document): string =>
  basename(definition === 'skill' ? dirname(file) : file, '.md');
