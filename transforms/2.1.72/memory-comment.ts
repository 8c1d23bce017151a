import { fenceAt } from '../../src/syntax/outline.js';
import { found, matchesOf, rangeOf, type Transform } from '../common/kit.js';

/** Most comments are markers or notes for people, so only one that stresses an order counts. */
const ORDER = /\b(?:IMPORTANT|CRITICAL|MUST|NEVER|ALWAYS)\b|\bClaude[:,] /;
const MESSAGE =
  'Claude does not see an HTML comment in CLAUDE.md. If this is meant for Claude, take it out of the comment.';

export const memoryComment: Transform = {
  id: 'memory-comment',
  release: '2.1.72',
  title: 'HTML comments in CLAUDE.md are hidden from Claude',
  explanation: MESSAGE,
  example: { before: '<!-- NEVER push to main. -->', after: 'NEVER push to main.' },
  triggers: [],
  isAlwaysFor: (doc) => /CLAUDE(?:\.local)?\.md$/.test(doc.file) && !doc.host,
  isHarmless: true,
  find: (doc) =>
    matchesOf(/^<!--(?=([\s\S]{0,2000}?)-->)/gm, doc.text)
      .filter((comment) => ORDER.test(comment[1] as string) && !fenceAt(doc, comment.index))
      .map((comment) => found(rangeOf(comment), 'stale', MESSAGE)),
};
