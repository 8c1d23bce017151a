import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { read } from '../support/files.js';
import { runOnce } from './measure.js';

const READING = [
  '--check',
  '--summary',
  '--format json',
  '--format sarif',
  '--format github',
  '--patch ../fixes.patch',
  '--baseline ../baseline.json --update-baseline',
  'prompt',
  'doctor',
  'list',
  'explain team-name',
  '--help',
];

/** Answers each task of an exchange with one edit to its first finding, until none is left. */
function answerAll(exchange, finish) {
  rmSync(exchange, { recursive: true, force: true });
  for (const _ of ['first try', 'second try']) {
    finish();
    for (const name of readdirSync(exchange).filter((one) => one.endsWith('.md'))) {
      const line = Number(/^- Lines? (\d+)/m.exec(read(exchange, name))[1]);
      const edits = [{ from: line, to: line, text: 'Wait until the teammates have stopped.', why: 'no such tool' }];
      writeFileSync(join(exchange, name.replace('.md', '.json')), JSON.stringify({ edits, keep: [], ask: [] }));
    }
  }
}

/** Every command and library call, on a copy of `source`. */
export function everyCommand({ scratch, node, dist }, source) {
  const cwd = join(scratch, 'copy');
  const cli = (line) => [node, join(dist, 'cli.js'), ...line.split(' ')];
  const command = (line, before, label = `\`${line}\``) => ({ label, cwd, argv: cli(line), before, exits: [0, 1] });
  const library = (label, code) => {
    const program = `import * as lib from '${pathToFileURL(join(dist, 'library', 'index.js'))}'; ${code}`;
    return { label: `library: ${label}`, cwd, argv: [node, '--input-type=module', '-e', program] };
  };
  const fresh = () => {
    rmSync(cwd, { recursive: true, force: true });
    cpSync(source, cwd, { recursive: true });
  };
  const written = () => {
    fresh();
    runOnce(scratch, cwd, cli('--write'));
  };
  const answered = 'finish --dry-run --exchange ../answered';
  fresh();
  answerAll(join(scratch, 'answered'), () => runOnce(scratch, cwd, cli(answered)));
  return [
    command('--dry-run', fresh),
    ...READING.map((line) => command(line, undefined, `\`${line.replace(/ \.\.\/\S+/, '')}\``)),
    command('finish --dry-run --exchange ../tasks', undefined, '`finish`, writing the tasks'),
    command(answered, undefined, '`finish`, with every task answered twice'),
    library('`plan`', 'await lib.plan()'),
    library('`diagnose`', 'await lib.diagnose()'),
    library('`finish`', 'await lib.finish({ answer: () => undefined })'),
    library('`plan` and `apply`', 'lib.apply(await lib.plan())'),
    command('--write', fresh),
    command('undo', written),
    command('init --teams --force'),
  ];
}
