// npm run bench -- [peers] [growth] [monorepo] [commands] [--folder DIR] [--rounds N]
import { cpSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { REPOSITORY } from '../support/files.js';
import { input, SHAPES } from './inputs.js';
import { measure, runOnce } from './measure.js';
import { peers } from './peers.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { folder: { type: 'string' }, rounds: { type: 'string', default: '15' } },
});
const rounds = Number(values.rounds);
const scratch = join(tmpdir(), `cc-migrate-bench-${process.getuid()}`);
const cli = (...args) => [process.execPath, join(REPOSITORY, 'dist', 'cli.js'), ...args];
const emptyNode = (cwd) => ({ label: 'node -e 0', cwd, argv: [process.execPath, '-e', '0'] });
const dryRun = (cwd, label = 'cc-migrate --dry-run') => ({ label, cwd, argv: cli('--dry-run'), exits: [0, 2] });

function table(title, head, rows) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}

const figures = ({ label, cpu, wall, megabytes }) => [label, cpu.toFixed(0), wall.toFixed(0), megabytes.toFixed(0)];
const HEAD = ['', 'CPU ms', 'Wall ms', 'Peak MB'];

function againstPeers(title, cwd) {
  const results = measure(
    scratch,
    [emptyNode(cwd), dryRun(cwd), ...peers(scratch).map((peer) => ({ ...peer, cwd }))],
    rounds,
  );
  const fastest = Math.min(...results.slice(2).map((result) => result.cpu));
  table(
    title,
    [...HEAD, 'CPU against the fastest peer'],
    results.map((result) => [...figures(result), (result.cpu / fastest).toFixed(2)]),
  );
}

const PARTS = {
  peers() {
    for (const name of ['10 files', '700 files']) againstPeers(name, input(scratch, name));
  },
  growth() {
    const pairs = [
      ['700 files', '7000 files'],
      ...Object.keys(SHAPES).map((shape) => [`${shape} x1000`, `${shape} x10000`]),
    ];
    const rows = pairs.map((names) => {
      const [one, ten] = measure(
        scratch,
        names.map((name) => dryRun(input(scratch, name), name)),
        Math.min(rounds, 5),
      );
      return [
        one.label,
        one.cpu.toFixed(0),
        ten.cpu.toFixed(0),
        (ten.cpu / one.cpu).toFixed(1),
        ten.megabytes.toFixed(0),
      ];
    });
    table('Ten times the input', ['Input', 'CPU ms', 'CPU ms at ten times', 'Factor', 'Peak MB at ten times'], rows);
  },
  monorepo() {
    const cwd = input(scratch, 'monorepo');
    const results = measure(scratch, [emptyNode(cwd), dryRun(cwd)], Math.min(rounds, 5));
    table(
      '100,000 files',
      [...HEAD, 'CPU against node -e 0'],
      results.map((result) => [...figures(result), (result.cpu / results[0].cpu).toFixed(1)]),
    );
  },
  commands() {
    const cwd = join(scratch, 'copy');
    const library = (code) => [
      process.execPath,
      '--input-type=module',
      '-e',
      `import * as lib from '${pathToFileURL(join(REPOSITORY, 'dist', 'library', 'index.js'))}'; ${code}`,
    ];
    const columns = ['10 files', '700 files'].map((name) => {
      const fresh = () => {
        rmSync(cwd, { recursive: true, force: true });
        cpSync(input(scratch, name), cwd, { recursive: true });
      };
      const written = () => {
        fresh();
        runOnce(scratch, cwd, cli('--write'));
      };
      const command = (line, before) => ({
        label: `\`${line}\``,
        cwd,
        argv: cli(...line.split(' ')),
        before,
        exits: [0, 1],
      });
      const reading = [
        '--check',
        '--format json',
        '--format sarif',
        '--format github',
        '--patch ../fixes.patch',
        'prompt',
        'doctor',
        'list',
        'explain team-name',
        '--help',
      ];
      const subjects = [
        command('--dry-run', fresh),
        ...reading.map((line) => command(line)),
        { label: 'library: `plan`', cwd, argv: library('await lib.plan()') },
        { label: 'library: `plan` and `apply`', cwd, argv: library('lib.apply(await lib.plan())') },
        command('--write', fresh),
        command('undo', written),
        command('init'),
      ];
      return measure(scratch, subjects, Math.min(rounds, 7));
    });
    table(
      'Every command',
      ['CPU ms', '10 files', '700 files'],
      columns[0].map(({ label, cpu }, index) => [label, cpu.toFixed(0), columns[1][index].cpu.toFixed(0)]),
    );
  },
};

const unknown = positionals.find((name) => !(name in PARTS));
if (unknown) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}, not ${unknown}.`);
console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}. Medians. The peers lint; cc-migrate migrates.`,
);
if (values.folder) againstPeers(values.folder, resolve(process.env.INIT_CWD ?? '.', values.folder));
for (const name of positionals.length > 0 || values.folder ? positionals : Object.keys(PARTS)) PARTS[name]();
