import { removeLines } from '../../../src/model/edit.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import { type RuleSet, rewrite } from '../../../src/prose/rule.js';
import {
  anySays,
  fits,
  type Mention,
  mentionAt,
  says,
  sentencesIn,
  sentencesOfBlock,
  surroundingsOf,
} from '../../../src/prose/sentence.js';
import { stanceOf } from '../../../src/prose/stance.js';
import { type Block, blockAfter, blockAt, fenceAt } from '../../../src/syntax/outline.js';
import {
  atMostReview,
  type Context,
  type Document,
  type Draft,
  type Edit,
  type Fix,
  matchesOf,
  rangeOf,
  textOf,
} from '../../common/kit.js';
import { foundInProse } from '../../common/prose.js';

const RULES = import.meta.glob<RuleSet>('./*.rules.ts', { eager: true, import: 'default' });

export const VARIABLE = 'CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION';
export const CAP = 200;
const ERROR = 'Subagent spawn limit';
const MESSAGE =
  'There is no cap on spawns per session any more, so this rule holds Claude back for no reason. Only the concurrency and depth limits remain.';

const ANCHORS = new RegExp(`${VARIABLE}|${ERROR}|(?<![\\w.,:$#/-])(?:200|２００|1[5-9]\\d)(?![\\d.,]\\d|\\d|\\w)`, 'g');
const AGENTS = 'SUBAGENT|SPAWN|agents';

/** "200 subagents per session", but not "200 lines" or "200 at once". The heading or the row may supply the subject. */
function isAboutCap(doc: Document, mention: Mention): boolean {
  const { sentence } = mention;
  const { passage } = sentence;
  if (!/^[\d２]/.test(textOf(doc, mention))) return true;
  if (
    fits(
      mention,
      "$it UNIT|AT_ONCE (!',' !';' !and $any)* $it|$it (!',' !';' !and !'(' !'/' $any)* AT_ONCE|(http|status) $it",
    )
  )
    return false;
  const own = passage.place === 'cell' ? surroundingsOf(mention) : [sentence];
  const above = [...leadInsOf(doc, passage), ...sentencesOfBlock(doc, passage.block?.heading)];
  const isAboutAgents = anySays(own, AGENTS) || (anySays(above, AGENTS) && anySays(above, 'LIMIT'));
  const isCounted = fits(mention, `$it COUNTER? (${AGENTS})|SUBAGENT ... $it`);
  return isAboutAgents && (anySays(own, 'TOTAL') || (isCounted && anySays(own, 'LIMIT')));
}

/** The first bullet of a list becomes the statement, and the later ones that say only the same go with it. */
function sayOnce(doc: Document, fixes: readonly { mention: Mention; fix?: Fix }[]): (Fix | undefined)[] {
  const lists = new Map<Block | undefined, { grade: Fix['grade']; edits: Edit[] }>();
  const shared = fixes.map(({ mention: { sentence }, fix }) => {
    const { block } = sentence.passage;
    const [edit] = fix?.edits ?? [];
    const isWhole =
      block?.type === 'item' &&
      edit?.start === block.start &&
      sentencesIn(doc, sentence.passage).length === 1 &&
      edit.end >= block.end - 1;
    if (!fix || !isWhole || blockAfter(doc, block)?.parent === block) return fix;
    const first = lists.get(block.leadIn);
    if (!first) return lists.set(block.leadIn, { grade: fix.grade, edits: [...fix.edits] }).get(block.leadIn);
    first.edits.push(removeLines(doc, block));
    if (fix.grade === 'review') first.grade = 'review';
    return first;
  });
  return shared;
}

export function capFindings(doc: Document, context: Context): Draft[] {
  if (!doc.text.includes(VARIABLE) && !anyWordOf('SUBAGENT').test(doc.text) && !/spawn/i.test(doc.text)) return [];
  const sentences = new Set<unknown>();
  const mentions = matchesOf(ANCHORS, doc.text).flatMap((match) => {
    const isNumber = /^[\d２]/.test(match[0]);
    const mention = fenceAt(doc, match.index) && match[0] === VARIABLE ? undefined : mentionAt(doc, rangeOf(match));
    if (
      !mention ||
      (isNumber &&
        mention.sentence.tokens[mention.index]?.kind !== 'number' &&
        !/^200-/.test(doc.text.slice(match.index, match.index + 4)))
    )
      return [];
    const isOver = stanceOf(mention) === 'history' || says(mention.sentence, 'NO_LIMIT');
    return !isOver && isAboutCap(doc, mention) && sentences.size < sentences.add(mention.sentence).size
      ? [mention]
      : [];
  });
  // A number just below the cap is a guard derived from it only where the section speaks of the cap.
  const isDerived = (mention: Mention): boolean => textOf(doc, mention).startsWith('1');
  const sections = new Set(
    mentions.filter((mention) => !isDerived(mention)).map(({ start }) => blockAt(doc, start)?.heading),
  );
  const fixes = mentions
    .filter((mention) => !isDerived(mention) || sections.has(blockAt(doc, mention.start)?.heading))
    .map((mention) => {
      const rewritten = isDerived(mention) ? undefined : rewrite(mention, RULES);
      const namesTheCap = new RegExp(`${VARIABLE}|${ERROR}|Claude Code`).test(textOf(doc, mention.sentence));
      return { mention, fix: rewritten && !namesTheCap ? atMostReview(rewritten) : rewritten };
    });
  const said = sayOnce(doc, fixes);
  return fixes.map(({ mention }, index) => foundInProse(mention, context, 'stale', MESSAGE, said[index]));
}
