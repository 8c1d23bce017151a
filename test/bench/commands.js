import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runOnce } from './measure.js';

const READING = [
  '--check',
  '--summary',
  '--format json',
  '--format sarif',
  '--format github',
  '--format markdown',
  '--patch ../fixes.patch',
  '--baseline ../baseline.json --update-baseline',
  'finish --no-send --dry-run',
  'doctor',
  'list',
  'explain team-name',
  '--help',
];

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
  fresh();
  return [
    command('--dry-run', fresh),
    ...READING.map((line) => command(line, undefined, `\`${line.replace(/ \.\.\/\S+/, '')}\``)),
    library('`plan`', 'await lib.plan()'),
    library('`diagnose`', 'await lib.diagnose()'),
    library('`openDraft` and `start`', '(await lib.openDraft()).tools[0].call()'),
    library('`plan` and `apply`', 'lib.apply(await lib.plan())'),
    command('--write', fresh),
    command('undo', written),
    command('init --teams --force'),
  ];
}
