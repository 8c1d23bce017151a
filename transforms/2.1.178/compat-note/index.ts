import type { Description } from '../../../src/engine/transform.js';
import { isLiveMarkdown } from '../../../src/model/document.js';
import { type Finding, isSerious } from '../../../src/model/finding.js';
import { lineAt, lineIndexAt, lineText } from '../../../src/model/lines.js';
import { formOf, inRegister, LANGUAGES, languageOf } from '../../../src/prose/language.js';
import { type RuleSet, ruleSetFor } from '../../../src/prose/rule.js';
import { callAround } from '../../../src/syntax/calls.js';
import { inFrontmatter } from '../../../src/syntax/frontmatter.js';
import { noteIn } from '../../../src/syntax/note.js';
import { type Document, type Draft, found, insert, replace, safe, textOf } from '../../common/kit.js';
import english from './english.rules.js';
import { placeForNote } from './place.js';

const NOTES = import.meta.glob<RuleSet<'note'>>('./*.rules.ts', { eager: true, import: 'default' });

export const compatNote: Description = {
  id: 'compat-note',
  release: '2.1.178',
  title: 'A note for files that still use the removed team tools',
  explanation: `A file that Claude Code loads, and that would still order Claude to use or check for \`TeamCreate\` or \`TeamDelete\` after the fixes, gets one short paragraph, as a rule near its top, that says what to do instead: in the file's language where there are rules for it, and else in English. In a file named like \`create-team\`, where those words may mean something else, a sentence that names \`TeamCreate\` is not enough. Its findings count as mitigated and stay open.

The note is worked out last, from the text that you accepted and all findings in it, also those that \`--only\` or \`--from\` hide. It is removed with the last such finding, unless you edited it. \`--no-note\` leaves it out.`,
  example: {
    before: '# Audit\n\nReview the code.\n\nTry TeamCreate, and work alone where that fails.',
    after: `# Audit\n\nReview the code.\n\n${english.phrases.note}\n\nTry TeamCreate, and work alone where that fails.`,
  },
};

/** In `create-team/SKILL.md`, "to create a team" may mean to write a file, and the note would bend all of it. */
const MAKES_TEAMS = /(?<![a-z])(?:create|new)[-_]team[\w-]*(?:[\\/]SKILL)?\.md$/i;

const isAside = (doc: Document, { rule, start }: Finding): boolean =>
  rule === 'team-create' && MAKES_TEAMS.test(doc.file) && !callAround(doc, start);

/** Whether an open finding is an order or a check that the note makes up for. */
export const callsForNote = (doc: Document, open: Finding): boolean =>
  /^team-(?:create|delete|check)$/.test(open.rule) &&
  isSerious(open) &&
  isLiveMarkdown(doc) &&
  !doc.text.startsWith('Teammate', open.start) &&
  !inFrontmatter(doc, open.start) &&
  !isAside(doc, open);

function addNote(doc: Document): Draft {
  const { end } = lineAt(doc, placeForNote(doc));
  const language = languageOf(doc);
  const note = inRegister(doc, language, (ruleSetFor(NOTES, language).phrases ?? english.phrases).note);
  // Text right below a quote would become part of it.
  const gap = lineText(doc, lineIndexAt(doc, end) + 1).trim() ? '\n' : '';
  const message =
    'This file still uses the removed team tools. A note tells Claude what to do instead, until those places are fixed.';
  return found({ start: end, end }, 'stale', message, safe(insert(end, `\n\n${note}${gap}`)));
}

const isUnedited = (text: string): boolean =>
  LANGUAGES.some((language) => {
    const note = ruleSetFor(NOTES, language).phrases?.note;
    return (
      note &&
      [0, 1].some((register) => [false, true].some((synonym) => formOf(language, note, register, synonym) === text))
    );
  });

export function dropNote(doc: Document): Draft | undefined {
  const note = isLiveMarkdown(doc) ? noteIn(doc) : undefined;
  if (!note || !isUnedited(textOf(doc, note))) return undefined;
  const gap = /(?:\r?\n){1,2}$/.exec(doc.text.slice(Math.max(0, note.start - 4), note.start))?.[0] ?? '';
  const message = 'Nothing in this file uses the removed team tools any more. Remove the note.';
  return found(note, 'stale', message, safe(replace({ start: note.start - gap.length, end: note.end }, '')));
}

/** What adds the note or takes it out, if it is missing or no longer needed. */
export function noteChange(doc: Document, isNeeded: boolean): Draft | undefined {
  if (!isNeeded) return dropNote(doc);
  return noteIn(doc) ? undefined : addNote(doc);
}
