import { type Document, documentWith } from '../model/document.js';
import { type Range, rangeOf } from '../model/range.js';
import { oncePer } from '../support/once.js';

const NOTE =
  /^> \*\*[^*\n]+\*\*.{0,40}Claude Code.{0,30}`TeamCreate`.{1,8}`TeamDelete`.*CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS.*/m;

/** The compatibility note is told by its form, so that one which was edited or translated still counts. */
export const noteIn = oncePer((doc: Document): Range | undefined => {
  const match = doc.text.includes('`TeamDelete`') ? NOTE.exec(doc.text) : null;
  return match ? rangeOf(match) : undefined;
});

/** The file with spaces in place of its note. The note comes and goes, so no finding may depend on it. */
export const withBlankNote = oncePer((doc: Document): Document => {
  const note = noteIn(doc);
  if (!note) return doc;
  return documentWith(doc, { text: doc.text.slice(0, note.start).padEnd(note.end) + doc.text.slice(note.end) });
});
