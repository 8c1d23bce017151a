import { COMMANDS, type Command, MAIN } from './commands.js';
import { help } from './help.js';
import { parse } from './parse.js';

const FOR_HELP = /^(?:--help|-h|--version|--get-yargs-completions)$/;

/** Options may stand before the command, so it is the first word that is neither one nor the value of one. */
function firstPositional(words: readonly string[]): string | undefined {
  const takesValue = (word = ''): boolean =>
    COMMANDS.some(({ options }) => word.startsWith('--') && options[word.slice(2)]?.type === 'string');
  return words.find((word, index) => !word.startsWith('-') && !takesValue(words[index - 1]));
}

/** Runs a command line. Resolves to the exit code. */
export async function run(words: readonly string[]): Promise<number> {
  // After `--`, every word is a path.
  const own = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined);
  const first = firstPositional(own);
  const command: Command = COMMANDS.find(({ name }) => name && name === first) ?? MAIN;
  if (first === 'help' || first === 'completion' || own.some((word) => FOR_HELP.test(word)))
    return help(first === 'help' ? [...words.filter((word) => word !== first), '--help'] : words, command);
  return command.run(parse(words, command.options, command.name, command.positional?.[0]) as never);
}
