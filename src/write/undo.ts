import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { causeOf, option, UsageError, usageError } from '../support/errors.js';
import { groupedBy } from '../support/grouped.js';
import { oncePerText } from '../support/once.js';
import { sha256 } from '../support/sha256.js';
import type { Skipped } from '../workspace/documents.js';
import {
  displayPath,
  folderOf,
  isWithin,
  projectRootOf,
  realPathOf,
  realUserFolder,
  workingFolder,
} from '../workspace/locations.js';
import { bytesIfThere, holdsText, temporaryFor, unwritableBecause, writeAtomically } from './atomic.js';
import { exclusively } from './lock.js';
import { keyOf, narrowRecord, type RecordedFile, readRecord, type Stored, storedRecords } from './records.js';

export interface UndoOptions {
  /** Anywhere in the project. Without it: the working directory's project, or the last write started from there. */
  readonly path?: string;
  readonly cwd?: string;
  /** The last write to the user's own configuration. */
  readonly user?: boolean;
  readonly dryRun?: boolean;
  /** Called once if another cc-migrate is writing, and this one has to wait. */
  readonly onWait?: (process: number) => void;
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

/** A write, and which of its files are to be restored. */
interface Part {
  readonly stored: Stored;
  readonly files: readonly RecordedFile[];
}

/** Another project's damaged record must not stop this one's undo. */
function filesIn(stored: Stored): readonly RecordedFile[] {
  try {
    return readRecord(stored).files;
  } catch {
    return [];
  }
}

/** From where it was started, a write is taken back whole. A project takes back its own files. */
function lastPart(cwd: string, { path, user }: UndoOptions): Part | undefined {
  const root = user ? realUserFolder() : projectRootOf(folderOf(cwd, path ?? '.'));
  const cwdKey = user || path !== undefined ? undefined : keyOf(cwd);
  const rootOf = oncePerText(projectRootOf);
  for (const stored of storedRecords()) {
    const isOwn = stored.rootKey === keyOf(root);
    const isWhole = stored.cwdKey === cwdKey || (isOwn && user);
    const isWanted = ({ file }: RecordedFile): boolean =>
      isWhole || (isWithin(root, file) && (isOwn || rootOf(dirname(file)) === root));
    const files = (isOwn || isWhole ? readRecord(stored).files : filesIn(stored)).filter(isWanted);
    if (files.length > 0) return { stored, files };
  }
  return undefined;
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
  const restored = { path, isRemoved: before === null };
  if (dryRun) return restored;
  if (before === null) rmSync(file);
  else writeAtomically(realPathOf(file), before);
  return restored;
}

function restore({ stored, files }: Part, cwd: string, dryRun: boolean): UndoResult {
  const record = readRecord(stored);
  const restored: Restored[] = [];
  const refused: Skipped[] = [];
  for (const entries of groupedBy(files, (entry) => entry.file)) {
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
    const done = new Set(files.map(({ file }) => file));
    const left = record.files.filter(({ file }) => !done.has(file));
    if (refused.length === 0) narrowRecord(stored, record, left);
  }
  return { writtenAt: new Date(stored.time), restored, refused, record: stored.path };
}

/** Restores the last write byte for byte, but no file that was edited since. `undefined` if there is none to undo. */
export function undo(options: UndoOptions = {}): UndoResult | undefined {
  const cwd = workingFolder(options.cwd);
  if (options.user && options.path !== undefined)
    throw usageError`${option('user')} takes the place of a path: give one or the other.`;
  if (!existsSync(resolve(cwd, options.path ?? '.')))
    throw new UsageError(`Cannot read ${options.path}: it does not exist.`);
  const run = (): UndoResult | undefined => {
    const part = lastPart(cwd, options);
    return part && restore(part, cwd, Boolean(options.dryRun));
  };
  return options.dryRun || storedRecords().length === 0 ? run() : exclusively(run, options.onWait);
}
