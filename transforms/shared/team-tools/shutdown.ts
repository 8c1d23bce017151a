import { lineIndexAt, lineRange, lineText } from '../../../src/model/lines.js';
import { passageAt } from '../../../src/prose/passage.js';
import { fits, type Mention, type Sentence, says, sentencesIn, sentencesOfBlock } from '../../../src/prose/sentence.js';
import { type Block, outlineOf } from '../../../src/syntax/outline.js';
import type { Document } from '../kit.js';

const BLOCKS_BACK = 12;
const LINES_BACK = 30;

/** "When you receive a shutdown request" tells a teammate what to do, and stops nobody. */
const stopsTeammates = (sentence: Sentence): boolean =>
  says(sentence, 'SHUTDOWN') && !says(sentence, 'RECEIVES|NOT $word? SHUTDOWN|TeamDelete SHUTDOWN');

function stopsInFence(doc: Document, block: Block, before: number): boolean {
  const last = lineIndexAt(doc, before) - 1;
  for (let line = last; line > Math.max(lineIndexAt(doc, block.start), last - LINES_BACK); line--) {
    const range = lineRange(doc, line);
    if (/^(?!\s*(?:#|\/\/)).*(?:shutdown_request|requestShutdown)/.test(lineText(doc, line))) return true;
    if (sentencesIn(doc, passageAt(doc, range.start)).some(stopsTeammates)) return true;
  }
  return false;
}

/** Whether the steps before a TeamDelete, in its section or the one above, have asked the teammates to stop. */
export function followsShutdown(mention: Mention): boolean {
  const { doc, passage, start } = mention.sentence;
  if (fits(mention, 'SHUTDOWN $any* $it | $it $any* (WHEN|only) ... SHUTDOWN')) return true;
  const own = passage.block;
  if (sentencesIn(doc, passage).some((sentence) => sentence.start < start && stopsTeammates(sentence))) return true;
  if (!own || own.type === 'row') return false;
  let headings = 0;
  for (let index = own.index; index >= Math.max(0, own.index - BLOCKS_BACK) && headings < 2; index--) {
    const block = outlineOf(doc)[index] as Block;
    if (block.type === 'fence' && stopsInFence(doc, block, Math.min(start, block.end))) return true;
    // A table describes, and a heading only names the step that may be this very one.
    if (block.type === 'heading') headings++;
    else if (block !== own && block.type !== 'row' && sentencesOfBlock(doc, block).some(stopsTeammates)) return true;
  }
  return false;
}
