import { spawn, spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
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

/**
 * Runs the command in a pseudo-terminal. A text is typed once the screen ends in a question, and a pair's second text once
 * its first has appeared.
 */
export function inTerminal(cwd, args, answers, columns = 80) {
  const line = `stty cols ${columns} rows 50; PATH='${process.env.PATH}' exec node '${CLI}' ${args}`;
  const scriptArgs =
    process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', line] : ['-qec', line, '/dev/null'];
  const child = spawn('script', scriptArgs, {
    cwd,
    env: { ...process.env, PATH: process.env.SYSTEM_PATH, SHELL: '/bin/sh', TERM: 'xterm' },
  });
  const pending = [...answers];
  let [screen, unseen] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
    unseen += text;
    const [next] = pending;
    const shown = stripVTControlCharacters(unseen);
    if (next === undefined || !(Array.isArray(next) ? shown.includes(next[0]) : /[?\]] $/.test(shown))) return;
    unseen = '';
    child.stdin.write([pending.shift()].flat().at(-1));
  });
  // A question that gets no answer fails the test with the screen, and not with a timeout.
  const timer = setTimeout(() => child.kill('SIGKILL'), 20_000);
  return new Promise((resolve, reject) =>
    child.on('close', (status) => {
      clearTimeout(timer);
      const text = stripVTControlCharacters(screen);
      if (child.killed) reject(new Error(`Still waiting after:\n${text.slice(-500)}`));
      else resolve({ status, screen, text, unanswered: pending });
    }),
  );
}
