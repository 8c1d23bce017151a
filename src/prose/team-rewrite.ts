import type { Document } from '../model/document.js';
import { replace } from '../model/edit.js';
import { atMostReview, type Fix, MANUAL, review } from '../model/fix.js';
import { lineAt, neighbourText } from '../model/lines.js';
import { oncePer } from '../support/once.js';
import { codeFenceAt } from '../syntax/fences.js';
import { withLinks } from './headings.js';
import { mendToolList } from './lists.js';
import { english } from './packs/english.js';
import { carriesRoster, rosterToSpawns } from './roster.js';
import { isInDrawing, leadInOf, phraseFor, type Sentence } from './sentence.js';
import { hasNegativeLeadIn, knowsRemoval } from './stance.js';
import { dropGloss, rewriteClause, rewriteLink, swapPhrase } from './team-clauses.js';
import { showsReply, type TeamMention, teamMentionsOf } from './team-mentions.js';
import { dropCaption, losesVariable, rewriteSentence, rewriteStatement } from './team-steps.js';
import { dropListedName, rewriteHeading, rewriteRow } from './team-structure.js';

type Shape = (mention: TeamMention) => Fix | undefined;

const dropFromList: Shape = ({ sentence }) => mendToolList(sentence);

/** From the shapes that replace most to those that replace least; the first that fits decides. */
const SHAPES: Readonly<Record<'use' | 'ban', readonly Shape[]>> = {
  use: [
    dropListedName,
    rewriteRow,
    rewriteHeading,
    rewriteSentence,
    dropCaption,
    dropFromList,
    rewriteLink,
    dropGloss,
    rewriteClause,
    swapPhrase,
  ],
  // "Do not call TeamCreate" must never become "Do not call Agent".
  ban: [dropCaption],
};

/** "If TeamCreate is not available" gets the test that holds today. */
function rewriteCheck({ sentence, tool }: TeamMention): Fix {
  const { subject, pack } = sentence;
  const before = /(?<=\b(?:if|when|whether|unless|that) )(?:the )?$/i.exec(sentence.before);
  const after =
    /^(?: tool)? (?:is (not |un)?(?:available|present)|(isn't available|is missing|is absent))\b(?=[,:;)]|$| then| —)/.exec(
      sentence.after,
    );
  if (pack !== english || tool !== 'create' || !before || !after) return MANUAL;
  const phrase = after[1] || after[2] ? pack.phrases.teamsOff : pack.phrases.teamsOn;
  return review(
    replace(
      { start: subject.start - before[0].length, end: subject.end + after[0].length },
      phraseFor(sentence, phrase),
    ),
  );
}

/** What was done in the past stays as it was told, and so does a name that something searches for. */
function isOnlyNamed(sentence: Sentence): boolean {
  const { doc, before, block } = sentence;
  const above = neighbourText(doc, codeFenceAt(doc, block.start)?.start ?? block.start, -1);
  const isSearchedFor = /\b(?:match|detect|scan|search|grep|look) (?:for|tool names|the following)/i.test(
    before + leadInOf(sentence) + above,
  );
  return isSearchedFor || /\b[Uu]sed\b(?<!(?:is|are|be) used)/.test(before);
}

function firstFit(mention: TeamMention): Fix {
  const { call, sentence, stance } = mention;
  if (stance === 'check') return rewriteCheck(mention);
  if (call && (!call.closed || showsReply(mention))) return MANUAL;
  if (call && carriesRoster(call)) return rosterToSpawns(sentence.doc, call);
  if (losesVariable(mention)) return MANUAL;
  const statement = rewriteStatement(mention);
  if (statement) return statement;
  if (call && !call.name) return MANUAL;
  if (isOnlyNamed(sentence)) return MANUAL;
  if (!sentence.complete || isInDrawing(sentence) || /=\s*(?:await )?$/.test(sentence.before)) return MANUAL;
  // A numbered step under a "never" may be an order or a ban.
  for (const shape of SHAPES[hasNegativeLeadIn(sentence) ? 'ban' : stance]) {
    const fix = shape(mention);
    if (fix) return fix;
  }
  return MANUAL;
}

/** Half a paragraph or table row mended would contradict the other half, so each is fixed whole or left to its author. */
const fixesOf = oncePer((doc: Document): Map<TeamMention, Fix> => {
  const unitOf = ({ sentence }: TeamMention): number =>
    (sentence.place === 'cell' ? lineAt(doc, sentence.start) : sentence.block).start;
  const fixes = teamMentionsOf(doc).map((mention) => [mention, firstFit(mention)] as const);
  const stuck = new Set(fixes.filter(([, fix]) => fix.grade === 'manual').map(([mention]) => unitOf(mention)));
  const reviewed = new Set(fixes.filter(([, fix]) => fix.grade === 'review').map(([mention]) => unitOf(mention)));
  return new Map(
    fixes.map(([mention, fix]) => {
      if (stuck.has(unitOf(mention))) return [mention, MANUAL];
      return [mention, reviewed.has(unitOf(mention)) || knowsRemoval(doc) ? atMostReview(fix) : fix];
    }),
  );
});

/** `documents` are searched for links to a heading that would change. */
export const rewriteMention = (mention: TeamMention, documents: readonly Document[]): Fix =>
  withLinks(mention.sentence, fixesOf(mention.sentence.doc).get(mention) ?? MANUAL, documents);
