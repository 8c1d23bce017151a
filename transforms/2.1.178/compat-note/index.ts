import type { Description } from '../../../src/engine/transform.js';
import { isLiveMarkdown } from '../../../src/model/document.js';
import { type Finding, isSerious } from '../../../src/model/finding.js';
import { lineAt, lineIndexAt, lineText } from '../../../src/model/lines.js';
import { indexAt, matchesOf, rangeAt, rangeOf } from '../../../src/model/range.js';
import { formOf, inRegister, LANGUAGES, languageOf } from '../../../src/prose/language.js';
import { type RuleSet, ruleSetFor } from '../../../src/prose/rule.js';
import { fieldOf, frontmatterOf, inFrontmatter } from '../../../src/syntax/frontmatter.js';
import { type Block, blockAfter, fenceAt, outlineOf } from '../../../src/syntax/outline.js';
import { type Document, type Draft, found, insert, replace, safe, textOf } from '../../common/kit.js';
import english from './english.rules.js';
import { noteIn } from './note.js';

const NOTES = import.meta.glob<RuleSet<'note'>>('./*.rules.ts', { eager: true, import: 'default' });

export const compatNote: Description = {
  id: 'compat-note',
  release: '2.1.178',
  title: 'A note for files that still use the removed team tools',
  explanation: `A file that Claude Code loads, and that would still order Claude to use or check for \`TeamCreate\` or \`TeamDelete\` after the fixes, gets one short paragraph near its top that says what to do instead: in the file's language where there are rules for it, and else in English. Its findings count as mitigated and stay open.

The note is worked out last, from the text that you accepted and all findings in it, also those that \`--only\` or \`--from\` hide. It is removed with the last such finding, unless you edited it. \`--no-note\` leaves it out.`,
  example: {
    before: '# Audit\n\nReview the code.\n\nTry TeamCreate, and work alone where that fails.',
    after: `# Audit\n\nReview the code.\n\n${english.phrases.note}\n\nTry TeamCreate, and work alone where that fails.`,
  },
};

/** Whether an open finding is an order or a check that the note makes up for. */
export const callsForNote = (doc: Document, open: Finding): boolean =>
  /^team-(?:create|delete|check)$/.test(open.rule) &&
  isSerious(open) &&
  isLiveMarkdown(doc) &&
  !doc.text.startsWith('Teammate', open.start) &&
  !inFrontmatter(doc, open.start);

/** After the title; or after the first paragraph where that serves as the description of a skill or command. */
function placeForNote(doc: Document): number {
  const bodyStart = frontmatterOf(doc)?.end ?? 0;
  // Headings with no line between them are a banner, such as "# Generated from …", and no title.
  const isBanner = ({ type, start }: Block): boolean =>
    type === 'heading' && [-1, 1].some((step) => lineText(doc, lineIndexAt(doc, start) + step).startsWith('# '));
  const first = outlineOf(doc).find((block) => !isBanner(block));
  const firstParagraphCounts = !fieldOf(doc, 'description') && doc.definition !== undefined;
  if (!firstParagraphCounts && (first?.type === 'heading' || bodyStart > 0))
    return first?.type === 'heading' ? first.end : (outlineOf(doc)[(first?.index ?? 0) - 1]?.end ?? bodyStart);
  // A paragraph and the list or code that it leads into stay together.
  const endsHere = (block: Block): boolean => {
    const next = blockAfter(doc, block);
    return (
      block.type !== 'heading' &&
      !/[:：]\W*$/.test(textOf(doc, block)) &&
      next?.indent === 0 &&
      (next.type === 'heading' || next.type === 'paragraph')
    );
  };
  return outlineOf(doc).find(endsHere)?.end ?? doc.text.trimEnd().length;
}

const MARKED_REGION = /(?<=^|\n\r?\n)<!--[^\n>]{0,60}\b(?:start|begin)\b[^\n>]{0,60}-->\r?\n/gi;
const REGION_END = /<!--[^\n>]{0,60}\b(?:end|stop)\b/gi;

/** A build may cut what stands between `<!-- x:start -->` and `<!-- x:end -->`. If most mentions do, the note goes with them. */
function markerAboveMentions({ text }: Document): number | undefined {
  const ends = matchesOf(REGION_END, text).map((match) => rangeOf(match));
  const regions = matchesOf(MARKED_REGION, text).map(({ index }) => ({
    start: index,
    end: ends[indexAt(ends, index) + 1]?.start ?? index,
  }));
  const held = matchesOf(/Team(?:Create|Delete)/g, text).map(({ index }) => rangeAt(regions, index));
  const inside = held.filter((region) => region !== undefined);
  return inside.length * 2 > held.length ? inside[0]?.start : undefined;
}

function addNote(doc: Document): Draft {
  const marker = markerAboveMentions(doc);
  const { end } = lineAt(doc, marker !== undefined && !fenceAt(doc, marker) ? marker : placeForNote(doc));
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
