import { type Document, isScript } from '../model/document.js';
import { lineCount, lineRange } from '../model/lines.js';
import { type Range, textOf } from '../model/range.js';
import { applySplices } from '../model/splices.js';
import { oncePer } from '../support/once.js';
import { pythonRemarks } from './python.js';

export interface CodeLine extends Range {
  readonly text: string;
}

const MAX_LINE = 2000;

/** The lines of a script without comments and docstrings, for findings that make no edit. Minified lines are left out. */
export const codeLinesOf = oncePer((doc: Document): CodeLine[] => {
  if (!isScript(doc)) return [];
  const remarks = doc.kind === 'python' ? pythonRemarks(doc) : [];
  const blanks = remarks.map(({ start, end }) => ({ start, end, text: ' '.repeat(end - start) }));
  const text = applySplices(doc.text, blanks);
  const comment = doc.kind === 'script' ? /^\s*(?:\/\/|\/?\*).*|\s\/\/ .*/ : /^\s*#.*|\s# .*/;
  return Array.from({ length: lineCount(doc) }, (_, index) => lineRange(doc, index))
    .filter((line) => line.end - line.start < MAX_LINE)
    .map((line) => ({ text: textOf({ text }, line).replace(comment, ''), ...line }));
});
