import type { Document } from '../model/document.js';
import { lineIndexAt, lineRange, lineText } from '../model/lines.js';
import { type Block, isNumbered, outlineOf } from '../syntax/outline.js';
import { type Passage, passageAt } from './passage.js';
import { anySays, type Sentence, says, sentencesIn, sentencesOfBlock } from './sentence.js';

const LINES_BACK = 12;

export const endsInColon = (sentence: Sentence | undefined): boolean => sentence?.tokens.at(-1)?.text === ':';

/** For a listed line in a fence: the nearest line above that is not listed. */
function leadInFence(doc: Document, { start, fence, marker }: Passage): Sentence | undefined {
  const index = lineIndexAt(doc, start);
  const top = Math.max(fence?.firstLine ?? index, index - LINES_BACK);
  for (let above = index - 1; marker && above > top && lineText(doc, above).trim(); above--) {
    const passage = passageAt(doc, lineRange(doc, above).start);
    if (!passage.marker) return sentencesIn(doc, passage).at(-1);
  }
  return undefined;
}

/** The sentences that govern a passage, nearest first: "Never do these:" above a list, and so on up its nesting. */
export function leadInsOf(doc: Document, passage: Passage): Sentence[] {
  const leadIns = [leadInFence(doc, passage)].filter((sentence) => sentence !== undefined);
  for (let block: Block | undefined = passage.block; block && block.type !== 'heading'; block = block.parent) {
    const above = block.leadIn;
    const sentence = above?.type === 'row' ? undefined : sentencesOfBlock(doc, above).at(-1);
    const isBullet = block.type === 'item' && !isNumbered(block);
    // Steps and paragraphs stand on their own below a full sentence; bullets may be what it speaks of.
    const isLabel = above?.type === 'heading' || (block.type !== 'paragraph' && sentence?.tokens.at(-1)?.text !== '.');
    if (sentence && (endsInColon(sentence) || isBullet || isLabel)) leadIns.push(sentence);
  }
  return leadIns;
}

export const forbids = (leadIn: Sentence): boolean => says(leadIn, 'FORBIDS');

/** Whether every word is known to be harmless, or the lead-in only says when: "Once all are done:". */
export const isUnderstood = (leadIn: Sentence): boolean => says(leadIn, '^ PLAIN* $ | TIMING');

/** "Never do any of the above." */
function isForbiddenBelow(doc: Document, block: Block | undefined): boolean {
  const near = block?.type === 'item' ? outlineOf(doc).slice(block.index, block.index + LINES_BACK) : [];
  const below = near.find(({ type }) => type !== 'item');
  return below?.type === 'paragraph' && anySays(sentencesOfBlock(doc, below).slice(0, 1), 'FORBIDS_ABOVE');
}

/** Whether what stands in the passage is to be done. Below a lead-in that forbids, or that is not understood, it may not be. */
export function isToBeDone(doc: Document, passage: Passage): boolean {
  const leadIns = leadInsOf(doc, passage);
  const [nearest] = leadIns;
  if (leadIns.some(forbids) || isForbiddenBelow(doc, passage.block)) return false;
  // A fence shows what to run, whatever introduces it.
  if (!nearest || (passage.fence && !passage.marker)) return true;
  const isBullet = passage.marker !== '' && !isNumbered(passage);
  return (!isBullet && !endsInColon(nearest)) || isUnderstood(nearest);
}
