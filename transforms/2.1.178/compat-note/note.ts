import { type Block, outlineOf } from '../../../src/syntax/outline.js';
import { type Document, oncePer, type Range, rangeOf } from '../../common/kit.js';

const NOTE =
  /^> \*\*[^*\n]+\*\*.{0,40}Claude Code.{0,30}`TeamCreate`.{1,8}`TeamDelete`.*CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS.*/m;

/** The note is told by its form, so that one which was edited or translated still counts. */
export const noteIn = oncePer((doc: Document): Range | undefined => {
  const match = doc.text.includes('`TeamDelete`') ? NOTE.exec(doc.text) : null;
  return match ? rangeOf(match) : undefined;
});

/** The block above (-1) or below (1). The note comes and goes, so no fix may depend on it. */
export function blockBeside(doc: Document, { index }: Block, step: 1 | -1): Block | undefined {
  const block = outlineOf(doc)[index + step];
  return block && block.end === noteIn(doc)?.end ? blockBeside(doc, block, step) : block;
}
