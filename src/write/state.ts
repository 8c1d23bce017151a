import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { causeOf, UsageError } from '../support/errors.js';

export function stateFolder(name: string): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const chosen = [XDG_STATE_HOME, process.platform === 'win32' ? LOCALAPPDATA : undefined].find(
    (path) => path && isAbsolute(path),
  );
  return join(chosen ?? join(homedir(), '.local', 'state'), 'cc-migrate', name);
}

/** It holds copies of settings, so only the user may look in. */
export function createStateFolder(name: string): string {
  const folder = stateFolder(name);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UsageError(
      `Cannot keep undo records in ${folder}: ${causeOf(error)}. Set XDG_STATE_HOME to a writable folder. Nothing was written.`,
    );
  }
  return folder;
}
