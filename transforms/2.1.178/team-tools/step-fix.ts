import { lineIndexAt, lineStart, lineText } from '../../../src/model/lines.js';
import { endsInColon, isUnderstood } from '../../../src/prose/lead-in.js';
import { stepNumberAt } from '../../../src/prose/numbering.js';
import { removeStep } from '../../../src/prose/removal.js';
import { anySays, type Sentence, says, sentencesOfBlock } from '../../../src/prose/sentence.js';
import { type Block, blockAfter, blockBefore, isNumbered, isProse } from '../../../src/syntax/outline.js';
import { type Context, type Document, type Fix, MANUAL, type Range, replace, safe, textOf } from '../../common/kit.js';
import { type DeadStep, isDeadText, usesIn } from './steps.js';
import type { TeamTool } from './uses.js';
import { phraseFor, speaksOfStep } from './words.js';

/** Headings count from 1 to 6, and the end of the file closes them all. */
function levelOf(block: Block | undefined): number {
  if (!block) return 0;
  return block.type === 'heading' ? block.marker.length : 7;
}

const lastSentenceOf = (doc: Document, block: Block | undefined): Sentence | undefined =>
  sentencesOfBlock(doc, block).at(-1);

const isBelow = (block: Block | undefined, item: Block): boolean =>
  block?.parent !== undefined && (block.parent === item || isBelow(block.parent, item));

/** Whether what follows belongs to the step or leans on it: bullets below it, "It returns …", "If that call fails, …". */
function isContinued(doc: Document, { first, last }: DeadStep, tool: TeamTool): boolean {
  const next = blockAfter(doc, last);
  if (endsInColon(lastSentenceOf(doc, last)) || isBelow(next, first)) return true;
  if (next?.type === 'item' && first.type !== 'item' && !isNumbered(next)) return true;
  if (next?.type === 'fence') return isProse(last) || usesIn(doc, next).some((use) => use.tool === tool);
  const [opening] = isProse(next) ? sentencesOfBlock(doc, next) : [];
  if (!opening) return false;
  // "**Effect:**" or "Response:" below the call.
  if (
    next?.type === 'paragraph' &&
    endsInColon(opening) &&
    opening.tokens.length <= 3 &&
    !stepNumberAt(doc, next.start)
  )
    return true;
  const isFirst = first.leadIn === blockBefore(doc, first);
  return says(opening, `REFERS_BACK|FAILURE|${tool}`) || (isFirst && says(opening, '^ (then|next|after|once)'));
}

/** Whether the text above needs the step: a label, a sentence that leads into it, or one that picks the team's name. */
function isIntroduced(doc: Document, { first, last }: DeadStep, tool: TeamTool): boolean {
  const above = blockBefore(doc, first);
  const sentence = isProse(above) ? lastSentenceOf(doc, above) : undefined;
  if (!above || !sentence) return false;
  if (tool === 'TeamCreate' && /team[ _-]?name|チーム名|팀 이름|团队名/i.test(textOf(doc, above))) return true;
  if (first.type === 'item' || first.type === 'row' || stepNumberAt(doc, first.start)) return false;
  const leadsIntoMore = first.type === 'fence' && blockAfter(doc, last)?.type === 'fence';
  return speaksOfStep(sentence, tool) || !(leadsIntoMore || says(sentence, "'.' $"));
}

/** Whether an item's list or a row's table needs it: nothing else is in it, or the text above counts its entries. */
function isNeededByList(doc: Document, { first, last }: DeadStep): boolean {
  const isAlone = first.leadIn === blockBefore(doc, first) && blockAfter(doc, last)?.leadIn !== first.leadIn;
  const isCounted = anySays(sentencesOfBlock(doc, first.leadIn).slice(-1), 'COUNT $word? (TOOL|steps|operations)');
  return isCounted || (isAlone && first.leadIn?.type !== 'heading');
}

