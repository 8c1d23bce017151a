import parser from 'yargs-parser';
import { UsageError } from '../support/errors.js';
import { didYouMean } from '../support/suggest.js';
import type { Option, Options } from './options.js';

type Value<One> = One extends { choices: readonly (infer Choice)[] }
  ? Choice
  : One extends { type: 'boolean' }
    ? boolean
    : One extends { array: true }
      ? string[]
      : string;

export type Parsed<Own extends Options> = {
  [Name in keyof Own]: Value<Own[Name]> | (Own[Name] extends { default: string } ? never : undefined);
} & { paths: string[]; path?: string; id: string };

/** The arguments for some options, any of which may be missing. */
export type Given<Own extends Options> = Partial<Parsed<Own>>;

const refusal = (message: string): UsageError => new UsageError(`${message} See cc-migrate --help.`);

/** The last one wins where an option is given twice. */
function valueFor(name: string, { type, array, choices, isCommaSeparated }: Option, given: unknown): unknown {
  const values = [given].flat();
  if (type === 'boolean') return values.at(-1);
  if (values.some((value) => typeof value !== 'string')) throw refusal(`There is no option --no-${name}.`);
  const texts = values as string[];
  if (array) return isCommaSeparated ? texts.flatMap((text) => text.split(',')).map((id) => id.trim()) : texts;
  const text = texts.at(-1) as string;
  if (choices && !choices.includes(text)) throw refusal(`--${name} takes one of ${choices.join(', ')}, not "${text}".`);
  return text;
}

/** The arguments of a command, from the words of the command line. */
export function parse(words: readonly string[], options: Options, commandName: string, slot?: string): object {
  const boolean = Object.keys(options).filter((name) => options[name]?.type === 'boolean');
  const string = Object.keys(options).filter((name) => !boolean.includes(name));
  // The parser reads `--dry-run=yes` as false, which beside `--write` would write.
  const valued = boolean.find((name) =>
    words.some((word) => word.replace(/=(?!true$|false$).*/s, '=') === `--${name}=`),
  );
  if (valued) throw new UsageError(`--${valued} takes no value.`);
  const { argv, error } = parser.detailed([...words], {
    boolean,
    string,
    narg: Object.fromEntries(string.map((name) => [name, 1])),
    configuration: { 'camel-case-expansion': false, 'dot-notation': false, 'parse-positional-numbers': false },
  });
  if (error) throw refusal(`${error.message.replace(/.*: (.*)/, '--$1 needs a value')}.`);
  const { _: all, ...given } = argv;
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(options, name));
  if (unknown !== undefined) {
    const flags = Object.keys(options).map((name) => `--${name}`);
    const long = given[unknown] === false ? `--no-${unknown}` : `--${unknown}`;
    const typed = unknown.length > 1 ? long : `-${unknown}`;
    throw refusal(`There is no option ${typed}${commandName && ` for ${commandName}`}.${didYouMean(typed, flags)}`);
  }
  const rest = all.slice(commandName ? 1 : 0).map(String);
  const extra = slot === 'paths' ? undefined : rest[slot ? 1 : 0];
  if (extra !== undefined) throw refusal(`${commandName} does not take "${extra}".`);
  if (slot === 'id' && rest.length === 0) throw refusal(`${commandName} needs an id.`);
  const values = Object.entries(options).map(([name, option]) => [
    name,
    name in given ? valueFor(name, option, given[name]) : option.default,
  ]);
  return { ...Object.fromEntries(values), paths: rest, path: rest[0], id: rest[0] };
}
