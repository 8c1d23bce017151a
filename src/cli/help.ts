import type { Argv } from 'yargs';
import packageJson from '../../package.json' with { type: 'json' };
import { library } from '../support/libraries.js';
import { COMMANDS, type Command, MAIN } from './commands.js';

const SLOTS = { paths: '[paths..]', path: '[path]', id: '<id>' };

function describing({ positional, options }: Command): (line: Argv) => Argv {
  return (line) =>
    (positional ? line.positional(positional[0], { type: 'string', describe: positional[1] }) : line).options(options);
}

/** Answers `--help`, `--version`, `completion` and a shell's request for completions. yargs takes 25 ms to load. */
export async function help(words: readonly string[], chosen: Command): Promise<number> {
  const line = library('yargs').default().scriptName('cc-migrate').detectLocale(false);
  // yargs completes only the options that it knows before it picks a command.
  if (chosen === MAIN && words.includes('--get-yargs-completions')) line.options(MAIN.options);
  for (const command of COMMANDS) {
    const usage = `${command.name || '$0'} ${command.positional ? SLOTS[command.positional[0]] : ''}`;
    line.command(usage.trim(), command.describe, describing(command));
  }
  await line
    .command('completion', 'Print a shell completion script', {}, () => {
      line.showCompletionScript();
    })
    .completion('completion', false)
    .version(packageJson.version)
    .alias('help', 'h')
    .exitProcess(false)
    .parseAsync([...words]);
  return 0;
}
