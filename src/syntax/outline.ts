import type { Document } from '../model/document.js';
import { lineCount, lineIndexAt, lineRange } from '../model/lines.js';
import { indexAt, matchesOf, type Range, rangeAt, rangeOf, trimmed } from '../model/range.js';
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
    const [firstLine, lastLine] = [lineIndexAt(doc, start), lineIndexAt(doc, end)];
    fences.push({ start, end, language: language.toLowerCase(), firstLine, lastLine });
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

/** As opposed to a quoted Markdown template. */
export const isCodeFence = ({ language }: Fence): boolean => !/^(?:md|mdx|markdown)$/.test(language);

const LEAD = /^([ \t>]*)(?:(#{1,6}|[-*+](?: \[[ xX]\])?|\d+(?:\.\d+)*[.)]|[a-z][.)])(?:[ \t]+|$))?/;
/** A rule, a table's divider, a tag or a comment: it ends a paragraph and holds no sentence. */
const NO_TEXT = /^[-=*_|: \t]*$|^<\/?[\w-]+[^<>]*>$|^<!--.*-->$/;

type Growing = { -readonly [Key in keyof Block]: Block[Key] };

function leadInOf(type: Block['type'], indent: number, previous: Block | undefined, sibling: Block | undefined) {
  if (type === 'row') return previous?.type === 'row' && previous.leadIn?.type === 'row' ? previous.leadIn : previous;
  return type === 'item' && sibling?.indent === indent ? sibling.leadIn : previous;
}

/** The blocks of a file's body, in one pass. */
export const outlineOf = oncePer((doc: Document): Block[] => {
  const blocks: Growing[] = [];
  const fences = new Map(fencesOf(doc).map((fence) => [fence.firstLine, fence]));
  const openItems: Block[] = [];
  let heading: Block | undefined;
  let growing: Growing | undefined;
  const frontmatter = frontmatterOf(doc);
  for (let line = frontmatter ? lineIndexAt(doc, frontmatter.end) + 1 : 0; line < lineCount(doc); line++) {
    const { start, end } = lineRange(doc, line);
    const text = doc.text.slice(start, end);
    const [lead, { length: indent } = '', marker = ''] = LEAD.exec(text) as RegExpExecArray;
    const fence = fences.get(line);
    if (!marker && NO_TEXT.test(text.slice(indent))) {
      growing = undefined;
      continue;
    }
    const plain = fence ? 'fence' : text[indent] === '|' ? 'row' : 'paragraph';
    const type = fence || !marker ? plain : marker[0] === '#' ? 'heading' : 'item';
    if (type === 'paragraph' && growing) {
      growing.end = end;
      continue;
    }
    let sibling: Block | undefined;
    while ((openItems.at(-1)?.indent ?? -1) >= indent) sibling = openItems.pop();
    const block: Growing = {
      type,
      marker,
      indent,
      start: start + lead.length,
      end: fence?.end ?? end,
      index: blocks.length,
      parent: openItems.at(-1),
      leadIn: leadInOf(type, indent, blocks.at(-1), sibling),
      heading,
    };
    blocks.push(block);
    growing = type === 'paragraph' || type === 'item' ? block : undefined;
    if (type === 'item') openItems.push(block);
    if (type === 'heading') heading = block;
    if (fence) line = fence.lastLine;
  }
  return blocks;
});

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

/** A heading's anchor, as GitHub makes it. */
export const anchorOf = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[!-,./:-@[-^`{-~\u2010-\u2bff\u3001-\u3004\u3008-\u3020\uff01-\uff0f\uff1a-\uff20]/g, '')
    .replaceAll(' ', '-');
