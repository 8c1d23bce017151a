import type { Document } from '../model/document.js';
import { lineAt, lineIndexAt } from '../model/lines.js';
import { contains, type Range, rangeAt, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { frontmatterOf } from '../syntax/frontmatter.js';
import { type Block, blockAt, cellsOf, type Fence, fenceAt } from '../syntax/outline.js';

/**
 * - `text`: a paragraph or a list item.
 * - `code`, `comment`, `tree`: a line in a fence, the last two after `//` or `├──`.
 * - `field`: a value in the frontmatter. `quote`: the inside of a quotation or a code span.
 */
export type Place = 'text' | 'heading' | 'cell' | 'code' | 'comment' | 'tree' | 'field' | 'quote';

/** A stretch of text that no sentence runs out of. */
export interface Passage extends Range {
  readonly place: Place;
  /** Absent in the frontmatter. */
  readonly block?: Block;
  readonly fence?: Fence;
  /** The bullet or number before it. */
  readonly marker: string;
}

const LINE_LEAD =
  /^([\s>]*)((?:(?:[│├└┌╰|]|[+`]-)[│├└─┬|+\s-]*)?)(\/\/+\s*|#+\s*)?(?:([-*+]|\d+(?:\.\d+)*[.)]|[a-z][.)])\s+)?/;
const TRAILING_COMMENT = /\s(?:#|\/\/)\s+/;

function inFence(doc: Document, fence: Fence, block: Block | undefined, offset: number): Passage {
  const line = lineAt(doc, offset);
  const text = textOf(doc, line);
  const [lead, , branch, comment, marker = ''] = LINE_LEAD.exec(text) as RegExpExecArray;
  const start = line.start + lead.length;
  const trailing = comment ? null : TRAILING_COMMENT.exec(text);
  const commentStart = trailing ? line.start + trailing.index + trailing[0].length : line.end + 1;
  if (offset >= commentStart) return { start: commentStart, end: line.end, place: 'comment', block, fence, marker: '' };
  const end = trailing ? line.start + trailing.index : line.end;
  const uncommented = branch ? 'tree' : 'code';
  return { start, end, place: comment ? 'comment' : uncommented, block, fence, marker };
}

const cellsIn = oncePer((doc: Document) => oncePer((row: Block) => cellsOf(doc, row)));

export function passageOfBlock(block: Block): Passage {
  const place = block.type === 'heading' ? 'heading' : 'text';
  return { start: block.start, end: block.end, place, block, marker: block.marker };
}

export function passageAt(doc: Document, offset: number): Passage {
  const point = { start: offset, end: offset };
  const frontmatter = frontmatterOf(doc);
  if (frontmatter && offset < frontmatter.end) {
    const { start, end } = rangeAt(frontmatter.fields, offset)?.value ?? lineAt(doc, offset);
    return { start: Math.min(start, offset), end, place: 'field', marker: '' };
  }
  const block = blockAt(doc, offset);
  const fence = fenceAt(doc, offset);
  if (fence && lineIndexAt(doc, offset) > fence.firstLine) return inFence(doc, fence, block, offset);
  // An HTML comment or a tag is no block.
  if (!block || !contains(block, point)) return { place: 'comment', marker: '', ...lineAt(doc, offset) };
  if (block.type !== 'row') return passageOfBlock(block);
  const { start, end } = rangeAt(cellsIn(doc)(block), offset) ?? block;
  return { start, end, place: 'cell', block, marker: '' };
}
