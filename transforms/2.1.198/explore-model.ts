import { outerMentionAt, surroundingsOf } from '../../src/prose/sentence.js';
import { found, matchesOf, rangeOf, type Transform, textOf } from '../common/kit.js';

const FACT =
  'The built-in Explore agent runs on the session\'s model, and costs as much. For Haiku, pass `model: "haiku"` on the call, or define your own agent named Explore.';
/** The agent, and not the verb of "Explore the code". */
const EXPLORE =
  /\b(?:Explore\b(?!(?<=(?:^|[.:-] )Explore) (?!agent|sub|is|runs|uses|has|and|for)[a-z])|explore(?=`? (?:sub-?)?agent))/gm;
/** The text chooses the model, or knows of the change. */
const IS_RIGHT = /model["'`]?[:=]\W{0,3}haiku|inherit|no longer|not (?:\w+ ){0,2}haiku|継承|상속|继承|hereda/i;

export const exploreModel: Transform = {
  id: 'explore-model',
  release: '2.1.198',
  title: 'Explore no longer runs on Haiku',
  explanation: FACT,
  example: {
    before: 'Search with the Explore agent, as it runs on Haiku.',
    after: 'Search with the Explore agent and `model: "haiku"`.',
  },
  triggers: ['Haiku', 'haiku'],
  isHarmless: true,
  find(doc, context) {
    const claims = matchesOf(EXPLORE, doc.kind === 'markdown' ? doc.text : '')
      .filter(({ index }) => /haiku/i.test(doc.text.slice(Math.max(0, index - 200), index + 200)))
      .flatMap((match) => outerMentionAt(doc, rangeOf(match)) ?? [])
      .filter((mention) => {
        const passage = surroundingsOf(mention)
          .map((sentence) => textOf(doc, sentence))
          .join(' ');
        return /haiku/i.test(passage) && !IS_RIGHT.test(passage) && !mention.sentence.passage.fence;
      });
    return claims.length > 0 && context.project.agentFor(doc, 'Explore')
      ? []
      : claims.map((claim) => found(claim, 'stale', FACT));
  },
};
