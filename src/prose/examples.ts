import type { Document } from '../model/document.js';
import { lineAt, lineIndexAt, lineRange, lineText } from '../model/lines.js';
import { oncePer } from '../support/once.js';
import { type Block, blockAt, cellsOf, type Fence, fenceAt, headerOf } from '../syntax/outline.js';
import { passageAt } from './passage.js';
import { type Sentence, says, sentencesIn, sentencesOfBlock } from './sentence.js';

/** How an example is labelled: "❌ Wrong:" or "Before", against "✅ Right:" or "After". */
export type Verdict = 'wrong' | 'right';

const LINES_BACK = 15;
/** A label is short. */
const MAX_LABEL = 120;

function verdictOf(label: Sentence | undefined): Verdict | undefined {
  if (!label) return undefined;
  return says(label, '^ WRONG') ? 'wrong' : says(label, '^ RIGHT') ? 'right' : undefined;
}

const firstSentenceAt = (doc: Document, offset: number): Sentence | undefined =>
  sentencesIn(doc, passageAt(doc, offset))[0];

/** Only a comment, a line that starts with a symbol, or one that ends in a colon can be a label. */
const MAY_BE_LABEL = /^\s*(?:#|\/\/|[^ -~])|[:：]\s*$|^[A-Z][A-Za-z]+:/;

function verdictInFence(doc: Document, fence: Fence, offset: number): Verdict | undefined {
  const index = lineIndexAt(doc, offset);
  if (fence.language === 'diff') return lineText(doc, index).startsWith('-') ? 'wrong' : undefined;
  const { end } = lineAt(doc, offset);
  const beside = /\s(?:#|\/\/)\s/.test(lineText(doc, index)) ? verdictOf(firstSentenceAt(doc, end)) : undefined;
  if (beside) return beside;
  for (let above = index; above > Math.max(fence.firstLine, index - LINES_BACK); above--) {
    const text = lineText(doc, above);
    const verdict =
      text.length < MAX_LABEL &&
      MAY_BE_LABEL.test(text) &&
      verdictOf(firstSentenceAt(doc, lineRange(doc, above).start));
    if (verdict) return verdict;
  }
  return undefined;
}

const verdictsAbove = oncePer((doc: Document) =>
  oncePer((block: Block): Verdict | undefined => {
    const { leadIn } = block;
    const governs = block.type !== 'paragraph' && block.type !== 'heading' && leadIn?.type !== 'row';
    const isLabel = governs && leadIn && leadIn.end - leadIn.start < MAX_LABEL;
    return isLabel ? verdictOf(sentencesOfBlock(doc, leadIn)[0]) : undefined;
  }),
);

/** In a table, the label is the column's header. */
function verdictOfColumn(doc: Document, row: Block, offset: number): Verdict | undefined {
  const header = cellsOf(doc, headerOf(row))[cellsOf(doc, row).findIndex((cell) => offset < cell.end)];
  return header && verdictOf(firstSentenceAt(doc, header.start));
}

/** Whether the text at `offset` is labelled as an example, and as which kind. */
export function verdictAt(doc: Document, offset: number): Verdict | undefined {
  const block = blockAt(doc, offset);
  if (!block) return undefined;
  const fence = fenceAt(doc, offset);
  const own = fence ? verdictInFence(doc, fence, offset) : verdictOf(firstSentenceAt(doc, offset));
  const isShortRow = block.type === 'row' && block.end - block.start < 2000;
  return own ?? (isShortRow ? verdictOfColumn(doc, block, offset) : verdictsAbove(doc)(block));
}
