import { CURRENT_TOOLS, resolveTool } from '../../../src/catalogue/tools.js';
import { removeLines } from '../../../src/model/edit.js';
import { lineAround, lineIndexAt, lineText, neighbourText, textBefore } from '../../../src/model/lines.js';
import { isToBeDone, leadInsOf } from '../../../src/prose/lead-in.js';
import { listAround, rewriteList } from '../../../src/prose/lists.js';
import { replaceTokens } from '../../../src/prose/rule.js';
import {
  anySays,
  fits,
  isInKnownLanguage,
  type Mention,
  says,
  sentencesIn,
  sentencesOfBlock,
} from '../../../src/prose/sentence.js';
import type { Token } from '../../../src/prose/tokens.js';
import { blockAfter, blockBefore, isNumbered } from '../../../src/syntax/outline.js';
import { type Document, type Fix, review, safeIf, textOf } from '../kit.js';
import type { Use } from './uses.js';
import { phraseAt, type Wording } from './wording.js';

const isTeamTool = ({ name }: Token): boolean => name === 'TeamCreate' || name === 'TeamDelete';

const toolOf = ({ name = '' }: Token): string | undefined =>
  [resolveTool(name)].find((tool) => CURRENT_TOOLS.includes(tool ?? ''));

/** In a list of tools the entry goes. `Agent` takes its place only where the list names what to use. */
export function listFix(doc: Document, mention: Mention, { stance }: Use): Fix | undefined {
  const { sentence } = mention;
  const list = listAround(mention, (token) => toolOf(token) !== undefined);
  const live = list?.items.filter(toolOf) ?? [];
  const hasArguments = list?.items.some((item) => isTeamTool(item) && /\(.+\)/s.test(textOf(doc, item)));
  if (!list || live.length === 0 || hasArguments || (stance !== 'order' && stance !== 'claim')) return undefined;
  // A count would be off by one, and "this flag enables A and B" false of what is left.
  if (!isInKnownLanguage(sentence) || fits(mention, '(COUNT|NOT) $any* $it') || says(sentence, 'ENABLES'))
    return undefined;
  // A list of names to search for must keep the old ones.
  if (anySays([sentence, ...leadInsOf(doc, sentence.passage).slice(0, 1)], 'SEARCH')) return undefined;
  const lacksAgent = !live.some((item) => toolOf(item) === 'Agent');
  const standsFor = lacksAgent && fits(mention, 'TO_USE');
  // "TeamCreate + SendMessage" is a recipe, which must still say what starts the team.
  const isRecipe = lacksAgent && !standsFor && fits(mention, "TeamCreate '+'");
  const successor = standsFor ? 'Agent' : isRecipe ? 'Agent(name)' : '';
  const remaining = list.items.filter((item) => !isTeamTool(item)).length + Number(successor !== '');
  const [before, after] = [sentence.tokens[list.from - 1], sentence.tokens[list.to]];
  const isEnclosed = [before, after].every((token) => !token || (token.kind === 'mark' && token.text !== ','));
  const isSlashed = list.to - list.from === 2 * list.items.length - 1 && sentence.tokens[list.from + 1]?.text === '/';
  // "A and B are" would lose its plural, and "needs A and B" would become untrue.
  if (remaining < 2 && !isEnclosed && (stance === 'claim' || !isSlashed)) return undefined;
  if (remaining < 2 && /^\s*\|/.test(textBefore(doc, mention.start))) return undefined;
  if (standsFor && !isToBeDone(doc, sentence.passage)) return undefined;
  const edit = rewriteList(list, (item) => {
    if (!isTeamTool(item)) return textOf(doc, item).replace(/^(`?)Task\b/, '$1Agent');
    return successor && item.name === 'TeamCreate' ? textOf(doc, item).replace('TeamCreate', successor) : '';
  });
  const isSafe =
    !isRecipe &&
    remaining >= 2 &&
    (isEnclosed || standsFor || (after?.text === ',' && before?.kind !== 'word')) &&
    live.length + 2 >= list.items.length;
  return edit && safeIf(isSafe, edit);
}

/** In "A → TeamCreate → B" the link goes, or becomes the shutdown that it stood for. */
export function linkFix(doc: Document, mention: Mention, { tool, stance }: Use, wording: Wording): Fix | undefined {
  const { sentence, index } = mention;
  const arrows = sentence.tokens.filter(({ text }) => text === '→').length;
  const [hasBefore, hasAfter] = [index - 1, index + 1].map((at) => sentence.tokens[at]?.text === '→');
  const isLink = fits(mention, "(^|'→'|':'|'(') $it ('→'|')'|$)") && (hasBefore || hasAfter);
  // Text in a drawn box, or above lines that point at it, must keep its width.
  const isBoxed =
    sentence.passage.fence &&
    (/[│|]\s*$/.test(lineAround(doc, mention.start)) || /^ {12,}[│|↓▼]/.test(neighbourText(doc, mention.start, 1)));
  const isGlossed = !hasBefore && fits(mention, "$it '→' GLOSS $");
  if (
    !isLink ||
    !isInKnownLanguage(sentence) ||
    isBoxed ||
    isGlossed ||
    stance !== 'order' ||
    fits(mention, 'NOT $any* $it')
  )
    return undefined;
  const goes = tool === 'TeamCreate' || wording.situationAt(mention) === 'stopped';
  if (goes && arrows >= 2) {
    const edit = hasBefore
      ? replaceTokens(sentence, index - 1, index + 1, '')
      : replaceTokens(sentence, index, index + 2, '');
    return edit && safeIf(true, edit);
  }
  const link = tool === 'TeamDelete' ? phraseAt(mention, wording, 'link') : undefined;
  const edit = link && !textOf(doc, sentence).includes(link) && replaceTokens(sentence, index, index + 1, link);
  return edit ? safeIf(true, edit) : undefined;
}

/** An entry of a glossary, a checklist, a tree or a table goes if it says only what the tool did. */
export function entryFix(doc: Document, mention: Mention, { tool }: Use, wording: Wording): Fix | undefined {
  const { passage } = mention.sentence;
  const { block, place } = passage;
  if (!block || isNumbered(passage)) return undefined;
  const sentences = place === 'cell' ? sentencesOfBlock(doc, block) : sentencesIn(doc, passage);
  const isOnlyGloss = sentences.every((sentence) =>
    says(sentence, `^ (GLOSS|USING|USE|TOOL|BE|called|${tool}|'|'|'—'|'→')* $`),
  );
  const isGlossary = place === 'cell' || fits(mention, "^ $it TOOL? ('—'|':') GLOSS $");
  const isStillToDo = tool === 'TeamDelete' && !isGlossary && wording.situationAt(mention) === 'running';
  if (!isOnlyGloss || isStillToDo || !(isGlossary || place === 'checklist' || place === 'tree')) return undefined;
  // In a flow with no spawn, this is the step that starts the teammates.
  const flow = place === 'tree' && tool === 'TeamCreate' ? passage.fence : undefined;
  if (flow && !/\b(?:Agent|Task|[Ss]pawn\w*)\b/.test(textOf(doc, flow))) return undefined;
  const line = lineIndexAt(doc, passage.start);
  const [previous, next] = [blockBefore(doc, block), blockAfter(doc, block)];
  const hasSiblings = [previous, next].some((other) => other?.type === block.type && other.leadIn === block.leadIn);
  const leavesNeatly =
    place === 'tree'
      ? lineText(doc, line).includes('├') && lineText(doc, line + 1).search(/[├└]/) === lineText(doc, line).indexOf('├')
      : block.type !== 'fence' && block.type !== 'paragraph' && hasSiblings && next?.parent !== block;
  return leavesNeatly ? review(removeLines(doc, place === 'tree' ? passage : block)) : undefined;
}
