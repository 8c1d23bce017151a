import { doctor } from './doctor.js';
import { finish } from './finish.js';
import { init } from './init.js';
import { migrate } from './migrate.js';
import { FINISH, FORMAT, flag, INIT, MIGRATE, type Options, oneOf, RELEASES, SCAN, USER } from './options.js';
import type { Parsed } from './parse.js';
import { prompt } from './prompt.js';
import { explain, list } from './reference.js';
import { undo } from './undo.js';

export interface Command {
  /** Empty for the main command. */
  readonly name: string;
  readonly describe: string;
  /** `paths` takes any number of words, `path` at most one, and `id` exactly one. */
  readonly positional?: readonly [name: 'paths' | 'path' | 'id', describe: string];
  readonly options: Options;
  /** Resolves to the exit code. */
  run(args: never): Promise<number>;
}

/** Ties the type of the arguments to the options. */
const command = <Own extends Options>(
  described: Omit<Command, 'run'> & { options: Own },
  run: (args: Parsed<Own>) => Promise<number>,
): Command => ({ ...described, run });

const PATHS = ['paths', 'Files and folders (default: .)'] as const;

export const MAIN = command(
  {
    name: '',
    describe: 'Migrate stale Claude Code files; in a terminal, ask first',
    positional: PATHS,
    options: MIGRATE,
  },
  migrate,
);

export const COMMANDS: readonly Command[] = [
  MAIN,
  command(
    {
      name: 'finish',
      describe: 'The safe fixes, then your own Claude Code rewrites the rest; asks first',
      positional: PATHS,
      options: FINISH,
    },
    finish,
  ),
  command(
    {
      name: 'prompt',
      describe: 'Print what is left as a prompt, for a session of your own',
      positional: PATHS,
      options: SCAN,
    },
    prompt,
  ),
  command({ name: 'init', describe: 'Generate a settings.json, or merge into the one there', options: INIT }, init),
  command(
    {
      name: 'doctor',
      describe: 'Say why teams or agents do not work here',
      positional: ['path', 'Where Claude Code starts (default: .)'],
      options: { format: FORMAT, check: flag('Exit 1 if something fails') },
    },
    doctor,
  ),
  command(
    {
      name: 'undo',
      describe: 'Restore the last write, without git',
      positional: ['path', 'Anywhere in the project (default: .)'],
      options: { 'dry-run': flag('Show what would be restored'), user: USER },
    },
    undo,
  ),
  command(
    {
      name: 'list',
      describe: 'List the transforms by release',
      options: { ...RELEASES, format: { ...oneOf(['text', 'json'] as const, 'Format of the list'), default: 'text' } },
    },
    list,
  ),
  command(
    { name: 'explain', describe: 'Explain one transform', positional: ['id', 'As `list` shows it'], options: {} },
    explain,
  ),
];
