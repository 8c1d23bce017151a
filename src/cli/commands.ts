import yargs from 'yargs';
import packageJson from '../../package.json' with { type: 'json' };
import { UsageError } from '../support/errors.js';
import { migrate } from './migrate.js';
import { FINISH, FORMAT, flag, INIT, MIGRATE, oneOf, RELEASES, SCAN, USER } from './options.js';
import { SUBCOMMANDS } from './selection.js';

const PATHS = { type: 'string', array: true, describe: 'Files and folders (default: .)' } as const;
const PATH = { type: 'string', describe: 'Anywhere in the project (default: .)' } as const;

/** yargs reads `--dry-run=yes` as false, which beside `--write` would write. */
function refuseValuedSwitches(argv: readonly string[], parsed: Record<string, unknown>): true {
  for (const [, name = '', value] of argv.map((word) => /^--([\w-]+)=(.*)$/s.exec(word) ?? [])) {
    if (typeof parsed[name] === 'boolean' && value !== 'true' && value !== 'false')
      throw new UsageError(`--${name} takes no value.`);
  }
  return true;
}

/** Paths after `--` are paths too. */
const withAllPaths = <T extends { paths?: string[]; _: unknown[] }>(args: T, commandWords = 0): T => ({
  ...args,
  paths: [...(args.paths ?? []), ...args._.slice(commandWords).map(String)],
});

/** Parses the command line and runs it. Resolves to the exit code. */
export async function run(argv: readonly string[]): Promise<number> {
  let command = async (): Promise<number> => 0;
  const defer =
    <Args>(action: (args: Args) => Promise<number>) =>
    (args: Args): void => {
      command = () => action(args);
    };
  const line = yargs(argv);
  await line
    // yargs completes only the options that it knows before it picks a command.
    .options(
      argv.includes('--get-yargs-completions') && !argv.some((word) => SUBCOMMANDS.includes(word)) ? MIGRATE : {},
    )
    .scriptName('cc-migrate')
    .detectLocale(false)
    .parserConfiguration({
      'camel-case-expansion': false,
      'dot-notation': false,
      'greedy-arrays': false,
      'parse-positional-numbers': false,
    })
    .command(
      '$0 [paths..]',
      'Migrate stale Claude Code files; in a terminal, ask first',
      (line) => line.positional('paths', PATHS).options(MIGRATE),
      defer((args) => migrate(withAllPaths(args))),
    )
    .command(
      'finish [paths..]',
      'The safe fixes, then your own Claude Code rewrites the rest; asks first',
      (line) => line.positional('paths', PATHS).options(FINISH),
      defer(async (args) => (await import('./finish.js')).finish(withAllPaths(args, 1))),
    )
    .command(
      'prompt [paths..]',
      'Print what is left as a prompt, for a session of your own',
      (line) => line.positional('paths', PATHS).options(SCAN),
      defer(async (args) => (await import('./prompt.js')).prompt(withAllPaths(args, 1))),
    )
    .command(
      'init',
      'Generate a settings.json, or merge into the one there',
      (line) => line.options(INIT),
      defer(async (args) => (await import('./init.js')).init(args)),
    )
    .command(
      'doctor [path]',
      'Say why teams or agents do not work here',
      (line) =>
        line
          .positional('path', { type: 'string', describe: 'Where Claude Code starts (default: .)' })
          .options({ format: FORMAT, check: flag('Exit 1 if something fails') }),
      defer(async (args) => (await import('./doctor.js')).doctor(args)),
    )
    .command(
      'undo [path]',
      'Restore the last write, without git',
      (line) => line.positional('path', PATH).options({ 'dry-run': flag('Show what would be restored'), user: USER }),
      defer(async (args) => (await import('./undo.js')).undo(args)),
    )
    .command(
      'list',
      'List the transforms by release',
      (line) =>
        line.options({ ...RELEASES, format: { ...oneOf(['text', 'json'], 'Format of the list'), default: 'text' } }),
      defer(async (args) => (await import('./reference.js')).list(args)),
    )
    .command(
      'explain <id>',
      'Explain one transform',
      (line) => line.positional('id', { type: 'string', demandOption: true }),
      defer(async (args) => (await import('./reference.js')).explain(args)),
    )
    .command('completion', 'Print a shell completion script', {}, () => void line.showCompletionScript())
    .completion('completion', false)
    .check((parsed) => refuseValuedSwitches(argv, parsed))
    .version(packageJson.version)
    .alias('help', 'h')
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      throw error instanceof UsageError
        ? error
        : new UsageError(`${(message ?? error.message).replace(/\s*\n\s*/g, ' ')}. See cc-migrate --help.`);
    })
    .parseAsync();
  return command();
}
