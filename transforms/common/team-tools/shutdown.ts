import { lineIndexAt, lineRange, lineText } from '../../../src/model/lines.js';
import { passageAt } from '../../../src/prose/passage.js';
import {
  anySays,
  fits,
  type Mention,
  type Sentence,
  says,
  sentencesIn,
  sentencesOfBlock,
} from '../../../src/prose/sentence.js';
import { type Block, outlineOf } from '../../../src/syntax/outline.js';
import { type Document, oncePer } from '../kit.js';

const BLOCKS_BACK = 12;
const LINES_BACK = 30;

/** `disputed`: the text says that no shutdown is needed. */
type State = 'running' | 'stopped' | 'disputed';

function stateAfter(sentence: Sentence): State | undefined {
  // "When you receive a shutdown request" tells a teammate what to do, and stops nobody.
  if (!says(sentence, 'SHUTDOWN') || says(sentence, 'RECEIVES|OTHER_SHUTDOWN|SHUTDOWN_LABEL')) return undefined;
  return says(sentence, 'NOT $word? SHUTDOWN|TeamDelete SHUTDOWN') ? 'disputed' : 'stopped';
}

const lastStateIn = (sentences: readonly Sentence[]): State | undefined => sentences.map(stateAfter).findLast(Boolean);

function lastStateInFence(doc: Document, block: Block, before: number): State | undefined {
  const last = lineIndexAt(doc, before) - 1;
  for (let line = last; line > Math.max(lineIndexAt(doc, block.start), last - LINES_BACK); line--) {
    const code = /^\s*(?:#|\/\/)/.test(lineText(doc, line)) ? '' : lineText(doc, line);
    if (/shutdown_request|requestShutdown/.test(code)) return 'stopped';
    if (/\b(?:Agent|Task)\(/.test(code)) return 'running';
    const state = lastStateIn(sentencesIn(doc, passageAt(doc, lineRange(doc, line).start)));
    if (state) return state;
  }
  return undefined;
}

/** What the last word on the teammates was before a TeamDelete, in its section or the one above. */
export const stateAt = oncePer((mention: Mention): State => {
  const { doc, passage, start } = mention.sentence;
  if (fits(mention, 'SHUTDOWN $any* $it | $it $any* (WHEN|only) ... SHUTDOWN')) return 'stopped';
  let state = lastStateIn(
    sentencesIn(doc, passage)
      .filter((sentence) => sentence.start < start)
      .slice(-BLOCKS_BACK),
  );
  const own = passage.block?.type === 'row' ? undefined : passage.block;
  let headings = 0;
  for (
    let index = own?.index ?? -1;
    !state && own && index >= Math.max(0, own.index - BLOCKS_BACK) && headings < 2;
    index--
  ) {
    const block = outlineOf(doc)[index] as Block;
    // A table describes, and a heading only names the step that may be this very one.
    if (block.type === 'fence') state = lastStateInFence(doc, block, Math.min(start, block.end));
    else if (block.type === 'heading') headings += anySays(sentencesOfBlock(doc, block), 'BRANCH') ? 2 : 1;
    else if (block !== own && block.type !== 'row') state = lastStateIn(sentencesOfBlock(doc, block));
  }
  return state ?? 'running';
});
