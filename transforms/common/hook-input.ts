import type { Trigger } from '../../src/support/triggers.js';
import { type CodeLine, codeLinesOf } from '../../src/syntax/code-lines.js';
import { type Context, type Document, matchesOf, oncePer, oncePerText, type Range, rangeOf } from './kit.js';

const ASSIGNMENT = /^\s*(?:(?:const|let|var|local|export|readonly) )?(\w+)(?:: ?[\w |]+?)? ?=(?!=)(.*)/;

const namesIn = oncePer((doc: Document) =>
  oncePerText((field): string => {
    const holdsField = new RegExp(field);
    const renames = new RegExp(`(?:${field}): (\\w+)(?=.*\\} = )`, 'g');
    const reused = new Set<string | undefined>();
    const assigned = codeLinesOf(doc).flatMap(({ text }) => {
      const [, name, value = ''] = ASSIGNMENT.exec(text) ?? [];
      // A variable that also takes another part of the input may hold that when it is tested.
      if (!holdsField.test(value) && /\[["']|\.get\(|\bjq\b|input\./.test(value)) reused.add(name);
      if (!holdsField.test(text)) return [];
      // `is_spawn = tool_name == "Task"` holds the result of a test, not the field.
      const isField = name && holdsField.test(value) && !/[!=]=| in /.test(value);
      return isField ? [name] : matchesOf(renames, text).map((match) => match[1] as string);
    });
    return `(?:${[field, ...[...new Set(assigned)].filter((name) => !reused.has(name)).slice(0, 50)].join('|')})`;
  }),
);

/** A pattern for a field of the hook's input, itself given as a pattern, and for each variable that is assigned from it. */
export const namesFor = (doc: Document, field: string): string => namesIn(doc)(field);

const readersOf = oncePer(({ project }: Context) =>
  oncePerText((key) => {
    const reads = new RegExp(String.raw`tool_?[iI]nput\\?["'\])?]*(?:\.get\(|\.|\[)\\?["']?${key}\b`);
    return project.everything().find((doc) => doc.role === 'live' && doc.kind !== 'markdown' && reads.test(doc.text));
  }),
);

/** A hook that reads an argument of a call may demand it, or choose another value where it is missing. */
export const hookReading = (key: string, context: Context): Document | undefined => readersOf(context)(key);

/** The trigger that brings in such hooks. */
export const readOf = (key: string): Trigger => [
  'nput',
  new RegExp(String.raw`^["'\])?]*(?:\.get\(|\.|\[)["']?${key}\b`),
];

/** Where a pattern first matches on each line of code. */
export const matchesInCode = (doc: Document, pattern: RegExp): (Range & { line: CodeLine })[] =>
  codeLinesOf(doc).flatMap((line) => {
    const match = pattern.exec(line.text);
    return match ? [{ line, ...rangeOf(match, line.start) }] : [];
  });

/** Where code reads an environment variable whose name fits the pattern. */
export const variableReads = (doc: Document, name: string): Range[] =>
  matchesInCode(doc, new RegExp(String.raw`(?<=\$\{?|env\.|(?:env|environ)(?:\[|\.get\()["']|getenv\(["'])${name}\b`));
