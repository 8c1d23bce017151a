import { lineAt, lineIndexAt, lineStart } from '../../../src/model/lines.js';
import { indexAt } from '../../../src/model/range.js';
import { withLinks } from '../../../src/prose/headings.js';
import { inRegister, languageOf } from '../../../src/prose/language.js';
import { endsInColon, isToBeDone, isUnderstood } from '../../../src/prose/lead-in.js';
import { capitalised, replaceTokens, rewrite, ruleSetFor } from '../../../src/prose/rule.js';
import {
  anySays,
  type Mention,
  matchAround,
  type Sentence,
  says,
  sentencesOfBlock,
} from '../../../src/prose/sentence.js';
import { type Block, blockAfter, blockAt, blockBefore, fenceAt } from '../../../src/syntax/outline.js';
import {
  type Context,
  type Document,
  type Edit,
  type Fix,
  MANUAL,
  type Range,
  replace,
  safe,
  safeIf,
  textOf,
} from '../kit.js';
import { carriesRoster, TEAM_KEY } from './roster.js';
import { glossAbove, statementOf } from './statements.js';
import { type Use, usesOf } from './uses.js';
import { WHOLE_STEP, type Wording } from './wording.js';

/** A lead-in, its fence and its parameter list. They change together into one sentence, or not at all. */
export interface Step extends Range {
  readonly fix: Fix;
}

const NUMBERED = "(OPENING|^ ($number|'.'|'—')+)";

const firstUseIn = (doc: Document, { start, end }: Range): Use | undefined =>
  [usesOf(doc)[indexAt(usesOf(doc), start - 1) + 1]].find((use) => use && use.start < end);

/** The call that a fence holds, if it holds nothing else. */
function loneUseIn(doc: Document, block: Block | undefined, wording: Wording): Use | undefined {
  const fence = block?.type === 'fence' && !block.marker ? fenceAt(doc, block.start) : undefined;
  const use = fence && firstUseIn(doc, fence);
  if (!fence || !use || use.mention?.sentence.passage.marker) return undefined;
  const held = use.mention ? statementOf(doc, use, wording) : use.call && !carriesRoster(use.call) ? use : undefined;
  if (!held) return undefined;
  const first = lineAt(doc, (glossAbove(doc, held) ?? held).start).start;
  const rest =
    doc.text.slice(lineStart(doc, fence.firstLine + 1), first) +
    doc.text.slice(held.end, lineStart(doc, fence.lastLine));
  return /^[\s>]*$/.test(rest) ? use : undefined;
}

/** The last block of "Parameters:" and the bullets below it, or a line on `team_name`, if those name only the team. */
function parametersAfter(doc: Document, block: Block): Block | undefined {
  let next = blockAfter(doc, block);
  const [first, ...others] = next?.type === 'paragraph' && block.type === 'fence' ? sentencesOfBlock(doc, next) : [];
  if (first && others.length === 0 && says(first, "^ team_name $word? ':'")) return next;
  if (next?.type === 'paragraph' && anySays(sentencesOfBlock(doc, next), '^ PARAMETERS END'))
    next = blockAfter(doc, next);
  const { leadIn } = next ?? {};
  let last: Block | undefined;
  for (
    ;
    next?.type === 'item' && next.leadIn === leadIn && next.index > block.index && next.leadIn !== block.leadIn;
    next = blockAfter(doc, next)
  ) {
    const [sentence, more] = sentencesOfBlock(doc, next);
    if (!sentence || more || !TEAM_KEY.test(sentence.tokens[0]?.name ?? '') || says(sentence, 'SAYS_MORE'))
      return undefined;
    last = next;
  }
  return last;
}

/** The edit that turns the lead-in's last sentence into the step, if it says no more than the call does. */
function leadInEdit(
  lead: Sentence,
  own: Mention | undefined,
  step: string,
  situation: string,
  wording: Wording,
): Edit | undefined {
  if (own) {
    const rewritten = rewrite(own, wording.sets, { situation });
    return rewritten?.rule.id === WHOLE_STEP ? rewritten.edits[0] : undefined;
  }
  const intro = ruleSetFor(wording.sets, lead.language).phrases?.intro;
  const span = intro && matchAround({ start: lead.start, end: lead.end, sentence: lead, index: 0 }, intro);
  return span && isToBeDone(lead.doc, lead.passage) ? replaceTokens(lead, span.from, span.to, step) : undefined;
}

