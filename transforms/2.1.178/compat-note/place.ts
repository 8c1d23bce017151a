import { lineIndexAt, lineText } from '../../../src/model/lines.js';
import { indexAt, matchesOf, rangeAt, rangeOf } from '../../../src/model/range.js';
import { anySays, sentencesOfBlock } from '../../../src/prose/sentence.js';
import { fieldOf, frontmatterOf } from '../../../src/syntax/frontmatter.js';
import { type Block, blockAfter, blockAt, fenceAt, outlineOf } from '../../../src/syntax/outline.js';
import { type Document, textOf } from '../../common/kit.js';

const MENTIONS = /Team(?:Create|Delete)/g;

/** After the title; or after the first paragraph where that serves as the description of a skill or command. */
function nearTheTop(doc: Document): number {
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
function markerAboveMentions(doc: Document): number | undefined {
  const { text } = doc;
  const ends = matchesOf(REGION_END, text).map((match) => rangeOf(match));
  const regions = matchesOf(MARKED_REGION, text).map(({ index }) => ({
    start: index,
    end: ends[indexAt(ends, index) + 1]?.start ?? index,
  }));
  const held = matchesOf(MENTIONS, text).map(({ index }) => rangeAt(regions, index));
  const inside = held.filter((region) => region && !fenceAt(doc, region.start));
  return inside.length * 2 > held.length ? inside[0]?.start : undefined;
}

/** Below the title "Create a team", the note would seem to be about the whole file, so it opens the section with the tool. */
function headingAboveMentions(doc: Document): number | undefined {
  const [title] = outlineOf(doc);
  if (title?.type !== 'heading' || !anySays(sentencesOfBlock(doc, title), '^ create TEAM')) return undefined;
  const first = matchesOf(MENTIONS, doc.text).find(({ index }) => index > title.end);
  return first && blockAt(doc, first.index)?.heading?.end;
}

/** An offset in the line that the note goes below. */
export const placeForNote = (doc: Document): number =>
  markerAboveMentions(doc) ?? headingAboveMentions(doc) ?? nearTheTop(doc);
