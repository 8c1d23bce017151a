// npm run bench -- [peers] [growth] [dense] [monorepo] [commands] [tools] [--folder DIR]… [--node PROGRAM] [--rounds N]
import { execFileSync } from 'node:child_process';
import { cpus, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { everyCommand } from './commands.js';
import { input } from './inputs.js';
import { installPacked } from './installed.js';
import { measure } from './measure.js';
import { peers } from './peers.js';
import { SHAPES } from './shapes.js';
import { timeTools } from './tools.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    folder: { type: 'string', multiple: true },
    node: { type: 'string', default: process.execPath },
    rounds: { type: 'string', default: '11' },
  },
});
const { node } = values;
const rounds = Number(values.rounds);
const scratch = join(tmpdir(), `cc-migrate-bench-${process.getuid()}`);
const dist = installPacked(scratch);
const folders = values.folder
  ? values.folder.map((folder) => resolve(process.env.INIT_CWD ?? '.', folder))
  : ['10 files', '100 files', '700 files'].map((name) => input(scratch, name));

const script = (label, cwd, code) => ({ label, cwd, argv: [node, '-e', code] });
const own = (cwd, mode) => ({
  label: `cc-migrate ${mode}`,
  cwd,
  argv: [node, join(dist, 'cli.js'), mode],
  exits: [0, 1, 2],
});
const dryRun = (cwd) => own(cwd, '--dry-run');
const MODES = ['--check', '--dry-run'];
const whole = (number) => number.toFixed(0);

function table(title, head, rows) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}

const BARE_LOOP = `(function walk(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = folder + '/' + entry.name;
    if (entry.isDirectory()) walk(path);
    else if (!path.endsWith('.css')) fs.readFileSync(path);
  }
})('.')`;

const PARTS = {
  peers() {
    const others = peers(scratch, node);
    const results = folders.map((cwd) => {
      const subjects = [...MODES.map((mode) => own(cwd, mode)), ...others.map((peer) => ({ ...peer, cwd }))];
      const times = measure(scratch, subjects, rounds).map(({ cpu }) => cpu);
      const fastest = Math.min(...times.slice(MODES.length));
      return { name: basename(cwd), times, ratios: MODES.map((_, index) => times[index] / fastest) };
    });
    table(
      'Against the linters, in CPU ms',
      ['Folder', ...MODES, ...others.map(({ label }) => label), ...MODES.map((mode) => `${mode} against the fastest`)],
      results.map(({ name, times, ratios }) => [name, ...times.map(whole), ...ratios.map((one) => one.toFixed(2))]),
    );
    for (const [index, mode] of MODES.entries()) {
      const ratios = results.map((result) => result.ratios[index]);
      const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
      console.log(`\n${mode}: geometric mean ${mean.toFixed(2)}, worst ${Math.max(...ratios).toFixed(2)}.`);
    }
    console.log(`\nnode -e 0: ${whole(measure(scratch, [script('node', scratch, '0')], rounds)[0].cpu)}.`);
  },
  growth() {
    const pairs = [
      ['700 files', '7000 files'],
      ...Object.keys(SHAPES).map((shape) => [`${shape} x1000`, `${shape} x10000`]),
    ];
    const rows = pairs.map((names) => {
      const subjects = names.map((name) => dryRun(input(scratch, name)));
      const [one, ten] = measure(scratch, subjects, Math.min(rounds, 3));
      return [names[0], whole(one.cpu), whole(ten.cpu), (ten.cpu / one.cpu).toFixed(1), whole(ten.megabytes)];
    });
    table('Ten times the input', ['Input', 'CPU ms', 'At ten times', 'Factor', 'Peak MB at ten times'], rows);
  },
  dense() {
    const cwd = input(scratch, 'dense');
    const results = measure(
      scratch,
      MODES.map((mode) => own(cwd, mode)),
      1,
    );
    table(
      'One dense file of 4 MiB',
      ['', 'CPU ms', 'Wall ms', 'Peak MB'],
      results.map(({ label, cpu, wall, megabytes }) => [label, ...[cpu, wall, megabytes].map(whole)]),
    );
  },
  monorepo() {
    const cwd = input(scratch, 'monorepo');
    const results = measure(
      scratch,
      [script('bare loop', cwd, BARE_LOOP), ...MODES.map((mode) => own(cwd, mode))],
      Math.min(rounds, 5),
    );
    table(
      '100,000 files',
      ['', 'CPU ms', 'Wall ms', 'Peak MB', 'Against the loop'],
      results.map(({ label, cpu, wall, megabytes }) => [
        label,
        ...[cpu, wall, megabytes].map(whole),
        (cpu / results[0].cpu).toFixed(1),
      ]),
    );
  },
  commands() {
    const chosen = [folders[0], folders.at(-1)];
    const [first, last] = chosen.map((folder) =>
      measure(scratch, everyCommand({ scratch, node, dist }, folder), Math.min(rounds, 5)),
    );
    table(
      'Every command, in CPU ms',
      ['', ...chosen.map((folder) => basename(folder))],
      first.map(({ label, cpu }, index) => [label, whole(cpu), whole(last[index].cpu)]),
    );
  },
  async tools() {
    const chosen = [folders[0], folders.at(-1)];
    const first = await timeTools({ scratch, node, dist }, chosen[0]);
    const last = await timeTools({ scratch, node, dist }, chosen[1]);
    table(
      'Each tool of a running server, in wall ms',
      ['', ...chosen.map((folder) => basename(folder))],
      first.map(({ label, wall }, index) => [label, whole(wall), whole(last[index].wall)]),
    );
  },
};

const unknown = positionals.find((name) => !(name in PARTS));
if (unknown) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}, not ${unknown}.`);
const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
console.log(`Node ${version}, ${cpus().length} cores of ${cpus()[0].model}. Medians.`);
const defaultParts = values.folder ? ['peers'] : Object.keys(PARTS);
for (const name of positionals.length > 0 ? positionals : defaultParts) await PARTS[name]();
