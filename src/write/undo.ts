import { readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { causeOf, UsageError } from '../support/errors.js';
import { groupedBy } from '../support/grouped.js';
import type { Skipped } from '../workspace/documents.js';
import {
  displayPath,
  folderOf,
  projectRootOf,
  realPathOf,
  realUserFolder,
  workingFolder,
} from '../workspace/locations.js';
import { bytesIfThere, holdsText, temporaryFor, unwritableBecause, writeAtomically } from './atomic.js';
import { exclusively } from './lock.js';
import { keyOf, type RecordedFile, readRecord, type Stored, sha256, storedRecords } from './records.js';

export interface UndoOptions {
  /** Anywhere in the project. Without it: the working directory's project, or the last write started from there. */
  readonly path?: string;
  readonly cwd?: string;
  /** The last write to the user's own configuration. */
  readonly user?: boolean;
  readonly dryRun?: boolean;
}

export interface Restored {
  readonly path: string;
  /** The write had created it. */
  readonly isRemoved: boolean;
}

export interface UndoResult {
  readonly writtenAt: Date;
  readonly restored: readonly Restored[];
  /** While any file is refused, the record stays. */
  readonly refused: readonly Skipped[];
  readonly record: string;
}

function lastRecord(cwd: string, { path, user }: UndoOptions): Stored | undefined {
  if (path !== undefined && !statSync(resolve(cwd, path), { throwIfNoEntry: false }))
    throw new UsageError(`Cannot read ${path}: it does not exist.`);
  const rootKey = keyOf(user ? realUserFolder() : projectRootOf(folderOf(cwd, path ?? '.')));
  const cwdKey = user || path !== undefined ? undefined : keyOf(cwd);
  return storedRecords().find((stored) => stored.rootKey === rootKey || stored.cwdKey === cwdKey);
}

/** `entries` are one file's, oldest first: there are two where a run finished an interrupted one. */
function restoreFile(entries: readonly RecordedFile[], path: string, dryRun: boolean): Restored | undefined {
  const { file, before } = entries[0] as RecordedFile;
  if (!dryRun) rmSync(temporaryFor(file), { force: true });
  const bytes = bytesIfThere(file);
  if (holdsText(bytes, before)) return undefined;
  if (!bytes) throw new Error('it was removed since');
  const obstacle = entries.some((entry) => entry.afterSha256 === sha256(bytes))
    ? unwritableBecause(statSync(file))
    : 'it was edited since';
  if (obstacle) throw new Error(obstacle);
  if (!dryRun && before === null) rmSync(file);
  else if (!dryRun) writeAtomically(realPathOf(file), before as string);
  return { path, isRemoved: before === null };
}

function restore(stored: Stored, cwd: string, dryRun: boolean): UndoResult {
  const record = readRecord(stored);

  const restored: Restored[] = [];
  const refused: Skipped[] = [];
  for (const entries of groupedBy(record.files, (entry) => entry.file)) {
    const path = displayPath(cwd, entries[0].file);
    try {
      const result = restoreFile(entries, path, dryRun);
      if (result) restored.push(result);
    } catch (error) {
      refused.push({ path, reason: `not restored: ${causeOf(error)}`, loaded: true });
    }
  }
  if (!dryRun) {
    for (const folder of record.createdFolders)
      if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length === 0)
        rmdirSync(folder);
    if (refused.length === 0) rmSync(stored.path);
  }
  return { writtenAt: new Date(stored.time), restored, refused, record: stored.path };
}

/** Restores the last write byte for byte, but no file that was edited since. `undefined` if there is none to undo. */
export function undo(options: UndoOptions = {}): UndoResult | undefined {
  const cwd = workingFolder(options.cwd);
  const run = (): UndoResult | undefined => {
    const stored = lastRecord(cwd, options);
    return stored && restore(stored, cwd, Boolean(options.dryRun));
  };
  return options.dryRun || !lastRecord(cwd, options) ? run() : exclusively(run);
}
