import { FORMER_VARIABLES, type FormerVariable, type FormerVariableName } from '../../src/catalogue/variables.js';
import { isScript } from '../../src/model/document.js';
import { lineIndexAt, lineText, textAfter, textBefore } from '../../src/model/lines.js';
import { type Assignment, assignmentsTo } from '../../src/syntax/assignments.js';
import { codeLinesOf } from '../../src/syntax/code-lines.js';
import {
  type Context,
  type Document,
  type Draft,
  type Fix,
  found,
  MANUAL,
  matchesOf,
  oncePer,
  oncePerText,
  type Range,
  rangeOf,
  replace,
  safe,
  safeIf,
} from './kit.js';

const wholeWord = oncePerText((name) => new RegExp(`(?<!\\w)${name}(?!\\w)`, 'g'));

/** Every place that names the variable. Comments do not count, but in Markdown. */
export function placesOf(doc: Document, name: string): Range[] {
  if (!doc.text.includes(name)) return [];
  if (isScript(doc))
    return codeLinesOf(doc).flatMap((line) =>
      matchesOf(wholeWord(name), line.text).map((match) => rangeOf(match, line.start)),
    );
  return matchesOf(wholeWord(name), doc.text)
    .map((match) => rangeOf(match))
    .filter(({ start }) => doc.kind === 'markdown' || !/(?:^|\s)(?:#|\/\/)/.test(textBefore(doc, start)));
}

/** Whatever does not plainly set the variable may read it. Markdown reads it only with a `$` or `printenv`. */
function mayRead(doc: Document, { start, end }: Range): boolean {
  const hasDollar = /\$\{?$/.test(doc.text.slice(Math.max(0, start - 2), start));
  if (doc.kind === 'markdown')
    return doc.role === 'live' && (hasDollar || /env(?:iron)?(?: |\.|\W{1,2})$/.test(textBefore(doc, start)));
  return hasDollar || doc.kind === 'python' || !/^(?:=(?!=)|["']?\s*:\s*\S)/.test(doc.text.slice(end, end + 20));
}

const readersOf = oncePer(({ project }: Context) =>
  oncePerText((name) => project.everything().find((doc) => placesOf(doc, name).some((place) => mayRead(doc, place)))),
);

/** A comment beside the line, or above it and no other, would be left explaining nothing. */
function hasOwnComment(doc: Document, { start, value }: Assignment): boolean {
  const line = lineIndexAt(doc, start);
  const isComment = (index: number): boolean => /^\s*#(?!!)/.test(lineText(doc, index));
  const endsGroup = !lineText(doc, line + 1).trim() || isComment(line + 1);
  return /\s#/.test(textAfter(doc, value.end)) || (isComment(line - 1) && endsGroup);
}

/** Only an assignment of its own, to a variable that nothing in the project reads, is safe to remove. */
export function dropAssignment(doc: Document, assignment: Assignment, context: Context, isHarmless = true): Fix {
  if (!assignment.removal || readersOf(context)(assignment.name)) return MANUAL;
  return safeIf(isHarmless && assignment.isStandalone && !hasOwnComment(doc, assignment), assignment.removal);
}

/** The places that name the variable, each with its assignment where a parser saw one. */
export function usesOf(doc: Document, name: string): (Range & { assignment?: Assignment })[] {
  const assignments = new Map(assignmentsTo(doc, name).map((assignment) => [assignment.start, assignment]));
  return placesOf(doc, name).map(({ start, end }) => {
    const assignment = assignments.get(start);
    // The value is shown with the finding, unless it is a command.
    return { start, end: assignment?.removal ? Math.max(end, assignment.value.end) : end, assignment };
  });
}

export function remedyFor(name: string, context: Context): string {
  const reader = readersOf(context)(name);
  return reader ? `${reader.path} still reads it: change that, then remove it.` : 'Remove it.';
}

export function formerVariableFindings(doc: Document, name: FormerVariableName, context: Context): Draft[] {
  const { release, successor }: FormerVariable = FORMER_VARIABLES[name];
  const namesBoth = successor !== undefined && doc.text.includes(successor);
  function fixFor(assignment: Assignment): Fix {
    // With both names set, their values may differ.
    if (!successor || namesBoth) return dropAssignment(doc, assignment, context, !successor);
    return readersOf(context)(name) ? MANUAL : safe(replace(assignment, successor));
  }
  return usesOf(doc, name)
    .filter(({ assignment }) => assignment || !namesBoth)
    .map(({ assignment, ...use }) => {
      const message = successor
        ? `${name} is the old name of ${successor}. Use the new name.`
        : `${name} has no effect any more. ${remedyFor(name, context)}`;
      return { release, ...found(use, 'stale', message, assignment && fixFor(assignment)) };
    });
}
