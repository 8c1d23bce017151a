import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Revision } from '../engine/revision.js';
import { causeOf } from '../support/errors.js';
import { sha256 } from '../support/sha256.js';
import type { Skipped } from '../workspace/documents.js';
import { ancestorsOf } from '../workspace/locations.js';
import { withBom } from '../workspace/read.js';
import { bytesIfThere, holdsText, temporaryFor, unwritableBecause, writeAtomically } from './atomic.js';
import { exclusively } from './lock.js';
import { beginRecord, keyOf, type RecordedFile, readRecord, storedRecords, type UndoRecord } from './records.js';
import { refuseStateIn } from './state.js';

export interface WriteResult {
  /** Paths as in findings. */
  readonly written: readonly string[];
  readonly skipped: readonly Skipped[];
}

export interface Change extends Revision {
  /** The file does not exist yet, and its original is empty. */
  readonly isNew?: boolean;
}

const beforeOf = ({ original, isNew }: Change): string | null => (isNew ? null : withBom(original.text, original.bom));

const afterOf = ({ current }: Change): string => withBom(current.text, current.bom);

/** Returns whether it wrote. The file is read again first, as an editor or Claude Code may have changed it. */
function writeChange(change: Change): boolean {
  const { file } = change.original;
  const bytes = bytesIfThere(file);
  if (holdsText(bytes, afterOf(change))) return false;
  const obstacle = holdsText(bytes, beforeOf(change))
    ? unwritableBecause(statSync(file, { throwIfNoEntry: false }))
    : 'it changed since it was read; run again';
  if (obstacle) throw new Error(obstacle);
  if (change.isNew) mkdirSync(dirname(file), { recursive: true });
  writeAtomically(file, afterOf(change));
  return true;
}

/** What an interrupted write in this project got done. The new record takes it over, so that one undo restores all. */
function takeOverInterrupted(root: string): Pick<UndoRecord, 'files' | 'createdFolders'> & { path?: string } {
  const stored = storedRecords().find((candidate) => candidate.rootKey === keyOf(root));
  if (!stored?.isPartial) return { files: [], createdFolders: [] };
  const { files, createdFolders } = readRecord(stored);
  for (const { file } of files) rmSync(temporaryFor(file), { force: true });
  const written = files.filter(({ file, afterSha256 }) => sha256(bytesIfThere(file) ?? '') === afterSha256);
  return { files: written, createdFolders, path: stored.path };
}

/** Records the originals, then writes each file atomically. One file's failure does not stop the others. */
export function writeChanges(
  changes: readonly Change[],
  { root, cwd }: { root: string; cwd: string },
  onWait?: (process: number) => void,
): WriteResult {
  if (changes.length === 0) return { written: [], skipped: [] };
  refuseStateIn(root);
  return exclusively(() => {
    const interrupted = takeOverInterrupted(root);
    const planned = changes.map((change) => ({
      file: change.original.file,
      before: beforeOf(change),
      afterSha256: sha256(afterOf(change)),
    }));
    const newFolders = changes
      .filter((change) => change.isNew)
      .flatMap(({ original }) => ancestorsOf(dirname(original.file)).filter((folder) => !existsSync(folder)));
    const record = beginRecord(cwd, {
      root,
      files: [...interrupted.files, ...planned],
      createdFolders: [...new Set([...newFolders, ...interrupted.createdFolders])],
    });
    if (interrupted.path) rmSync(interrupted.path);

    const written: string[] = [];
    const skipped: Skipped[] = [];
    const done = [...interrupted.files];
    for (const [index, change] of changes.entries()) {
      try {
        if (!writeChange(change)) continue;
        written.push(change.original.path);
        done.push(planned[index] as RecordedFile);
      } catch (error) {
        skipped.push({ path: change.original.path, reason: `not written: ${causeOf(error)}`, loaded: true });
      }
    }
    record.finish(done);
    return { written, skipped };
  }, onWait);
}
