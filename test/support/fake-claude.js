import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { system } from './cli.js';
import { read, writeFiles } from './files.js';

const log = () => join(process.env.SANDBOX, 'calls.log');

/**
 * Puts a `claude` on the PATH that starts the server it is given and plays a script: the first for its first call, and so on.
 * - `calls` are `[tool, arguments]`. Those in `cutOff` are announced, and never reach the server.
 * - `tools` and `result` override those of a good run, and `stderr` ends it at once.
 * - `signals` goes to cc-migrate after the calls, and with `hangs` there is no end.
 */
export function fakeClaude(...scripts) {
  const program = `#!/usr/bin/env node
import(${JSON.stringify(new URL('play-claude.js', import.meta.url))}).then(({ play }) => play(${JSON.stringify(log())}, ${JSON.stringify(scripts)}));
`;
  chmodSync(join(writeFiles(process.env.PATH, { claude: program }), 'claude'), 0o755);
}

/** A process that was killed may stay listed, as a zombie, until something reaps it. */
const isRunning = (pid) =>
  existsSync('/proc/self')
    ? /^State:\s+[^Z]/m.test(system('/', 'cat', `/proc/${pid}/status`).stdout)
    : system('/', 'kill', '-0', String(pid)).status === 0;

export const callsMade = () =>
  (existsSync(log()) ? read(log()).trim().split('\n') : [])
    .map((line) => JSON.parse(line))
    .map((call) => ({ ...call, isRunning: isRunning(call.pid) }));
