import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { causeOf, errorCode, UsageError } from '../support/errors.js';
import { sha256 } from '../support/sha256.js';
import { writeAtomically } from './atomic.js';
import { createStateFolder, stateFolder } from './state.js';

const FORMAT_VERSION = 1;
const KEPT_PER_PROJECT = 10;
const KEPT_DAYS = 90;
const NAME = /^(\d{13})-([0-9a-f]{16})-([0-9a-f]{16})(\.partial)?\.json$/;

export interface RecordedFile {
  /** Absolute, with links resolved. */
  readonly file: string;
  /** The whole text, with its byte order mark; `null` if the write created the file. */
  readonly before: string | null;
  readonly afterSha256: string;
}

export interface UndoRecord {
  readonly formatVersion: number;
  readonly root: string;
  readonly files: readonly RecordedFile[];
  /** Deepest first. */
  readonly createdFolders: readonly string[];
}

/** What a record's file name says, so that none has to be opened to find the right one. */
export interface Stored {
  readonly path: string;
  readonly time: number;
  readonly rootKey: string;
  readonly cwdKey: string;
  /** Its write was interrupted. */
  readonly isPartial: boolean;
}

export const keyOf = (folder: string): string => sha256(folder).slice(0, 16);

/** Newest first. */
export function storedRecords(): Stored[] {
  const folder = stateFolder('undo');
  return (existsSync(folder) ? readdirSync(folder) : [])
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, time, rootKey = '', cwdKey = '', partial] = NAME.exec(name) ?? [];
      if (!time) return [];
      return { path: join(folder, name), time: Number(time), rootKey, cwdKey, isPartial: Boolean(partial) };
    });
}

const isRecordedFile = (entry: RecordedFile | null): boolean =>
  typeof entry?.file === 'string' &&
  isAbsolute(entry.file) &&
  (entry.before === null || typeof entry.before === 'string');

export function readRecord({ path }: Stored): UndoRecord {
  let record: UndoRecord | undefined;
  try {
    record = JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    if (errorCode(error)) throw new UsageError(`Cannot read the undo record ${path}: ${causeOf(error)}.`);
  }
  if (Number(record?.formatVersion) > FORMAT_VERSION)
    throw new UsageError(`The undo record ${path} is from a newer cc-migrate. Update cc-migrate to use it.`);
  const isWhole =
    Array.isArray(record?.files) && record.files.every(isRecordedFile) && Array.isArray(record.createdFolders);
  if (record?.formatVersion !== FORMAT_VERSION || !isWhole)
    throw new UsageError(`The undo record ${path} is damaged. Remove it to go on.`);
  return record;
}

const save = (path: string, record: UndoRecord): void =>
  writeAtomically(path, JSON.stringify(record), { mode: 0o600, durable: true });

/** Keeps only `files` in a record, or removes it if there are none. Call it under the lock. */
export function narrowRecord({ path }: Stored, record: UndoRecord, files: readonly RecordedFile[]): void {
  if (files.length === 0) rmSync(path);
  else save(path, { ...record, files });
}

function prune(earlier: readonly Stored[], root: string, now: number): void {
  const surplus = earlier
    .filter((stored) => stored.rootKey === keyOf(root) && existsSync(stored.path))
    .slice(KEPT_PER_PROJECT - 1);
  const expired = earlier.filter((stored) => now - stored.time > KEPT_DAYS * 86_400_000);
  for (const { path } of [...surplus, ...expired]) rmSync(path, { force: true });
}

/** Saves a record as partial. `finish` narrows it to the files that were written and marks it whole. Call it under the lock. */
export function beginRecord(
  cwd: string,
  content: Omit<UndoRecord, 'formatVersion'>,
): { finish(written: readonly RecordedFile[]): void } {
  const folder = createStateFolder('undo');
  const earlier = storedRecords();
  const time = Math.max(Date.now(), (earlier[0]?.time ?? 0) + 1);
  const stem = join(folder, `${time}-${keyOf(content.root)}-${keyOf(cwd)}`);
  const partial = `${stem}.partial.json`;
  const record = { formatVersion: FORMAT_VERSION, ...content };
  for (const name of readdirSync(folder)) if (name.endsWith('.cc-migrate-tmp')) rmSync(join(folder, name));
  try {
    save(partial, record);
  } catch (error) {
    throw new UsageError(`Cannot keep the undo record ${partial}: ${causeOf(error)}. Nothing was written.`);
  }
  return {
    finish(written) {
      if (written.length === 0) return rmSync(partial);
      if (written.length < content.files.length) save(partial, { ...record, files: written });
      renameSync(partial, `${stem}.json`);
      prune(earlier, content.root, time);
    },
  };
}
