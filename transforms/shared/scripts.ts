import { lineCount, lineRange } from '../../src/model/lines.js';
import { type Document, matchesOf, oncePer, type Range, textOf } from './kit.js';

export interface CodeLine extends Range {
  readonly text: string;
}

export const isScript = (doc: Document): boolean =>
  doc.kind === 'shell' || doc.kind === 'python' || doc.kind === 'script';

const MAX_LINE = 2000;

/** The lines of a script without their comments; for a settings file, its hook commands. Minified lines are left out. */
export const codeLinesOf = oncePer((doc: Document): CodeLine[] => {
  if (!isScript(doc) && doc.kind !== 'settings' && doc.kind !== 'hooks') return [];
  const comment = doc.kind === 'script' ? /^\s*(?:\/\/|\/?\*).*|\s\/\/ .*/ : /^\s*#.*|\s# .*/;
  const lines = Array.from({ length: lineCount(doc) }, (_, index) => lineRange(doc, index))
    .filter((line) => line.end - line.start < MAX_LINE)
    .map((line) => ({ text: textOf(doc, line), ...line }));
  return isScript(doc)
    ? lines.map((line) => ({ ...line, text: line.text.replace(comment, '') }))
    : lines.filter((line) => line.text.includes('"command"'));
});

/** A pattern for a field of the hook's input, and for each variable that is assigned from it. */
export function namesFor(doc: Document, field: RegExp): string {
  const assigned = codeLinesOf(doc).flatMap(({ text }) => {
    const [, name, value = ''] =
      /^\s*(?:(?:const|let|var|local|export|readonly) )?(\w+)(?:: ?[\w |]+?)? ?=(?!=)(.*)/.exec(text) ?? [];
    const renamed = matchesOf(new RegExp(`(?:${field.source}): (\\w+)(?=.*\\} = )`, 'g'), text).map(
      (match) => match[1] as string,
    );
    return name && field.test(value) ? [name] : renamed;
  });
  return `(?:${[field.source, ...new Set(assigned)].join('|')})`;
}

const readsFromCall = (doc: Document, key: string): CodeLine[] => {
  const input = namesFor(doc, /tool_?[iI]nput/);
  const pattern = new RegExp(
    `\\b${input}\\b(?:["'\\])?]|, ?\\{\\})*(?:\\.get\\(|\\.|\\[)\\\\?["']?${key}\\b|\\{[^{}]*\\b${key}\\b[^{}]*\\} = .*\\b${input}\\b`,
  );
  return codeLinesOf(doc).filter((line) => pattern.test(line.text));
};

/** The lines of a hook that read `team_name` from the spawn call itself, unless it reads `name` there too. */
export const teamNameGates = oncePer((doc: Document): CodeLine[] => {
  const gates =
    doc.text.includes('team_name') && /tool_?[iI]nput/.test(doc.text) ? readsFromCall(doc, 'team_name') : [];
  const takesEither = (gate: CodeLine): boolean =>
    /(?:\/\/|\|\||\?\?|\bor\b).*(?:\.|["'])name\b|(?:\.|["'])name\b.*(?:\/\/|\|\||\?\?|\bor\b)/.test(gate.text);
  return gates.filter((gate) => !takesEither(gate));
});

/** The lines of a hook that compare the payload's `team_name` with a name that the author chose. */
export function teamNameComparisons(doc: Document): CodeLine[] {
  const name = `\\b${namesFor(doc, /team_name/)}\\b`;
  const chosen = String.raw`\\?["'\x60]?(?!session-|null\b|None\b|undefined\b|unknown\b|string\b)`;
  const isShell = doc.kind !== 'script' && doc.kind !== 'python';
  const literal = isShell
    ? String.raw`${chosen}\^?[A-Za-z$]`
    : String.raw`(?:[[(]?(?=["'\x60])${chosen}[A-Za-z]|[A-Z_]{3,}\b)`;
  const closing = String.raw`(?:[\\"'})\]]|, ?["']{2}| \/\/ [\w"]+)*`;
  const operator = isShell ? ' (?:==?|!=|=~) ' : ' ?(?:[!=]==?| (?:not )?in) ?';
  const pattern = new RegExp(
    `${name}${closing}(?:${operator}|\\??\\.(?:starts[wW]ith|includes)\\()${literal}|\\bcase "?\\$\\{?${name}|switch ?\\(.*${name}`,
  );
  return codeLinesOf(doc).filter((line) => pattern.test(line.text));
}
