import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, writeFiles } from '../support/files.js';

const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });

/** Installs packages into a folder of their own, and returns its node_modules. */
export function install(folder, ...packages) {
  writeFiles(folder, { 'package.json': { private: true } });
  npm(folder, 'install', ...packages);
  return join(folder, 'node_modules');
}

/** The `dist` folder of the build as a user gets it: packed, then installed. */
export function installPacked(scratch) {
  const folder = join(scratch, 'packed');
  rmSync(folder, { recursive: true, force: true });
  writeFiles(folder, { 'package.json': {} });
  const tarball = npm(folder, 'pack', REPOSITORY).trim().split('\n').at(-1);
  return join(install(folder, `./${tarball}`), 'cc-migrate', 'dist');
}
