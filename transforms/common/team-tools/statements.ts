import {
  indentOf,
  lineAt,
  lineIndexAt,
  lineStart,
  lineText,
  neighbourLine,
  textAfter,
  textBefore,
} from '../../../src/model/lines.js';
import { indexAt } from '../../../src/model/range.js';
import { isToBeDone } from '../../../src/prose/lead-in.js';
import { passageAt } from '../../../src/prose/passage.js';
import { capitalised, replaceTokens, rewrite } from '../../../src/prose/rule.js';
import { type Mention, matchAround, type Sentence, says, sentencesIn } from '../../../src/prose/sentence.js';
import { callAround, callsOf } from '../../../src/syntax/calls.js';
import { type Fence, isCodeFence } from '../../../src/syntax/outline.js';
import { type Document, type Edit, type Fix, MANUAL, type Range, replace, safe } from '../kit.js';
import { carriesRoster } from './roster.js';
import type { Use } from './uses.js';
import { phraseAt, WHOLE_STEP, type Wording } from './wording.js';

const isGlossAt = (doc: Document, offset: number): boolean =>
  sentencesIn(doc, passageAt(doc, offset)).every((sentence) => says(sentence, '^ (GLOSS|TeamCreate|TeamDelete)+ $'));

/** What a line in a fence holds if it is the call and no more, with a remark beside it that only repeats the call. */
export function statementOf(doc: Document, { mention, call }: Use, wording: Wording): Range | undefined {
  const passage = mention?.sentence.passage;
  if (!mention || passage?.place !== 'code' || (call && (!call.closed || carriesRoster(call)))) return undefined;
  const isBareCall =
    call &&
    /^(?:await )?$/.test(doc.text.slice(passage.start, call.start)) &&
    /^;?\s*(?:$|#|\/\/)/.test(textAfter(doc, call.end));
  const matched = isBareCall ? undefined : rewrite(mention, wording.sets, { situation: 'running' });
  const isWhole = isBareCall || (matched?.rule.id === WHOLE_STEP && matched.edits[0]?.start === passage.start);
  const { end } = lineAt(doc, call?.end ?? mention.end);
  const hasRemark = /(?:^|\s)(?:#|\/\/)/.test(doc.text.slice(call?.end ?? mention.end, end));
  const isOneSentence = sentencesIn(doc, passage).length === 1 || call !== undefined;
  return isWhole && isOneSentence && (!hasRemark || isGlossAt(doc, end)) && isToBeDone(doc, passage)
    ? { start: passage.start, end }
    : undefined;
}

function commentAbove(doc: Document, { start }: Range): Sentence | undefined {
  const above = passageAt(doc, lineAt(doc, lineAt(doc, start).start - 1).start);
  return above.place === 'comment' && above.fence ? sentencesIn(doc, above).at(-1) : undefined;
}

/** The text of the comment right above a statement, if it only repeats the call: "// Remove the team". */
export function glossAbove(doc: Document, statement: Range): Range | undefined {
  const comment = commentAbove(doc, statement);
  const saysMore = comment && says(comment, 'create ... and THE? tasks');
  const isGloss =
    comment &&
    (isGlossAt(doc, comment.start) || says(comment, '^ create THE? team (for $word $word? $word?|with GLOSS) $'));
  return comment && isGloss && !saysMore && says(comment, 'TEAM_WORD|TeamCreate|TeamDelete')
    ? comment.passage
    : undefined;
}

/** By the block's language, else as its other comments do. Nothing in a fence of plain words. */
function commentMarkerIn(doc: Document, fence: Fence, offset: number): string {
  if (/^(?:[jt]sx?|javascript|typescript|jsonc|json5|go|rust|java)$/.test(fence.language)) return '// ';
  if (/^(?:py|python|sh|bash|ya?ml)$/.test(fence.language)) return '# ';
  const nearby = doc.text.slice(Math.max(fence.start, offset - 1000), Math.min(fence.end, offset + 1000));
  const marker = /^[ \t]*(\/\/|#) /m.exec(nearby)?.[1];
  const calls = callsOf(doc);
  const at = indexAt(calls, offset);
  const hasCalls = [at - 1, at, at + 1].some(
    (index) => fence.start < (calls[index]?.start ?? -1) && (calls[index]?.start ?? 0) < fence.end,
  );
  return marker ? `${marker} ` : /\w\(\{/.test(nearby) ? '// ' : hasCalls && isCodeFence(fence) ? '# ' : '';
}

/** Whether other lines hang on the statement: it is tried, repeated, all of its branch, or the head of deeper lines. */
function isScaffolded(doc: Document, statement: Range, fence: Fence): boolean {
  const [first, last] = [lineIndexAt(doc, statement.start), lineIndexAt(doc, statement.end)];
  const depthOf = (line: number | undefined): number => indentOf(lineText(doc, line ?? -1)).length;
  const [depth, below] = [depthOf(first), neighbourLine(doc, last, 1)];
  if (
    below === last + 1 &&
    below < fence.lastLine &&
    (depthOf(below) > depth || /^\s*(?:[│├└↓|▼→]|[-=]>)/.test(lineText(doc, below)))
  )
    return true;
  let opener = first - 1;
  while (opener > Math.max(fence.firstLine, first - 30) && (depthOf(opener) >= depth || !lineText(doc, opener).trim()))
    opener--;
  const head = opener > fence.firstLine ? lineText(doc, opener) : '';
  const isAlone =
    /^(?:\s*(?:#|\/\/).*)*\s*$/.test(doc.text.slice(lineAt(doc, statement.start).start - 1, statement.start)) &&
    neighbourLine(doc, first, -1) === opener &&
    depthOf(below) < depth;
  return (
    /^\W*(?:try|for|while|do|catch|except|retry|loop)\b/i.test(head) ||
    (isAlone && /^\W*(?:if|else|elif)\b/i.test(head))
  );
}

/** The edit that takes out of a comment what a pattern marks, if it fits. */
function without(comment: Sentence | undefined, pattern: string): Edit[] {
  const span = comment && matchAround({ ...comment, sentence: comment, index: 0 }, pattern);
  return [span && replaceTokens(comment, span.from, span.to, '')].filter((edit) => edit !== undefined);
}

/** Among other lines, the call becomes a comment; as a numbered line, a sentence. */
export function statementFix(doc: Document, mention: Mention, { tool }: Use, statement: Range, wording: Wording): Fix {
  const { fence, marker } = mention.sentence.passage;
  const step = phraseAt(mention, wording, 'step');
  if (!fence || !step || fence.language === 'json' || isScaffolded(doc, statement, fence)) return MANUAL;
  // A bare name that stands far in is a label in a diagram.
  if (!marker && !callAround(doc, mention.start) && indentOf(textBefore(doc, statement.start)).length > 12)
    return MANUAL;
  const gloss = marker ? undefined : glossAbove(doc, statement);
  const comment = gloss || marker ? undefined : commentAbove(doc, statement);
  // Below "// Create the team and its tasks", a second comment would contradict the first.
  const next = lineIndexAt(doc, statement.end) + 1;
  const below = neighbourLine(doc, next - 1, 1) ?? fence.lastLine;
  const headsMore = below < fence.lastLine && !/^\s*(?:#|\/\/) \d/.test(lineText(doc, below));
  if (comment && headsMore && says(comment, 'TEAM') && tool === 'TeamCreate')
    return safe(
      ...without(comment, "create [THE? team (and|'+'|'&')] THE? (task|tasks)"),
      replace(
        {
          start: lineAt(doc, statement.start).start,
          end: lineStart(doc, /^\s*(?:#|\/\/)/.test(lineText(doc, below)) ? next : below),
        },
        '',
      ),
    );
  // Among rows such as "Tasks: 3", a sentence would break the layout.
  const isRow = (line: number): boolean => /^\s*[A-Z]\w+:(?: |$)/.test(lineText(doc, line));
  if (
    tool === 'TeamCreate' &&
    !marker &&
    !comment &&
    !fence.language &&
    isRow(next - 1) &&
    isRow(next) &&
    !callAround(doc, lineAt(doc, lineStart(doc, next)).start)
  )
    return safe(replace({ start: lineStart(doc, next - 1), end: lineStart(doc, next) }, ''));
  const lead = gloss || marker ? '' : commentMarkerIn(doc, fence, statement.start);
  // "// Step 5: Clean up" keeps its number.
  const label = gloss ? (/^[^:]*\d:\s*/.exec(doc.text.slice(gloss.start, gloss.end))?.[0].length ?? 0) : 0;
  const edit = replace({ start: (gloss ?? statement).start + label, end: statement.end }, lead + capitalised(step));
  return safe(edit, ...without(comment, "[',' then (':'|TEAM_WORD up?)] $"));
}
