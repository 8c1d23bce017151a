import type { Document } from '../model/document.js';
import { lineAt, lineIndexAt, lineRange, lineText } from '../model/lines.js';
import { oncePer } from '../support/once.js';
import { type Block, blockAt, cellsOf, type Fence, fenceAt, headerOf } from '../syntax/outline.js';
import { passageAt } from './passage.js';
import { type Sentence, says, sentencesIn, sentencesOfBlock } from './sentence.js';

/** How an example is labelled: "Before", "❌ Wrong:", or "✅ Right:" and "After". */
export type ExampleLabel = 'old' | 'wrong' | 'right';

const LABELS: readonly ExampleLabel[] = ['old', 'wrong', 'right'];

const LINES_BACK = 15;
/** A label is short. */
const MAX_LABEL = 120;

const labelOf = (sentence: Sentence | undefined): ExampleLabel | undefined =>
  sentence && LABELS.find((label) => says(sentence, `^ ${label.toUpperCase()}`));

const firstSentenceAt = (doc: Document, offset: number): Sentence | undefined =>
  sentencesIn(doc, passageAt(doc, offset))[0];

/** Only a comment, a line that starts with a symbol, or one that ends in a colon can be a label. */
const MAY_BE_LABEL = /^\s*(?:#|\/\/|[^ -~])|[:：]\s*$|^[A-Z][A-Za-z]+:/;

function labelInFence(doc: Document, fence: Fence, offset: number): ExampleLabel | undefined {
  const index = lineIndexAt(doc, offset);
  if (fence.language === 'diff') return lineText(doc, index).startsWith('-') ? 'old' : undefined;
  const { end } = lineAt(doc, offset);
  const beside = /\s(?:#|\/\/)\s/.test(lineText(doc, index)) ? labelOf(firstSentenceAt(doc, end)) : undefined;
  if (beside) return beside;
  for (let above = index; above > Math.max(fence.firstLine, index - LINES_BACK); above--) {
    const text = lineText(doc, above);
    const label =
      text.length < MAX_LABEL && MAY_BE_LABEL.test(text) && labelOf(firstSentenceAt(doc, lineRange(doc, above).start));
    if (label) return label;
  }
  return undefined;
}

const labelsAbove = oncePer((doc: Document) =>
  oncePer((block: Block): ExampleLabel | undefined => {
    const { leadIn } = block;
    const governs = block.type !== 'paragraph' && block.type !== 'heading' && leadIn?.type !== 'row';
    const isLabel = governs && leadIn && leadIn.end - leadIn.start < MAX_LABEL;
    return isLabel ? labelOf(sentencesOfBlock(doc, leadIn)[0]) : undefined;
  }),
);

/** In a table, the label is the column's header. */
function labelOfColumn(doc: Document, row: Block, offset: number): ExampleLabel | undefined {
  const header = cellsOf(doc, headerOf(row))[cellsOf(doc, row).findIndex((cell) => offset < cell.end)];
  return header && labelOf(firstSentenceAt(doc, header.start));
}

/** Whether the text at `offset` is labelled as an example, and as which kind. */
export function exampleLabelAt(doc: Document, offset: number): ExampleLabel | undefined {
  const block = blockAt(doc, offset);
  if (!block) return undefined;
  const fence = fenceAt(doc, offset);
  const own = fence ? labelInFence(doc, fence, offset) : labelOf(firstSentenceAt(doc, offset));
  const isShortRow = block.type === 'row' && block.end - block.start < 2000;
  return own ?? (isShortRow ? labelOfColumn(doc, block, offset) : labelsAbove(doc)(block));
}
