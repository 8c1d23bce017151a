import { VARIABLES } from '../../src/catalogue/variables.js';
import { anyWordOf, wordsOf } from '../../src/prose/language.js';
import { fits, outerMentionAt, says } from '../../src/prose/sentence.js';
import { type Context, type Document, type Draft, matchesOf, once, rangeOf, type Transform } from '../common/kit.js';
import { foundInProse, mentionsOf } from '../common/prose.js';
import { inEffect } from '../common/usage.js';

const NESTING = `Subagents can spawn subagents, down to a depth of 3, if they have the Agent tool. To forbid it, leave Agent out of their \`tools\`.`;
const MODEL = `A teammate whose spawn and definition name no model runs on the lead's model, unless CLAUDE_CODE_SUBAGENT_MODEL names one.`;

const cannot = once(() => new RegExp(anyWordOf('CANNOT').source, 'gi'));

function nestingClaims(doc: Document, context: Context): Draft[] {
  const sentences = matchesOf(cannot(), doc.text)
    .filter(({ index }) => anyWordOf('SUBAGENT').test(doc.text.slice(Math.max(0, index - 60), index)))
    .flatMap((match) => outerMentionAt(doc, rangeOf(match)) ?? [])
    .filter(({ sentence }) => says(sentence, 'NO_NESTING'));
  // With a depth limit of 1 it is true.
  if (sentences.length === 0 || inEffect(doc, VARIABLES.maxDepth.name, context)?.value === '1') return [];
  return sentences.map((mention) => foundInProse(mention, context, 'stale', `This is no longer true. ${NESTING}`));
}

const modelClaims = (doc: Document, context: Context): Draft[] =>
  mentionsOf(doc, /\b[Oo]pus\b/g, ({ index }) =>
    anyWordOf('DEFAULT').test(doc.text.slice(Math.max(0, index - 60), index + 60)),
  )
    .filter((mention) => fits(mention, 'TEAMMATE ... DEFAULT ... $it|TEAMMATE ... $it ... DEFAULT'))
    .map((mention) => ({
      release: '2.1.234',
      ...foundInProse(mention, context, 'stale', `This is no longer true. ${MODEL}`),
    }));

export const outdatedClaims: Transform = {
  id: 'outdated-claims',
  release: '2.1.172',
  lastRelease: '2.1.234',
  title: 'Statements about agents that are no longer true',
  explanation:
    '"Subagents cannot spawn subagents" and "teammates default to Opus" were true once, and a workflow may be built on them.',
  example: { before: 'Subagents cannot spawn other subagents.', after: 'Subagents here do not get the Agent tool.' },
  triggers: [...wordsOf('AGENTS_CAN'), 'opus', 'Opus'],
  facts: [`${NESTING} Where the file relies on the old limit, keep it as the author's own rule.`, MODEL],
  isHarmless: true,
  find: (doc, context) =>
    doc.kind === 'markdown' ? [...nestingClaims(doc, context), ...modelClaims(doc, context)] : [],
};
