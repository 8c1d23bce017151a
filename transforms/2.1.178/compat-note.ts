import type { Closing } from '../../src/engine/migration.js';
import type { RuleHit } from '../../src/model/finding.js';
import { lineAt, lineIndexAt, lineText } from '../../src/model/lines.js';
import { PACKS, packOf } from '../../src/prose/language.js';
import { english } from '../../src/prose/packs/english.js';
import { isInNote } from '../../src/prose/stance.js';
import { fieldOf, frontmatterOf, inFrontmatter } from '../../src/syntax/frontmatter.js';
import {
  type Document,
  type Hit,
  hit,
  insert,
  matchesOf,
  oncePer,
  type Range,
  replace,
  safe,
  textOf,
} from '../shared/kit.js';

const HEAD_LENGTH = 1500;

const callsForNote = (doc: Document, open: RuleHit): boolean =>
  /^team-(?:create|delete|check)$/.test(open.rule) &&
  open.impact !== 'stale' &&
  doc.kind === 'markdown' &&
  !inFrontmatter(doc, open.start);

const noteIn = oncePer((doc: Document): Range | undefined => {
  const start = matchesOf(/`TeamCreate`/g, doc.text).find((match) => isInNote(doc, match.index))?.index;
  return start === undefined ? undefined : lineAt(doc, start);
});

/** After the title; or after the first paragraph where that serves as the description of a skill or command. */
async function placeForNote(doc: Document): Promise<number> {
  const { blocksOf } = await import('../../src/syntax/blocks.js');
  const bodyStart = frontmatterOf(doc)?.end ?? 0;
  const firstParagraphCounts =
    !fieldOf(doc, 'description') && (/(?:^|\/)SKILL\.md$|(?:^|\/)commands\//.test(doc.path) || !doc.path.includes('/'));
  const body = doc.text.slice(bodyStart, bodyStart + HEAD_LENGTH);
  const head =
    doc.text.slice(0, bodyStart) + (firstParagraphCounts || !bodyStart ? body : (/^\s*.*\n?.*/.exec(body)?.[0] ?? ''));
  const blocks = blocksOf(head);
  const [first] = blocks.filter((block) => block.type !== 'yaml');
  if (!firstParagraphCounts && (first?.type === 'heading' || bodyStart > 0))
    return first?.type === 'heading' ? first.end : bodyStart;
  // A paragraph and the list or code that it leads into stay together.
  const isWhole = (block: Range, index: number): boolean =>
    block.end < head.trimEnd().length && !/[:：]\W*$/.test(textOf(doc, block)) && blocks[index + 1]?.type !== 'code';
  return (
    blocks.find((block, index) => !/yaml|heading|thematicBreak|html/.test(block.type) && isWhole(block, index))?.end ??
    doc.text.trimEnd().length
  );
}

async function addNote(doc: Document): Promise<Hit> {
  const { end } = lineAt(doc, await placeForNote(doc));
  // Text right below a quote would become part of it.
  const gap = lineText(doc, lineIndexAt(doc, end) + 1).trim() ? '\n' : '';
  const message =
    'This file still counts on the removed team tools. A note tells Claude what to do instead, until those places are fixed.';
  return hit(
    { start: end, end },
    'stale',
    message,
    safe(insert(end, `\n\n${(packOf(doc) ?? english).phrases.note}${gap}`)),
  );
}

function dropNote(doc: Document, note: Range): Hit | undefined {
  if (!PACKS.some((pack) => pack.phrases.note === textOf(doc, note))) return undefined;
  const start =
    note.start - (/(?:\r?\n){1,2}$/.exec(doc.text.slice(Math.max(0, note.start - 4), note.start))?.[0].length ?? 0);
  return hit(
    note,
    'stale',
    'Nothing in this file counts on the removed team tools any more. Remove the note.',
    safe(replace({ start, end: note.end }, '')),
  );
}

export const compatNote: Closing = {
  id: 'compat-note',
  release: '2.1.178',
  title: 'A note for files that still count on the removed team tools',
  explanation: `A file that Claude Code loads, and that would still tell Claude to use or check for \`TeamCreate\` or \`TeamDelete\` after the fixes, gets one short paragraph near its top that says what to do instead. Its findings count as mitigated and stay open.

The note is worked out last, from the text that you accepted and all findings in it, also those that \`--only\` or \`--from\` hide. It is removed with the last such finding, unless you edited it. \`--no-note\` leaves it out.`,
  example: { before: '# Audit', after: `# Audit\n\n${english.phrases.note}` },
  async find(doc, isNeeded) {
    if (doc.role !== 'live' || doc.kind !== 'markdown') return undefined;
    const note = noteIn(doc);
    if (isNeeded) return note ? undefined : addNote(doc);
    return note && dropNote(doc, note);
  },
  isCalledFor: callsForNote,
  isPresent: (doc) => noteIn(doc) !== undefined,
};
