import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../support/errors.js';
import { sleep } from '../support/sleep.js';
import { isWithin, realPathOf } from '../workspace/locations.js';

/** Never `*.md` or `*.json`, which Claude Code would load. One name per file, so that a later run finds a stray one. */
export const temporaryFor = (file: string): string =>
  join(dirname(file), `.${basename(file).slice(-80)}.cc-migrate-tmp`);

/** The real path of a file that the user named for output. A link inside the project must not lead out of it. */
export function outputFile(path: string, root: string): string {
  const file = existsSync(path) ? realPathOf(path) : join(realPathOf(dirname(path)), basename(path));
  if (lstatSync(path, { throwIfNoEntry: false }) && !statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new Error('it is not a regular file');
  if (isWithin(root, path) && !isWithin(root, file)) throw new Error('it is a link that leaves the project');
  return file;
}

/** The file's bytes, or `undefined` if it does not exist. */
export const bytesIfThere = (file: string): Buffer | undefined =>
  statSync(file, { throwIfNoEntry: false }) ? readFileSync(file) : undefined;

/** `null` stands for a file that does not exist. */
export const holdsText = (bytes: Buffer | undefined, text: string | null): boolean =>
  text === null ? bytes === undefined : bytes?.equals(Buffer.from(text)) === true;

/** Why a rename over this file would do harm that a plain write would not. */
export function unwritableBecause(stats: Stats | undefined): string | undefined {
  if (stats && (stats.mode & 0o200) === 0) return 'it is read-only';
  return stats && stats.nlink > 1 ? 'it has hard links, which would keep the old text' : undefined;
}

function renameWithRetry(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      // On Windows an editor or a virus scanner may hold the file for a moment.
      if (attempt === 5 || !['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '')) throw error;
      sleep(40 * attempt);
    }
  }
}

/** Leaves `file`, a real path, wholly old or wholly new, with its mode and owner. */
export function writeAtomically(file: string, content: string, { mode = 0o666, durable = false } = {}): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  const temporary = temporaryFor(file);
  rmSync(temporary, { force: true });
  try {
    const descriptor = openSync(temporary, 'wx', stats ? 0o600 : mode);
    try {
      writeFileSync(descriptor, content);
      const own = fstatSync(descriptor);
      if (stats && (stats.uid !== own.uid || stats.gid !== own.gid)) fchownSync(descriptor, stats.uid, stats.gid);
      if (stats) fchmodSync(descriptor, stats.mode);
      if (durable) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameWithRetry(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
