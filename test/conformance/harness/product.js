import { join } from 'node:path';
import { CLI } from '../../support/cli.js';
import { readFiles, writeFiles } from '../../support/files.js';
import { exec } from './exec.js';
import { scratchFolder } from './folders.js';

/** Runs the built command line on a new project, with an empty home and a PATH that holds no `claude`. */
export async function runProduct(args, files = {}, exitCodes = []) {
  const root = scratchFolder('bin', 'home', 'project');
  const [cwd, home] = [writeFiles(join(root, 'project'), files), join(root, 'home')];
  const stdout = await exec(process.execPath, [CLI, ...args], {
    cwd,
    env: { HOME: home, PATH: join(root, 'bin') },
  }).catch((error) => {
    if (!exitCodes.includes(error.cause.code)) throw error;
    return error.cause.stdout;
  });
  return { stdout, files: readFiles(cwd), homeFiles: readFiles(home) };
}

/** What one rule finds in a project, and the project's files as text. */
export async function findingsOf(rule, project) {
  // A file that is no JSON is reported, with exit code 2.
  const { stdout, files } = await runProduct(['--format', 'json'], project, [2]);
  return { files, findings: JSON.parse(stdout).findings.filter((finding) => finding.rule === rule) };
}
