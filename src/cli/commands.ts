import { doctor } from './doctor.js';
import { finish } from './finish.js';
import { init } from './init.js';
import { mcp } from './mcp.js';
import { migrate } from './migrate.js';
import { DOCTOR, FINISH, INIT, LIST, MCP, MIGRATE, type Options, UNDO } from './options.js';
import type { Parsed } from './parse.js';
import { installPlugin, sessionStart } from './plugin.js';
import { explain, list } from './reference.js';
import { undo } from './undo.js';

export interface Command {
  /** Empty for the main command. */
  readonly name: string;
  readonly describe: string;
  readonly options: Options;
  /** Resolves to the exit code. */
  run(args: never): Promise<number>;
  /** `paths` takes any number of words, `path` at most one, and `id` exactly one. */
  readonly positional?: readonly [name: 'paths' | 'path' | 'id', describe: string];
}

/** Ties the type of the arguments to the options. */
const command = <Own extends Options>(
  name: string,
  describe: string,
  options: Own,
  run: (args: Parsed<Own>) => Promise<number>,
  positional?: Command['positional'],
): Command => ({ name, describe, options, run, positional });

const PATHS = ['paths', 'Files and folders (default: .)'] as const;
const PATH = ['path', 'A folder of the project (default: .)'] as const;

export const MAIN = command(
  '',
  'Migrate stale Claude Code files; in a terminal, ask first',
  MIGRATE,
  (args) => migrate(args, () => finish(args)),
  PATHS,
);

export const COMMANDS: readonly Command[] = [
  MAIN,
  command('finish', 'The safe fixes, then your own Claude Code rewrites the rest; asks first', FINISH, finish, PATHS),
  command('mcp', "Serve finish's tools to your own agent, over stdio", MCP, mcp, PATHS),
  command('init', 'Generate a settings.json, or merge into the one there', INIT, init),
  command('doctor', 'Say why teams or agents do not work here', DOCTOR, doctor, PATH),
  command('undo', 'Restore the last write, without git', UNDO, undo, PATH),
  command('list', 'List the rules by release', LIST, list),
  command('explain', 'Explain one rule', {}, explain, ['id', 'As `list` shows it']),
  command('install-plugin', 'Add the /cc-migrate plugin to Claude Code', {}, installPlugin),
  command('session-start', "The plugin's hook: say once what fails here", {}, sessionStart),
];
