import { lowestOf } from '../../../src/model/fix.js';
import { textBefore } from '../../../src/model/lines.js';
import { rangeAt } from '../../../src/model/range.js';
import { anyWordOf, languageOf } from '../../../src/prose/language.js';
import { forbids, isToBeDone, leadInsOf } from '../../../src/prose/lead-in.js';
import { anySays, fits, type Mention, outerMentionAt, says, sentencesOfBlock } from '../../../src/prose/sentence.js';
import { groupedBy } from '../../../src/support/grouped.js';
import { blockAfter, blockBefore, isNumbered } from '../../../src/syntax/outline.js';
import {
  atMostReview,
  type Context,
  type Document,
  type Draft,
  type Fix,
  found,
  MANUAL,
  matchesOf,
  oncePer,
  type Range,
} from '../../common/kit.js';
import { failingAmong, isStep } from '../../common/orders.js';
import { impactAt, unitOf } from '../../common/prose.js';
import { isStillNeeded } from './leftovers.js';
import { carriesRoster, rosterToSpawns } from './roster.js';
import { successorOf } from './shutdown.js';
import { statementFix } from './statements.js';
import { stepRemoval, stepRewording } from './step-fix.js';
import { type DeadStep, deadStepAt } from './steps.js';
import { type TeamTool, type TeamUse, teamUsesOf, tellsOfRemoval } from './uses.js';
import { hasTeamWords } from './words.js';

