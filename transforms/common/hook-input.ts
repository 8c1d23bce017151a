import { type CodeLine, codeLinesOf } from '../../src/syntax/code-lines.js';
import { type Document, matchesOf, oncePer, oncePerText, type Range, rangeOf } from './kit.js';

const namesIn = oncePer((doc: Document) =>
  oncePerText((field): string => {
    const [holdsField, renames] = [new RegExp(field), new RegExp(`(?:${field}): (\\w+)(?=.*\\} = )`, 'g')];
    const assigned = codeLinesOf(doc).flatMap(({ text }) => {
      if (!holdsField.test(text)) return [];
      const [, name, value = ''] =
        /^\s*(?:(?:const|let|var|local|export|readonly) )?(\w+)(?:: ?[\w |]+?)? ?=(?!=)(.*)/.exec(text) ?? [];
      // `is_spawn = tool_name == "Task"` holds the result of a test, not the field.
      const isField = name && holdsField.test(value) && !/[!=]=| in /.test(value);
      return isField ? [name] : matchesOf(renames, text).map((match) => match[1] as string);
    });
    return `(?:${[field, ...[...new Set(assigned)].slice(0, 50)].join('|')})`;
  }),
);

/** A pattern for a field of the hook's input, itself given as a pattern, and for each variable that is assigned from it. */
export const namesFor = (doc: Document, field: string): string => namesIn(doc)(field);

/** Where a pattern first matches on each line of code. */
export const matchesInCode = (doc: Document, pattern: RegExp): (Range & { line: CodeLine })[] =>
  codeLinesOf(doc).flatMap((line) => {
    const match = pattern.exec(line.text);
    return match ? [{ line, ...rangeOf(match, line.start) }] : [];
  });
