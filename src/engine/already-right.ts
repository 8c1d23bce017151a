import { isRelease, reaches } from '../catalogue/releases.js';
import type { Document } from '../model/document.js';
import { type Draft, withoutFix } from '../model/finding.js';
import { lineIndexAt, lineText, textBefore } from '../model/lines.js';
import { contains, indexAt, type Range, rangeAt, textOf } from '../model/range.js';
import { exampleLabelAt } from '../prose/examples.js';
import { anyWordOf } from '../prose/language.js';
import { endsInColon, leadInsOf } from '../prose/lead-in.js';
import { passageAt } from '../prose/passage.js';
import {
  anySays,
  fits,
  type Mention,
  outerMentionAt,
  type Sentence,
  says,
  sentencesIn,
  sentencesOfBlock,
  surroundingsOf,
} from '../prose/sentence.js';
import { isSaidGone } from '../prose/stance.js';
import { oncePer } from '../support/once.js';
import { argumentOf, callAround, callsOf } from '../syntax/calls.js';
import { fieldOf, inFrontmatter } from '../syntax/frontmatter.js';
import { cellsOf, fenceAt, headerOf, outlineOf } from '../syntax/outline.js';

/** "v2.1.0 (2026-02-01): …", also as a table row. */
const RELEASE_ENTRY = /^[\s|*>-]{0,12}v?\d+\.\d+\.\d+\W{1,6}20\d\d-\d\d|^\W*changelog\W{1,6}v?\d/i;

/** Sections under "Changelog" tell the past, and those under "Cursor" another agent's ways. */
const excusedSections = oncePer((doc: Document): Range[] => {
  const sections: { start: number; end: number; level: number }[] = [];
  for (const heading of outlineOf(doc)) {
    if (heading.type !== 'heading') continue;
    const open = sections.at(-1);
    const level = heading.marker.length;
    if (open && open.end > heading.start && level > open.level) continue;
    if (open) open.end = Math.min(open.end, heading.start);
    const isExcused =
      ['HISTORY', 'PRODUCT'].some((words) => anyWordOf(words).test(textOf(doc, heading))) &&
      anySays(sentencesOfBlock(doc, heading), '^ $any? HISTORY $ | ABOUT_PRODUCT');
    if (isExcused) sections.push({ start: heading.start, end: doc.text.length, level });
  }
  return sections;
});

/** In a table, the column's header or the row's first cell may name the product. */
function isInForeignCell({ sentence: { doc, passage }, start }: Mention): boolean {
  const row = passage.place === 'cell' ? passage.block : undefined;
  const cells = row && row.end - row.start < 2000 ? cellsOf(doc, row) : [];
  const labels = [cells[0], row && cellsOf(doc, headerOf(row))[cells.findIndex((cell) => start < cell.end)]];
  return labels.some((cell) => cell && anySays(sentencesIn(doc, passageAt(doc, cell.start)), 'ABOUT_PRODUCT'));
}

/** "You may run under Copilot. There you use …" */
function continuesForeign(mention: Mention): boolean {
  const { sentence } = mention;
  const sentences = fits(mention, 'IN_THAT_PLACE') ? surroundingsOf(mention) : [];
  const previous = sentences[sentences.indexOf(sentence) - 1];
  return previous !== undefined && says(previous, '^ (!claude $any)* PRODUCT (!claude $any)* $');
}

const nearestLeadIn = ({ sentence: { doc, passage } }: Mention): Sentence[] =>
  passage.marker ? leadInsOf(doc, passage).slice(0, 1).filter(endsInColon) : [];

/** Whoever names the release of the change, or a later one, knows of it. */
const namesRelease = (mention: Mention, release: string): boolean =>
  [mention.sentence, ...surroundingsOf(mention).slice(0, 1), ...nearestLeadIn(mention)]
    .flatMap(({ tokens }) => tokens)
    .some(({ kind, text }) => {
      const named = kind === 'number' ? text.replace('v', '') : '';
      return isRelease(named) && named.startsWith(release.slice(0, 4)) && reaches(named, release);
    });

const isInComment = (doc: Document, offset: number): boolean =>
  /^\s*(?:#|\/\/) /.test(textBefore(doc, offset)) && fenceAt(doc, offset) !== undefined;

function isExcused(doc: Document, draft: Draft): boolean {
  if (rangeAt(excusedSections(doc), draft.start) || RELEASE_ENTRY.test(lineText(doc, lineIndexAt(doc, draft.start))))
    return true;
  const call = callAround(doc, draft.start);
  if (call && fenceAt(doc, call.start) && !isInComment(doc, call.start)) return false;
  const mention = outerMentionAt(doc, call?.name ?? draft);
  if (!mention) return false;
  return (
    isSaidGone(mention) ||
    fits(mention, 'FOREIGN') ||
    isInForeignCell(mention) ||
    continuesForeign(mention) ||
    anySays(nearestLeadIn(mention), 'ABOUT_PRODUCT') ||
    textBefore(doc, draft.start).split('~~').length % 2 === 0 ||
    (typeof draft.release === 'string' && namesRelease(mention, draft.release))
  );
}

/** Without its argument, the right example may be the wrong one beside it. */
function wouldMatchWrongExample(doc: Document, { start, edits }: Draft): boolean {
  const call = edits.some((edit) => edit.list) ? callAround(doc, start) : undefined;
  const left = call?.args.filter((arg) => arg.start !== start) ?? [];
  const at = indexAt(callsOf(doc), start);
  return (
    call !== undefined &&
    callsOf(doc)
      .slice(Math.max(0, at - 4), at + 5)
      .some(
        (other) =>
          left.every(({ key = '' }) => argumentOf(other, key)) &&
          /old|wrong/.test(exampleLabelAt(doc, other.start) ?? ''),
      )
  );
}

/** "❌ Forgetting `OldTool`" takes the tool for granted, unlike "❌ `OldTool()`". */
function showsMisuse(doc: Document, draft: Draft): boolean {
  const mention = callAround(doc, draft.start) && fenceAt(doc, draft.start) ? undefined : outerMentionAt(doc, draft);
  return mention !== undefined && says(mention.sentence, 'MISUSE');
}

function inBody<T extends Draft>(doc: Document, draft: T): T[] {
  const label = exampleLabelAt(doc, callAround(doc, draft.start)?.start ?? draft.start);
  if (label === 'old' || isExcused(doc, draft)) return [];
  if (label === 'wrong' && !draft.isBesideLesson)
    return showsMisuse(doc, draft) ? [{ ...withoutFix(draft), impact: 'stale' }] : [];
  if (isInComment(doc, draft.start)) return [{ ...draft, impact: 'stale' }];
  return [label === 'right' && wouldMatchWrongExample(doc, draft) ? withoutFix(draft) : draft];
}

/** Leaves out what Markdown shows as the wrong way or strikes through, says is gone, tells of the past or says of another agent. */
export function withoutAlreadyRight<T extends Draft>(doc: Document, drafts: T[]): T[] {
  if (doc.kind !== 'markdown') return drafts;
  const description = fieldOf(doc, 'description');
  return drafts.flatMap((draft) => {
    if (draft.start === draft.end) return [draft];
    if (!inFrontmatter(doc, draft.start)) return inBody(doc, draft);
    return description && contains(description, draft) && isExcused(doc, draft) ? [] : [draft];
  });
}
