import { spawn, spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, writeFiles } from './files.js';

export const CLI = join(REPOSITORY, 'dist', 'cli.js');

/** Runs the built command with no terminal. */
export const cli = (cwd, ...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });

export const json = (cwd, ...args) => JSON.parse(cli(cwd, ...args, '--format', 'json').stdout);

/** A program of this machine, such as git. The command under test never gets this PATH. */
export const system = (cwd, program, ...args) =>
  spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, PATH: process.env.SYSTEM_PATH, GIT_CONFIG_NOSYSTEM: '1' },
  });

/** Puts a shell script on the PATH of the test. */
export function fakeProgram(name, script) {
  writeFiles(process.env.PATH, { [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(process.env.PATH, name), 0o755);
}

/** Runs the command in a pseudo-terminal of 80 columns, and types each answer once the screen ends in a question. */
export function inTerminal(cwd, args, answers) {
  const line = `stty cols 80; PATH='${process.env.PATH}' exec node '${CLI}' ${args}`;
  const scriptArgs =
    process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', line] : ['-qec', line, '/dev/null'];
  const child = spawn('script', scriptArgs, {
    cwd,
    env: { ...process.env, PATH: process.env.SYSTEM_PATH, SHELL: '/bin/sh', TERM: 'xterm' },
  });
  const pending = [...answers];
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
    if (/(?:\?|\]|\)|uit\S*) $/.test(text) && pending.length > 0) child.stdin.write(pending.shift());
  });
  return new Promise((resolve) => child.on('close', (status) => resolve({ status, screen, unanswered: pending })));
}