/** Alone or quoted in a cell, in a tree, or among other tools with no word to use them, a name orders nothing. */
function isOnlyNamed(mention: Mention): boolean {
  const { doc, passage, tokens, language } = mention.sentence;
  if ('ORDER' in language.words && !passage.fence && !fits(mention, 'ORDER')) return true;
  // "[2026-02-18 12:02] TeamDelete done" is a line of a log.
  if (/20\d\d-\d\d-\d\d[ T]\d\d:/.test(textBefore(doc, mention.start))) return true;
  // "TeamCreate failed" or "despite TeamCreate returning" tells of its outcome.
  if (fits(mention, '$it (FAILURE|ok|succeeded|returning|returned)')) return true;
  if (fits(mention, "$code (','|'/'|and) $it|$it (','|'/'|and) $code")) return !fits(mention, 'TO_USE|BY');
  if (passage.place === 'quote') return tokens.length === 1 || passage.block?.type === 'row';
  if (passage.place === 'cell') return tokens.length <= 3;
  if (passage.place === 'tree' && fits(mention, "$it '—'")) return true;
  return /\|\s*`?$/.test(textBefore(doc, mention.start)) && fits(mention, "$it '|'");
}

/** A bullet or a row that explains the tool, beside one that explains another: "- **TeamDelete** - Remove the team". */
function isGlossaryEntry(doc: Document, { first }: DeadStep, mention: Mention): boolean {
  const neighbours = [blockBefore(doc, first), blockAfter(doc, first)].filter((block) => block?.type === first.type);
  const isEntry =
    first.type === 'row' ? fits(mention, '^ $it $') : fits(mention, "^ $it ('—'|':')") && !isNumbered(first);
  return isEntry && neighbours.some((block) => anySays(sentencesOfBlock(doc, block), "^ '|'? $code ('—'|':'|'|')"));
}

/** A numbered step can go below any lead-in that does not forbid it. A new sentence needs one that is understood. */
function mayEdit({ sentence: { doc, passage } }: Mention, writes: boolean): boolean {
  if (passage.marker && sentencesOfBlock(doc, passage.block?.leadIn).slice(-1).some(forbids)) return false;
  const isOwnStep = !writes && (isNumbered(passage) || passage.place === 'cell');
  return isToBeDone(doc, passage) || (isOwnStep && !leadInsOf(doc, passage).some(forbids));
}

/** TeamDelete before the file's first TeamCreate clears away an old team. */
function clearsOldTeam(doc: Document, use: TeamUse): boolean {
  const creation = teamUsesOf(doc).find(({ tool, stance }) => tool === 'TeamCreate' && stance === 'order');
  return (
    use.tool === 'TeamDelete' && creation !== undefined && use.start < creation.start && creation.start < use.end + 300
  );
}

function fixAround(doc: Document, use: TeamUse, context: Context): Range & { fix: Fix } {
  const at = (fix: Fix) => ({ start: use.start, end: use.end, fix });
  if (use.call && carriesRoster(use.call)) return at(rosterToSpawns(doc, use.call));
  const mention = use.mention ?? outerMentionAt(doc, use);
  if (!mention || doc.host || use.stance === 'ban' || clearsOldTeam(doc, use)) return at(MANUAL);
  const step = deadStepAt(doc, use);
  const leavesNoWork = use.tool === 'TeamCreate' || (step && isGlossaryEntry(doc, step, mention));
  const sentence = leavesNoWork ? '' : successorOf(mention, context);
  if (sentence === undefined || !mayEdit(mention, sentence !== '')) return at(MANUAL);
  if (!step) return at(statementFix(doc, use, sentence, context));
  // In another language, no rule can tell whether the text around a step refers to it.
  if (!hasTeamWords({ language: languageOf(doc) })) return at(MANUAL);
  if (!sentence) return stepRemoval(doc, step, use.tool, context);
  return { ...step, fix: stepRewording(doc, step, mention.sentence, sentence) };
}

const lastSpawnIn = oncePer((doc: Document): number => {
  const spawning = new RegExp(`\\b(?:Agent|Task)\\b(?! [Tt]eam)|subagent_type|${anyWordOf('SPAWN').source}|Spawn`, 'g');
  return matchesOf(spawning, doc.text).at(-1)?.index ?? -1;
});

function fixesOf(doc: Document, tool: TeamTool, context: Context): (Range & { fix: Fix })[] {
  const uses = teamUsesOf(doc).filter((use) => use.tool === tool);
  // "If TeamCreate fails, work alone" needs the call, wherever it stands.
  if (uses.some(({ stance, mention }) => stance === 'check' && mention && fits(mention, '$it ... FAILURE'))) return [];
  const fixes: (Range & { fix: Fix })[] = [];
  for (const use of uses.filter(({ stance }) => stance !== 'check')) {
    if (use.start < (fixes.at(-1)?.end ?? 0) || use.mention?.sentence.passage.place === 'heading') continue;
    const { start, end, fix } = fixAround(doc, use, context);
    // With no spawn after it, the author may count on TeamCreate to start the teammates.
    const graded = tool === 'TeamCreate' && lastSpawnIn(doc) < end ? atMostReview(fix) : fix;
    const isNeeded = tool === 'TeamCreate' && fix.grade === 'safe' && isStillNeeded(doc, { start, end });
    fixes.push({ start, end, fix: isNeeded ? MANUAL : graded });
  }
  return fixes;
}

/** What tells the table or list that a use is an entry of. A step with a condition is a choice that stands alone. */
function listOf({ mention }: TeamUse): object | undefined {
  if (!mention || says(mention.sentence, 'if|unless')) return undefined;
  const { place, marker, fence, block } = mention.sentence.passage;
  return marker || place === 'cell' ? (fence ?? block?.leadIn ?? mention.sentence.doc) : undefined;
}

/** The fix of each use. In one table or list, the two tools go together or not at all. */
function fixesByUse(doc: Document, context: Context): Map<TeamUse, Fix> {
  const fixes = { TeamCreate: fixesOf(doc, 'TeamCreate', context), TeamDelete: fixesOf(doc, 'TeamDelete', context) };
  const fixOf = ({ tool, start }: TeamUse): Fix => rangeAt(fixes[tool], start)?.fix ?? MANUAL;
  const lists = groupedBy(teamUsesOf(doc), (use) => listOf(use) ?? use);
  return new Map(
    lists.flatMap((list) => {
      const hasBoth = list.some(({ tool }) => tool !== list[0].tool);
      const shared = hasBoth ? lowestOf(list.map((use) => fixOf(use).grade)) : 'safe';
      if (shared === 'manual') return [];
      return list.map((use) => [use, shared === 'review' ? atMostReview(fixOf(use)) : fixOf(use)] as const);
    }),
  );
}

/** `team-create` and `team-delete` both ask for them. */
const sharedFixes = oncePer((context: Context) => oncePer((doc: Document) => fixesByUse(doc, context)));

function messageOf({ tool, stance, call }: TeamUse, fails: boolean, advice: string): string {
  if (call && carriesRoster(call))
    return `${tool} no longer exists, and this call is what defines the members. Spawn each one with its own Agent call.`;
  const remedy =
    tool === 'TeamCreate' ? 'If it means "no teams", write that spawns get no `name`.' : 'Reword or remove it.';
  if (stance === 'ban') return `${tool} no longer exists, so this rule forbids nothing. ${remedy}`;
  const name = call?.tool.startsWith('Teammate') ? 'The Teammate tool' : tool;
  return `${name} no longer exists, so ${fails ? 'this step fails' : 'this text is out of date'}. ${advice}`;
}

function isCarriedOut({ stance, call, mention }: TeamUse): boolean {
  if (stance !== 'order') return false;
  if (!mention) return true;
  return impactAt(mention, 'error') === 'error' && (Boolean(call?.args.length) || !isOnlyNamed(mention));
}

const isPlainStep = ({ call, mention }: TeamUse): boolean => call !== undefined || !mention || isStep(mention);

/** The calls and sentences that use a team tool. Tests for it are `team-check`'s. */
export function useFindings(
  doc: Document,
  context: Context,
  tool: TeamTool,
  adviceFor: (use: TeamUse) => string,
): Draft[] {
  const uses = teamUsesOf(doc).filter((use) => use.tool === tool && use.stance !== 'check');
  if (uses.length === 0) return [];
  const fixes = context.failuresOnly || tellsOfRemoval(doc) ? undefined : sharedFixes(context)(doc);
  const failing = failingAmong(doc, tellsOfRemoval(doc) ? [] : uses.filter(isCarriedOut), isPlainStep);
  return uses.map((use) => {
    const fails = failing.has(use);
    const message = messageOf(use, fails, adviceFor(use));
    const unit = use.mention && unitOf(use.mention);
    return { unit, ...found(use, fails ? 'error' : 'stale', message, fixes?.get(use)) };
  });
}
