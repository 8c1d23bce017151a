import { anyWordOf } from '../../../src/prose/language.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import {
  anySays,
  fits,
  type Mention,
  mentionAt,
  says,
  sentencesOfBlock,
  surroundingsOf,
  tokenOf,
} from '../../../src/prose/sentence.js';
import { stanceOf } from '../../../src/prose/stance.js';
import { groupedBy } from '../../../src/support/grouped.js';
import { fenceAt } from '../../../src/syntax/outline.js';
import { type Context, type Document, type Draft, matchesOf, rangeOf, textOf } from '../../common/kit.js';
import { foundInProse } from '../../common/prose.js';
import { statementFixes } from './statement.js';

export const VARIABLE = 'CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION';
export const CAP = 200;
const ERROR = 'Subagent spawn limit';
const MESSAGE =
  'There is no cap on spawns per session any more, so this rule holds Claude back for no reason. Only the concurrency and depth limits remain.';

const ANCHORS = new RegExp(
  `${VARIABLE}|${ERROR}|(?<![\\w.,:$#/-])(?:200(?:th)?|２００|1[5-9]\\d|[Tt]wo[- ]hundred(?:th)?|二百)(?![\\d.,]\\d|\\d|\\w)`,
  'g',
);
const AGENTS = 'SUBAGENT|SPAWN|agents';

/** "200 subagents per session", but not "200 lines" or "200 at once". The heading or the row may supply the subject. */
function isAboutCap(doc: Document, mention: Mention): boolean {
  const { sentence } = mention;
  const { passage } = sentence;
  if ([VARIABLE, ERROR].includes(textOf(doc, mention))) return true;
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

function capMentionAt(doc: Document, match: RegExpExecArray): Mention[] {
  // In a fence, the variable is set and not spoken of.
  const mention = match[0] === VARIABLE && fenceAt(doc, match.index) ? undefined : mentionAt(doc, rangeOf(match));
  if (!mention || tokenOf(mention).kind === 'value') return [];
  const isOver = stanceOf(mention) === 'history' || says(mention.sentence, 'NO_LIMIT');
  return !isOver && isAboutCap(doc, mention) ? [mention] : [];
}

export function capFindings(doc: Document, context: Context): Draft[] {
  if (!doc.text.includes(VARIABLE) && !anyWordOf('SUBAGENT').test(doc.text) && !/spawn/i.test(doc.text)) return [];
  const all = matchesOf(ANCHORS, doc.text).flatMap((match) => capMentionAt(doc, match));
  const mentions = groupedBy(all, ({ sentence }) => sentence).map(([first]) => first);
  // A number just below the cap is a guard derived from it only where the section speaks of the cap.
  const ofCap = mentions.filter((mention) => !textOf(doc, mention).startsWith('1'));
  const sectionOf = ({ sentence }: Mention) => sentence.passage.block?.heading;
  const sections = new Set(ofCap.map(sectionOf));
  const fixFor = statementFixes(ofCap);
  return mentions
    .filter((mention) => sections.has(sectionOf(mention)))
    .map((mention) => foundInProse(mention, context, 'stale', MESSAGE, fixFor(mention)));
}
