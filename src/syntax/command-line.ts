import type { Word } from 'unbash';
import type { Document } from '../model/document.js';
import type { Range } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { contentOfWord, shellNodesOf, shellRange, wordsOf } from './shell.js';

/** An option of `claude`. Its range is that of its name. */
export interface ClaudeOption extends Range {
  readonly name: string;
  /** The words up to the next option, without their quotes. */
  readonly values: readonly Range[];
}

/** One run of `claude`. Its range is that of the program's name. */
export interface ClaudeRun extends Range {
  readonly command: Range;
  /** The first word, if it comes before any option: a subcommand or the prompt. */
  readonly first?: string;
  readonly options: readonly ClaudeOption[];
}

/** What may stand before the program: a wrapper, its options and numbers, a variable, or a field of a crontab. */
const BEFORE_PROGRAM =
  /^(?:[$@]|(?:cross-)?env|exec|sudo|nohup|time(?:out)?|xargs|p?npx|bunx|command|RUN|@\w+|-\S*|\w+=.*|[\d*/,.-]+[smh]?)$/s;
const PROGRAM = /^@?(?:\S*\/)?claude$|^@anthropic-ai\/claude-code(?:@\S+)?$/;

function optionsIn(words: readonly Word[]): ClaudeOption[] {
  const options: (ClaudeOption & { values: Range[] })[] = [];
  for (const word of words) {
    if (word.text === '--') break;
    const name = /^--?[A-Za-z][\w-]*(?==|$)/.exec(word.text)?.[0];
    if (!name) options.at(-1)?.values.push(contentOfWord(word));
    else {
      const attached = { text: word.text.slice(name.length + 1), pos: word.pos + name.length + 1, end: word.end };
      const values = attached.text ? [contentOfWord(attached)] : [];
      options.push({ name, start: word.pos, end: word.pos + name.length, values });
    }
  }
  return options;
}

export const runsOf = oncePer((doc: Document): ClaudeRun[] =>
  doc.kind === 'shell' && /claude[\s@-]/.test(doc.text)
    ? shellNodesOf(doc, 'Command').flatMap((command) => {
        const words = wordsOf(command.source);
        const at = words.findIndex(({ value }) => PROGRAM.test(value) || !BEFORE_PROGRAM.test(value));
        const program = words[at];
        const first = words[at + 1]?.value;
        if (!program || !PROGRAM.test(program.value)) return [];
        const options = optionsIn(words.slice(at + 1));
        return [{ ...shellRange(program), command, first: first?.startsWith('-') ? undefined : first, options }];
      })
    : [],
);

const SUBCOMMAND = /^(?:mcp|plugins?|config|remote-control|auth|agents|doctor|install|update|project)$/;

/** The options of these names that start a session; those of a subcommand are its own. */
export const optionsNamed = (doc: Document, ...names: string[]): (ClaudeOption & { run: ClaudeRun })[] =>
  names.some((name) => doc.text.includes(name))
    ? runsOf(doc)
        .filter((run) => !SUBCOMMAND.test(run.first ?? ''))
        .flatMap((run) => run.options.filter(({ name }) => names.includes(name)).map((option) => ({ ...option, run })))
    : [];
