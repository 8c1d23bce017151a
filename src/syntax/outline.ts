import { unescape as unescapeUrl } from 'node:querystring';
import { slug } from 'github-slugger';
import type { Document } from '../model/document.js';
import { lineCount, lineIndexAt, lineRange } from '../model/lines.js';
import { indexAt, matchesOf, type Range, rangeAt, rangeOf, tailOf, trimmed } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { frontmatterOf } from './frontmatter.js';

export interface Fence extends Range {
  readonly language: string;
  /** The lines of its two markers. */
  readonly firstLine: number;
  readonly lastLine: number;
}

/** A piece of Markdown. Its range is its text, without the marker. */
export interface Block extends Range {
  readonly type: 'heading' | 'paragraph' | 'item' | 'row' | 'fence';
  /** `##`, `-`, `3.` or `- [ ]`. */
  readonly marker: string;
  readonly indent: number;
  /** Its place in the outline. */
  readonly index: number;
  /** The item that it is nested in. */
  readonly parent?: Block;
  /** What introduces it: for an item, the text above its list; for a row, the header; else the block above. */
  readonly leadIn?: Block;
  /** The heading of its section. */
  readonly heading?: Block;
}

export const FENCE_LINE = /^[ \t>]*(?:[-*+] |\d+\. )?(?:```|~~~)/;
const FENCE_LINES = /^[ \t>]*(?:[-*+] |\d+\. )?(`{3,}|~{3,})[ \t]*([\w+-]*)[^`\r\n]*$/gm;

/**
 * Outermost fences. Authors nest fences of one length, which a Markdown parser turns inside out;
 * here a fence line with a language always opens.
 */
export const fencesOf = oncePer((doc: Document): Fence[] => {
  const fences: Fence[] = [];
  const open: RegExpExecArray[] = [];
  const close = ({ index: start, 2: language = '' }: RegExpExecArray, end: number): void => {
    const lines = { firstLine: lineIndexAt(doc, start), lastLine: lineIndexAt(doc, end) };
    fences.push({ start, end, language: language.toLowerCase(), ...lines });
  };
  for (const match of matchesOf(FENCE_LINES, doc.text)) {
    const [, marker = '', language] = match;
    const innermost = open.at(-1)?.[1];
    if (!innermost || (language && marker === innermost)) open.push(match);
    else if (!language && marker.startsWith(innermost)) {
      const opening = open.pop() as RegExpExecArray;
      if (open.length === 0) close(opening, rangeOf(match).end);
    }
  }
  if (open[0]) close(open[0], doc.text.length);
  return fences;
});

export const fenceAt = (doc: Document, offset: number): Fence | undefined => rangeAt(fencesOf(doc), offset);

const LEAD = /^([ \t>]*)(?:(#{1,6}|[-*+](?: \[[ xX]\])?|\d+(?:\.\d+)*[.)]|[a-z][.)])(?:[ \t]+|$))?/;
/** A rule, a table's divider, a tag or a comment: it ends a paragraph and holds no sentence. */
const NO_TEXT = /^[-=*_|: \t]*$|^<\/?[\w-]+[^<>]*>$|^<!--.*-->$/;

type Growing = { -readonly [Key in keyof Block]: Block[Key] };

function typeOf(marker: string, firstCharacter: string | undefined): Block['type'] {
  if (marker) return marker.startsWith('#') ? 'heading' : 'item';
  return firstCharacter === '|' ? 'row' : 'paragraph';
}

/** The item that a block at `indent` is nested in, and the one that it follows in its own list. */
function placeAmongItems(previous: Block | undefined, indent: number): { parent?: Block; sibling?: Block } {
  let parent = previous?.type === 'item' ? previous : previous?.parent;
  let sibling: Block | undefined;
  while (parent && parent.indent >= indent) {
    sibling = parent;
    parent = parent.parent;
  }
  return { parent, sibling: sibling?.indent === indent ? sibling : undefined };
}

function leadInOf(type: Block['type'], previous: Block | undefined, sibling: Block | undefined): Block | undefined {
  if (type === 'row' && previous?.type === 'row') return headerOf(previous);
  return type === 'item' && sibling ? sibling.leadIn : previous;
}

function blockBelow(
  previous: Block | undefined,
  own: Pick<Block, 'type' | 'marker' | 'indent' | 'start' | 'end'>,
): Growing {
  const { type, marker, indent, start, end } = own;
  const { parent, sibling } = placeAmongItems(previous, indent);
  const heading = previous?.type === 'heading' ? previous : previous?.heading;
  const index = (previous?.index ?? -1) + 1;
  return { type, marker, indent, start, end, index, parent, leadIn: leadInOf(type, previous, sibling), heading };
}

function firstBodyLine(doc: Document): number {
  const frontmatter = frontmatterOf(doc);
  return frontmatter ? lineIndexAt(doc, frontmatter.end) + 1 : 0;
}

/** The blocks of a file's body, in one pass. */
export const outlineOf = oncePer((doc: Document): Block[] => {
  const blocks: Block[] = [];
  const fences = new Map(fencesOf(doc).map((fence) => [fence.firstLine, fence]));
  let growing: Growing | undefined;
  for (let line = firstBodyLine(doc); line < lineCount(doc); line++) {
    const { start, end } = lineRange(doc, line);
    const text = doc.text.slice(start, end);
    const { 0: lead, 1: indentation = '', 2: marker = '' } = LEAD.exec(text) as RegExpExecArray;
    const indent = indentation.length;
    const fence = fences.get(line);
    const type = fence ? 'fence' : typeOf(marker, text[indent]);
    if (!marker && NO_TEXT.test(text.slice(indent))) growing = undefined;
    else if (type === 'paragraph' && growing) growing.end = end;
    else {
      const block = blockBelow(blocks.at(-1), {
        type,
        marker,
        indent,
        start: start + lead.length,
        end: fence?.end ?? end,
      });
      blocks.push(block);
      growing = isProse(block) ? block : undefined;
      line = fence?.lastLine ?? line;
    }
  }
  return blocks;
});

export const isProse = (block: Block | undefined): boolean => block?.type === 'paragraph' || block?.type === 'item';

/** The block at `offset`, or the last one before it. */
export const blockAt = (doc: Document, offset: number): Block | undefined =>
  outlineOf(doc)[indexAt(outlineOf(doc), offset)];

export const blockAfter = (doc: Document, block: Block): Block | undefined => outlineOf(doc)[block.index + 1];

export const blockBefore = (doc: Document, block: Block): Block | undefined => outlineOf(doc)[block.index - 1];

export const isNumbered = ({ marker }: Pick<Block, 'marker'>): boolean => /^\w/.test(marker);

/** A row's cells, each from after its bar to the next one. */
export const rawCellsOf = (doc: Document, row: Range): Range[] =>
  matchesOf(/(?<=\|)(?:\\.|[^|\\])*(?=\|)|(?<=\|)(?:\\.|[^|\\])*[^|\s]/g, doc.text.slice(row.start, row.end)).map(
    (match) => rangeOf(match, row.start),
  );

export const cellsOf = (doc: Document, row: Range): Range[] =>
  rawCellsOf(doc, row).map((cell) => trimmed(doc.text, cell));

export const headerOf = (row: Block): Block => (row.leadIn?.type === 'row' ? row.leadIn : row);

/** The header and the rows below it. */
export function rowsOf(doc: Document, header: Block): Block[] {
  const rows = [header];
  for (let row = blockAfter(doc, header); row?.leadIn === header && row.type === 'row'; row = blockAfter(doc, row))
    rows.push(row);
  return rows;
}

/** A heading's anchor, as GitHub makes it from the text without its links and emphasis. */
export const anchorOf = (heading: string): string =>
  slug(heading.trim().replace(/\]\([^)]*\)|(?<!\w)_+|_+(?!\w)| #+$/g, ''));

/** The anchor of each link to a heading of the file itself. */
export const anchorLinksIn = (doc: Document): (Range & { anchor: string })[] =>
  matchesOf(/#(?<=(?:\]\(|\]: |href=")#)([^)"\s]+)/g, doc.text).map((match) => ({
    ...tailOf(match, match[1] as string),
    anchor: unescapeUrl(match[1] as string),
  }));
