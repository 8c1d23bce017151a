import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { system } from './cli.js';
import { read, writeFiles } from './files.js';

const log = () => join(process.env.SANDBOX, 'calls.log');

export const success = (answer) => ({ stdout: { is_error: false, total_cost_usd: 0.1, structured_output: answer } });

/** Puts a `claude` on the PATH that gives `reply`, or the exception whose key is in the task. */
export function fakeClaude(reply, exceptions = {}) {
  const program = `#!/usr/bin/env node
const fs = require('node:fs');
const task = fs.readFileSync(0, 'utf8');
const call = { pid: process.pid, args: process.argv.slice(2), files: fs.readdirSync('.'), env: process.env };
fs.appendFileSync(${JSON.stringify(log())}, JSON.stringify(call) + '\\n');
const exception = Object.entries(${JSON.stringify(exceptions)}).find(([key]) => task.includes(key));
const { stdout, stderr = '', hangs } = exception?.[1] ?? ${JSON.stringify(reply)};
if (hangs) setTimeout(() => {}, 60000);
if (stdout) console.log(JSON.stringify(stdout));
process.stderr.write(stderr);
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