/** A section goes with its only step, if its heading says no more and the section around it has others. */
function sectionOf(doc: Document, heading: Block, step: DeadStep, tool: TeamTool): Range | undefined {
  const outer = levelOf(blockBefore(doc, heading));
  const emptiesOuter = outer < levelOf(heading) && levelOf(blockAfter(doc, step.last)) <= outer;
  return isDeadText(doc, heading, tool) && !emptiesOuter ? { start: heading.start, end: step.end } : undefined;
}

/** The step, with its heading where it is all of a section. Nothing if some step would be left with nothing to do. */
function extentOf(doc: Document, step: DeadStep, tool: TeamTool): Range | undefined {
  const { first, last } = step;
  const above = blockBefore(doc, first);
  const next = blockAfter(doc, last);
  if (above?.type === 'heading' && levelOf(next) <= levelOf(above)) return sectionOf(doc, above, step, tool);
  if (first.type === 'item' || first.type === 'row') return isNeededByList(doc, step) ? undefined : step;
  // "**Step 1**" labels all that follows, up to the next label.
  const labelsMore =
    stepNumberAt(doc, first.start) && next && next.type !== 'heading' && !stepNumberAt(doc, next.start);
  return labelsMore || (!above && !next) ? undefined : step;
}

export function stepRemoval(doc: Document, step: DeadStep, tool: TeamTool, context: Context): Range & { fix: Fix } {
  const extent = isContinued(doc, step, tool) || isIntroduced(doc, step, tool) ? undefined : extentOf(doc, step, tool);
  const edit = extent && removeStep(doc, extent, context.project);
  return edit ? { ...extent, fix: safe(edit) } : { ...step, fix: MANUAL };
}

/** "**Cleanup**: " or "Step 5: " at the head of a step. */
const LABEL = /^(?:\*\*[^*\n]+\*\*(?: ?[:：—–-]+ ?|(?<=[:：]\*\*) ?)|[^:：\n]{0,12}\d[:：] ?)(?=\S)/;

/** The step becomes one sentence, after its label. `own` gives the language. */
export function stepRewording(doc: Document, step: DeadStep, own: Sentence, sentence: string): Fix {
  const { first, last } = step;
  const leadIn = first.type === 'fence' ? lastSentenceOf(doc, blockBefore(doc, first)) : undefined;
  const isLedInto = leadIn && endsInColon(leadIn) && (!isUnderstood(leadIn) || speaksOfStep(leadIn, 'TeamDelete'));
  const isInTitle = [first.heading, first.leadIn].some((block) => block && usesIn(doc, block).length > 0);
  const text = textOf(doc, first);
  const label = LABEL.exec(text)?.[0].replace(/.*TeamDelete.*/, '') ?? '';
  const losesNumber = first.type === 'paragraph' && !label && stepNumberAt(doc, first.start) !== undefined;
  if (first.type === 'row' || isLedInto || isInTitle || losesNumber || isContinued(doc, step, 'TeamDelete'))
    return MANUAL;
  const stop = first.type !== 'item' || /[.。]$/.test(text) ? phraseFor(own, 'stop') : '';
  if (first.type !== 'fence')
    return safe(replace({ start: first.start + label.length, end: step.end }, sentence + stop));
  // A paragraph, unlike a fence, needs blank lines to stay apart from its neighbours.
  const line = lineIndexAt(doc, first.start);
  const gapAbove = lineText(doc, line - 1).trim() && blockBefore(doc, first)?.type === 'paragraph' ? '\n' : '';
  const gapBelow =
    lineText(doc, lineIndexAt(doc, last.end) + 1).trim() && blockAfter(doc, last)?.type !== 'item' ? '\n' : '';
  const indent = doc.text.slice(lineStart(doc, line), first.start);
  return safe(replace({ start: lineStart(doc, line), end: step.end }, gapAbove + indent + sentence + stop + gapBelow));
}
