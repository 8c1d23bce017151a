import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, read, writeFiles } from './files.js';

/** Packs the build in `scratch`, and unpacks the tarball into `folder`. */
export function unpackPackage(scratch, folder) {
  const manifest = JSON.parse(read(REPOSITORY, 'package.json'));
  // A copy without scripts is packed, as `prepare` would rebuild the files that other tests are running.
  const cwd = writeFiles(join(scratch, 'source'), { 'package.json': { ...manifest, scripts: {} } });
  for (const name of manifest.files) cpSync(join(REPOSITORY, name), join(cwd, name), { recursive: true });
  const env = { ...process.env, PATH: process.env.SYSTEM_PATH ?? process.env.PATH };
  const tarball = execFileSync('npm', ['pack', '--silent', '--offline'], { cwd, env, encoding: 'utf8' }).trim();
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', tarball, '-C', folder, '--strip-components=1'], { cwd, env });
  return folder;
}
