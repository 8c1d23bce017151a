// The blocks of a step that only creates or deletes the team: its heading, its sentence, its fence and its parameters.
import { lineAt, lineStart } from '../../../src/model/lines.js';
import { indexAt } from '../../../src/model/range.js';
import { endsInColon } from '../../../src/prose/lead-in.js';
import { anySays, says, sentencesOfBlock } from '../../../src/prose/sentence.js';
import { type Block, blockAfter, blockAt, blockBefore, fenceAt, isProse } from '../../../src/syntax/outline.js';
import type { Document, Range } from '../../common/kit.js';
import { carriesRoster, TEAM_KEY } from './roster.js';
import { statementOf, withOwnComment } from './statements.js';
import { type TeamTool, type TeamUse, teamUsesOf } from './uses.js';
import { saysOnly, speaksOfStep } from './words.js';

export interface DeadStep extends Range {
  readonly first: Block;
  readonly last: Block;
}

export function usesIn(doc: Document, { start, end }: Range): TeamUse[] {
  const uses = teamUsesOf(doc);
  return uses.slice(indexAt(uses, start - 1) + 1, indexAt(uses, end - 1) + 1);
}

/** Whether a block's words say no more than the tool did. */
export function isDeadText(doc: Document, block: Block | undefined, tool: TeamTool): boolean {
  const sentences = sentencesOfBlock(doc, block);
  const hasRoster = block && usesIn(doc, block).some(({ call }) => call && (!call.closed || carriesRoster(call)));
  return sentences.length > 0 && !hasRoster && sentences.every((sentence) => saysOnly(sentence, tool));
}

function isDeadFence(doc: Document, block: Block | undefined, tool: TeamTool): boolean {
  const fence = block?.type === 'fence' ? fenceAt(doc, block.start) : undefined;
  const [use] = fence ? usesIn(doc, fence) : [];
  const statement = use?.tool === tool ? statementOf(doc, use) : undefined;
  if (!fence || !use || !statement || block?.marker) return false;
  const { start } = lineAt(doc, withOwnComment(doc, statement, use).start);
  const above = doc.text.slice(lineStart(doc, fence.firstLine + 1), start);
  const below = doc.text.slice(statement.end, lineStart(doc, fence.lastLine));
  return /^[\s>]*$/.test(above + below);
}

/** "- `description`: what the team is for", unless it goes on: "…, also used for the branch". */
function isParameter(doc: Document, block: Block | undefined): boolean {
  const [sentence, ...more] = block?.type === 'item' ? sentencesOfBlock(doc, block) : [];
  if (!sentence || more.length > 0 || !TEAM_KEY.test(sentence.tokens[0]?.name ?? '')) return false;
  return sentence.tokens.length < 30 && !says(sentence, "also|too|used|(','|';') $word $word");
}

/** The last of the parameters below a block, with or without a "Parameters:" line. */
function lastParameterAfter(doc: Document, block: Block): Block {
  const next = blockAfter(doc, block);
  const isLabel = next?.type === 'paragraph' && anySays(sentencesOfBlock(doc, next), '^ PARAMETERS END');
  let last = block;
  let item = isLabel ? blockAfter(doc, next) : next;
  while (item && isParameter(doc, item) && item.leadIn !== block.leadIn) {
    last = item;
    item = blockAfter(doc, item);
  }
  return last;
}

function firstBlockOf(doc: Document, own: Block, tool: TeamTool): Block | undefined {
  if (own.type !== 'fence') return own.type !== 'heading' && isDeadText(doc, own, tool) ? own : undefined;
  if (!isDeadFence(doc, own, tool)) return undefined;
  const above = blockBefore(doc, own);
  const isLeadIn =
    isProse(above) &&
    isDeadText(doc, above, tool) &&
    sentencesOfBlock(doc, above).some((sentence) => speaksOfStep(sentence, tool) || endsInColon(sentence));
  return isLeadIn ? above : own;
}

/** The step around a use, less its heading. Nothing if any part of it says more. */
export function deadStepAt(doc: Document, { start, tool }: TeamUse): DeadStep | undefined {
  const own = blockAt(doc, start);
  const first = own && firstBlockOf(doc, own, tool);
  if (!first) return undefined;
  const next = blockAfter(doc, first);
  const hasFence = isProse(first) && isDeadFence(doc, next, tool);
  const last = first.type === 'row' ? first : lastParameterAfter(doc, hasFence ? (next as Block) : first);
  return { start: first.start, end: last.end, first, last };
}
