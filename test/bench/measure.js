import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a shell script with a throw-away home, no inherited variables and no network. Returns its stderr. */
function isolated(scratch, cwd, script, args) {
  const home = join(scratch, 'home');
  mkdirSync(home, { recursive: true });
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: home,
    LANG: 'C.UTF-8',
    DISABLE_AUTOUPDATER: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  const unshare = ['--net', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
  const { stderr, error } = spawnSync('unshare', [...unshare, 'bash', '-c', script, 'bash', ...args], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (error) throw new Error(`The benchmark needs Linux with unshare, bash and GNU time: ${error.message}`);
  return stderr;
}

function timeOnce(scratch, { label, cwd, argv, exits = [0] }) {
  const output = isolated(scratch, cwd, 'TIMEFORMAT="%3R %3U %3S"; time "$@" >~/output 2>&1; echo $? >&2', argv);
  const [wall, user, system, status] = output.trim().split(/\s+/).map(Number);
  if (!exits.includes(status)) throw new Error(`${label} exited with ${status}: ${output}`);
  return { wall: wall * 1000, cpu: (user + system) * 1000 };
}

function peakMegabytes(scratch, { cwd, argv }) {
  const output = isolated(scratch, cwd, '/usr/bin/time -f %M "$@" 2>&1 >/dev/null | tail -n 1 >&2', argv);
  return Number(output) / 1024;
}

/** Whole processes, in turns so that a busy moment hits all alike. `before` resets what a subject changes. */
export function measure(scratch, subjects, rounds) {
  const samples = subjects.map(() => []);
  // The first round warms the file cache and is not counted.
  for (let round = 0; round <= rounds; round++) {
    subjects.forEach((subject, index) => {
      subject.before?.();
      const sample = timeOnce(scratch, subject);
      if (round > 0) samples[index].push(sample);
    });
  }
  return subjects.map((subject, index) => {
    subject.before?.();
    const [cpu, wall] = ['cpu', 'wall'].map((key) => median(samples[index].map((sample) => sample[key])));
    return { label: subject.label, cpu, wall, megabytes: peakMegabytes(scratch, subject) };
  });
}

/** Runs a command once, untimed. */
export const runOnce = (scratch, cwd, argv) => isolated(scratch, cwd, '"$@" >/dev/null 2>&1', argv);
