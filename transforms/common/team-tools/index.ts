import { withoutFix } from '../../../src/model/finding.js';
import { textBefore } from '../../../src/model/lines.js';
import { endsInColon } from '../../../src/prose/lead-in.js';
import { rewrite } from '../../../src/prose/rule.js';
import { anySays, fits, type Mention, sentencesIn, sentencesOfBlock } from '../../../src/prose/sentence.js';
import { type Block, blockAfter } from '../../../src/syntax/outline.js';
import { atMostReview, type Context, type Document, type Draft, type Fix, found, MANUAL } from '../kit.js';
import { foundInProse } from '../prose.js';
import { carriesRoster, rosterToSpawns } from './roster.js';
import { entryFix, linkFix, listFix } from './shapes.js';
import { statementFix, statementOf } from './statements.js';
import { type Step, stepAt } from './steps.js';
import { type TeamTool, type Use, usesOf } from './uses.js';
import { WHOLE_STEP, type Wording } from './wording.js';

/** Whether what follows explains or continues the sentence: "It returns …", or bullets below it. */
function isLeanedOn({ sentence }: Mention): boolean {
  const { doc, passage } = sentence;
  const next = sentencesIn(doc, passage).find(({ start }) => start > sentence.start);
  const below = passage.block && !passage.fence ? blockAfter(doc, passage.block) : undefined;
  if (next) return anySays([next], 'REFERS_BACK');
  return (
    endsInColon(sentence) ||
    (below?.type === 'item' && below.parent === passage.block) ||
    anySays(sentencesOfBlock(doc, below).slice(0, 1), below?.type === 'paragraph' ? 'REFERS_BACK' : '^ RETRIES')
  );
}

function fixOf(doc: Document, use: Use, wording: Wording): Fix {
  const { mention, call } = use;
  if (call && carriesRoster(call)) return rosterToSpawns(doc, call);
  if (!mention || (call && !call.closed)) return MANUAL;
  const statement = statementOf(doc, use, wording);
  if (statement) return statementFix(doc, mention, use, statement, wording);
  const shaped =
    entryFix(doc, mention, use, wording) ?? linkFix(doc, mention, use, wording) ?? listFix(doc, mention, use);
  if (shaped || (call && call.dialect !== 'brackets' && call.dialect !== 'bare')) return shaped ?? MANUAL;
  const { passage } = mention.sentence;
  const rewritten = rewrite(mention, wording.sets, { situation: wording.situationAt(mention) });
  // In a fence, a whole step that is no plain statement has a remark or a label that would be left behind.
  if (!rewritten || (rewritten.rule.id === WHOLE_STEP && (isLeanedOn(mention) || (passage.fence && !passage.marker))))
    return MANUAL;
  return passage.place === 'quote' ? atMostReview(rewritten) : rewritten;
}

/** Alone or quoted in a cell, in a tree, or among other tools with no word to use them, a name orders nothing. */
function isOnlyNamed(mention: Mention): boolean {
  const { doc, passage, tokens, language } = mention.sentence;
  if ('ORDER' in language.words && !passage.fence && !fits(mention, 'ORDER')) return true;
  const isListed = fits(mention, "$code (','|'/'|and) $it|$it (','|'/'|and) $code") && !fits(mention, 'TO_USE|BY');
  return (
    isListed ||
    (passage.place === 'quote' && (tokens.length === 1 || passage.block?.type === 'row')) ||
    (passage.place === 'cell' && tokens.length <= 3) ||
    (passage.place !== 'cell' && /\|\s*`?$/.test(textBefore(doc, mention.start)) && fits(mention, "$it '|'")) ||
    (passage.place === 'tree' && fits(mention, "$it '—'"))
  );
}

function messageOf({ tool, stance, call }: Use, isCarriedOut: boolean, advice: string): string {
  if (call && carriesRoster(call))
    return `${tool} no longer exists, and this call is what defines the members. Spawn each one with its own Agent call.`;
  if (stance === 'ban')
    return `${tool} no longer exists, so this rule forbids nothing. ${tool === 'TeamCreate' ? 'If it means "no teams", write that spawns get no `name`.' : 'Reword or remove it.'}`;
  return `${call?.tool.startsWith('Teammate') ? 'The Teammate tool' : tool} no longer exists, so ${isCarriedOut ? 'this step fails' : 'this text is out of date'}. ${advice}`;
}

/** A step does not say that the tool is needless while the paragraph that opens or closes its list still demands it. */
function withoutContradictions(doc: Document, uses: readonly Use[], drafts: Draft[]): Draft[] {
  const blockOf = ({ mention }: Use): Block | undefined => mention?.sentence.passage.block;
  const demands = ({ mention }: Use, { fix, impact }: Draft): boolean =>
    fix === 'manual' && (impact === 'error' || (mention !== undefined && fits(mention, '$it BE (mandatory|required)')));
  const demanding = new Set(
    uses
      .filter((use, index) => blockOf(use)?.type === 'paragraph' && demands(use, drafts[index] as Draft))
      .map(blockOf),
  );
  return drafts.map((draft, index) => {
    const block = blockOf(uses[index] as Use);
    const item = block?.type === 'fence' ? block.parent : block;
    const around = block && item?.type === 'item' ? [item.leadIn, blockAfter(doc, block)] : [];
    return around.some((other) => other && demanding.has(other)) ? withoutFix(draft) : draft;
  });
}

/** The calls and sentences that use a team tool. Tests for it are `team-check`'s. */
export function useFindings(
  doc: Document,
  context: Context,
  tool: TeamTool,
  wording: Wording,
  adviceFor: (mention: Mention | undefined) => string,
): Draft[] {
  const uses = usesOf(doc).filter((use) => use.tool === tool && use.stance !== 'check');
  const said = new Set<string>();
  /** A section says each stock sentence once. */
  function unlessSaid(fix: Fix, { mention }: Use): Fix {
    const { block, fence } = mention?.sentence.passage ?? {};
    const text = fix.edits[0]?.text.trim().replace(/[.。]$/, '') ?? '';
    const isRepeat = text.length > 30 && said.size === said.add(`${block?.heading?.index} ${text}`).size;
    return isRepeat && (!fence || fix.edits[0]?.start !== mention?.sentence.passage.start) && !/^[#/]/.test(text)
      ? MANUAL
      : fix;
  }
  let step: Step | undefined;
  const drafts = uses.map((use) => {
    if (!step || use.start >= step.end) {
      step = stepAt(doc, use, wording, context);
      step &&= { ...step, fix: unlessSaid(step.fix, use) };
    }
    const { mention, stance } = use;
    const fix =
      mention && wording.isDisputedAt?.(mention) ? MANUAL : (step?.fix ?? unlessSaid(fixOf(doc, use, wording), use));
    const impact =
      stance === 'order' && (use.call?.args.length || !mention || !isOnlyNamed(mention)) ? 'error' : 'stale';
    const draft = mention ? foundInProse(mention, context, impact, '', fix) : found(use, impact, '', fix);
    return { ...draft, end: use.end, message: messageOf(use, draft.impact === 'error', adviceFor(mention)) };
  });
  return withoutContradictions(doc, uses, drafts);
}
