import { join } from 'node:path';
import { FIXTURES, REPOSITORY, readFiles, writeFiles } from '../../support/files.js';
import { exec } from './exec.js';
import { scratchFolder } from './folders.js';

/** Runs the built command line on a new project, with an empty home and a PATH that holds no `claude`. */
export async function runProduct(args, files = {}) {
  const root = scratchFolder('bin', 'home', 'project');
  const [cwd, home] = [writeFiles(join(root, 'project'), files), join(root, 'home')];
  const stdout = await exec(process.execPath, [join(REPOSITORY, 'dist', 'cli.js'), ...args], {
    cwd,
    env: { HOME: home, PATH: join(root, 'bin') },
  });
  return { stdout, files: readFiles(cwd), homeFiles: readFiles(home) };
}

/** The files of a fixture, and what `--write --unsafe` makes of them now. */
export async function migrated(fixture) {
  const before = readFiles(join(FIXTURES, fixture, 'before'));
  const { findings } = JSON.parse((await runProduct(['--format', 'json'], before)).stdout);
  const { files: after } = await runProduct(['--write', '--unsafe'], before);
  return { before, after, findings };
}
