import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { causeOf, UsageError } from '../support/errors.js';
import { ancestorsOf, isWithin, realPathOf } from '../workspace/locations.js';

export function stateFolder(name: string): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const chosen = [XDG_STATE_HOME, process.platform === 'win32' ? LOCALAPPDATA : undefined].find(
    (path) => path && isAbsolute(path),
  );
  if (!chosen && !isAbsolute(homedir()))
    throw new UsageError('HOME is not an absolute path. Set it, or XDG_STATE_HOME, to a folder for undo records.');
  return join(chosen ?? join(homedir(), '.local', 'state'), 'cc-migrate', name);
}

/** Records hold copies of settings, so they must never lie where they could be committed. A home folder is no project. */
export function refuseStateIn(root: string): void {
  const folder = dirname(stateFolder('undo'));
  const existing = ancestorsOf(folder).find((path) => existsSync(path)) as string;
  if (isWithin(root, realPathOf(existing)) && !isWithin(root, realPathOf(homedir())))
    throw new UsageError(
      `${folder} is inside the project. Set XDG_STATE_HOME to a folder outside it. Nothing was written.`,
    );
}

/** It holds copies of settings, so only the user may look in. */
export function createStateFolder(name: string): string {
  const folder = stateFolder(name);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Some people keep their whole home folder in git.
    const ignoreAll = join(dirname(folder), '.gitignore');
    if (!existsSync(ignoreAll)) writeFileSync(ignoreAll, '*\n');
  } catch (error) {
    throw new UsageError(
      `Cannot create ${folder}: ${causeOf(error)}. Set XDG_STATE_HOME to a writable folder. Nothing was written.`,
    );
  }
  return folder;
}
