import { readdirSync, statSync } from 'node:fs';
import { basename, sep } from 'node:path';
import type { Document } from '../model/document.js';
import { causeOf, errorCode } from '../support/errors.js';
import { kindOfName, kindOfShebang } from './kinds.js';
import { displayPath, realPathOf } from './locations.js';
import { checkIsText, decode, readBytes } from './read.js';

export interface Skipped {
  readonly path: string;
  readonly reason: string;
  /** True if Claude Code loads the file, so that a run which could not check it is not clean. */
  readonly loaded: boolean;
}

/** Reads one of Claude Code's own files. `undefined` means that it does not exist, and nothing else. */
export function loadDocument(cwd: string, file: string, known: Partial<Document> = {}): Document | Skipped | undefined {
  const path = displayPath(cwd, file);
  try {
    if (!statSync(file).isFile()) throw new Error('it is not a regular file');
    const bytes = readBytes(file);
    checkIsText(bytes);
    const content = decode(bytes);
    const kind = known.kind ?? kindOfName(basename(file)) ?? kindOfShebang(content.text);
    return { path, file: realPathOf(file), ...content, role: 'live', homes: [], ...known, kind };
  } catch (error) {
    return /ENOENT|ENOTDIR/.test(errorCode(error) ?? '') ? undefined : { path, reason: causeOf(error), loaded: true };
  }
}

export const isDocument = (loaded: Document | Skipped | undefined): loaded is Document =>
  loaded !== undefined && 'text' in loaded;

/** The files in a folder and, to a modest depth, below it. A folder that cannot be listed has none. */
export function filesBelow(folder: string, depth = 4): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = folder + sep + entry.name;
      if (!(entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry)?.isDirectory()) return [path];
      return depth > 0 && entry.name !== 'node_modules' ? filesBelow(path, depth - 1) : [];
    });
  } catch {
    return [];
  }
}