/** The edits that keep the heading "Create the team" true above a step that is all of its section. */
function retitle(doc: Document, heading: Block, title: string, wording: Wording, context: Context): readonly Edit[] {
  const old = sentencesOfBlock(doc, heading).at(-1);
  const intro = old && ruleSetFor(wording.sets, old.language).phrases?.intro.replace('OPENING', NUMBERED);
  if (!old || !intro || !title) return [];
  const own = firstUseIn(doc, heading)?.mention;
  const span = matchAround({ ...old, sentence: old, index: 0 }, intro);
  const rewritten = own && rewrite(own, wording.sets);
  const range =
    rewritten?.rule.id === 'heading'
      ? rewritten.edits[0]
      : !own && span && replaceTokens(old, span.from, span.to, title);
  if (!range) return [];
  // "Create the Team" stands among other headings with capitals.
  const cased = / Team\b/.test(textOf(doc, range)) ? title.replace(/\b[a-z]/g, capitalised) : title;
  return withLinks(doc, heading.start, safe(replace(range, cased)), context.project.documents).edits;
}

/** The step that a use opens or closes, if it has a fence or a parameter list. */
export function stepAt(doc: Document, use: Use, wording: Wording, context: Context): Step | undefined {
  const block = blockAt(doc, use.start);
  if (!block || block.type === 'row' || block.type === 'heading') return undefined;
  const fenceBlock = block.type === 'fence' ? block : blockAfter(doc, block);
  const inFence = [loneUseIn(doc, fenceBlock, wording)].find((other) => other?.tool === use.tool);
  const above = block.type === 'fence' ? blockBefore(doc, block) : block;
  const lead = above?.type === 'paragraph' || above?.type === 'item' ? sentencesOfBlock(doc, above).at(-1) : undefined;
  const own = lead && firstUseIn(doc, lead);
  if (block.type === 'fence' ? inFence !== use : own !== use) return undefined;
  const last = inFence && fenceBlock ? (parametersAfter(doc, fenceBlock) ?? fenceBlock) : parametersAfter(doc, block);
  // Bare arguments in a fence take their tool from the heading above.
  const mention =
    own?.mention ?? inFence?.mention ?? (above?.type === 'heading' ? firstUseIn(doc, above)?.mention : undefined);
  if (!last || !mention) return undefined;

  const step = (fix: Fix, start = use.start): Step => ({ start, end: last.end, fix });
  const situation = wording.situationAt(inFence?.mention ?? mention);
  const next = blockAfter(doc, last);
  const below = [next, next && blockAfter(doc, next)].flatMap((one) => sentencesOfBlock(doc, one));
  // A file may change its language, so the nearest full sentence decides.
  const language = (lead ?? below.find(({ tokens }) => tokens.length > 4))?.language ?? languageOf(doc);
  const phrases = ruleSetFor(wording.sets, language).phrases;
  const isLeanedOn = anySays(sentencesOfBlock(doc, next).slice(0, 1), 'REFERS_BACK');
  if (!phrases || isLeanedOn || (own && own.tool !== use.tool)) return step(MANUAL);
  const text = inRegister(doc, language, phrases[`${situation} step`]);
  const edit = lead && leadInEdit(lead, own?.mention, text, situation, wording);
  if (edit && (own || above?.index === (fenceBlock?.index ?? 0) - 1)) {
    // The emphasis around the sentence closes after the new text.
    const closing =
      /\*+$/.exec(
        doc.text
          .slice(edit.end, above?.end)
          .trimEnd()
          .replace(/[:：.。]$/, ''),
      )?.[0] ?? '';
    return step(safe(replace({ start: edit.start, end: last.end }, edit.text + phrases.stop + closing)), edit.start);
  }
  if (own || !fenceBlock || (lead && says(lead, 'Teammate TOOL')) || lineIndexAt(doc, fenceBlock.start) === 0)
    return step(MANUAL);
  const { start } = fenceBlock;
  const line = lineIndexAt(doc, start);
  const isBlank = (index: number): boolean => !doc.text.slice(lineStart(doc, index), lineStart(doc, index + 1)).trim();
  // A paragraph, unlike a fence, needs blank lines to stay apart from its neighbours.
  const indent = doc.text.slice(lineStart(doc, line), start);
  const before = isBlank(line - 1) || above?.type !== 'paragraph' ? indent : `\n${indent}`;
  const after = isBlank(lineIndexAt(doc, last.end) + 1) || blockAfter(doc, last)?.type === 'item' ? '' : '\n';
  const sentence = replace(
    { start: lineStart(doc, line), end: last.end },
    before + capitalised(text) + phrases.stop + after,
  );
  const isAllOfSection = above?.type === 'heading' && (blockAfter(doc, last)?.type ?? 'heading') === 'heading';
  if (isAllOfSection) return step(safe(sentence, ...retitle(doc, above, phrases.title, wording, context)), start);
  // E.g. "… then delete the team:" would lead into its own denial.
  if (lead && endsInColon(lead) && !isUnderstood(lead) && says(lead, 'TEAM END')) return step(MANUAL);
  return step(safeIf(!lead || !endsInColon(lead) || isUnderstood(lead), sentence), start);
}
