// A team tool's call that has a line of its own in a fence.
import { indentOf, lineAt, lineIndexAt, lineRange, lineText, neighbourLine } from '../../../src/model/lines.js';
import { stepNumberAt } from '../../../src/prose/numbering.js';
import { passageAt } from '../../../src/prose/passage.js';
import { removeStep } from '../../../src/prose/removal.js';
import { anySays, type Sentence, sentencesIn } from '../../../src/prose/sentence.js';
import { type Fence, fenceAt } from '../../../src/syntax/outline.js';
import { type Context, type Document, type Fix, MANUAL, type Range, replace, safe, textOf } from '../../common/kit.js';
import { carriesRoster } from './roster.js';
import type { TeamUse } from './uses.js';
import { saysOnly, speaksOfStep } from './words.js';

const COMMENT_LINE = /^[\s>]*(?:#|\/\/)/;

const MAX_SECTION_LINES = 4;

const sentencesAt = (doc: Document, offset: number): Sentence[] => sentencesIn(doc, passageAt(doc, offset));

/** The call's lines, if they hold no more than the call and a remark that repeats it. */
export function statementOf(doc: Document, { mention, call, tool, start, end }: TeamUse): Range | undefined {
  if (call && (!call.closed || carriesRoster(call))) return undefined;
  if (!mention) return { start, end };
  const { passage } = mention.sentence;
  const line = lineAt(doc, end);
  const endsThere = !call || line.start <= start || /^;?\s*$/.test(doc.text.slice(end, line.end));
  const words = [...sentencesIn(doc, passage), ...(line.start <= start ? sentencesAt(doc, line.end) : [])];
  const isWhole = passage.place === 'code' && endsThere && words.every((sentence) => saysOnly(sentence, tool));
  return isWhole ? { start: passage.start, end: line.end } : undefined;
}

/** The sentences of the comment right above a line. */
function commentAbove(doc: Document, { start }: Range): Sentence[] {
  const above = lineIndexAt(doc, start) - 1;
  return COMMENT_LINE.test(lineText(doc, above)) ? sentencesAt(doc, lineRange(doc, above).end) : [];
}

/** The statement with the comment above it, if that only repeats the call: "// Remove the team". */
export function withOwnComment(doc: Document, statement: Range, { tool }: TeamUse): Range {
  const [first, ...rest] = commentAbove(doc, statement);
  const isOwn = first && [first, ...rest].every((sentence) => saysOnly(sentence, tool));
  return isOwn ? { start: first.passage.start, end: statement.end } : statement;
}

const depthOf = (doc: Document, line: number | undefined): number => indentOf(lineText(doc, line ?? -1)).length;

/** Whether other lines hang on it: it heads deeper lines or an arrow, follows one, or stands in a block such as `try`. */
function holdsOthers(doc: Document, range: Range, fence: Fence): boolean {
  const first = lineIndexAt(doc, range.start);
  const last = lineIndexAt(doc, range.end);
  const depth = depthOf(doc, first);
  const below = neighbourLine(doc, last, 1) ?? fence.lastLine;
  const isDrawn = [first - 1, below].some((line) => /^\s*(?:[│├└↓|▼→v]\W*$|[│├└↓▼→]|[-=]>)/.test(lineText(doc, line)));
  if (isDrawn || (below < fence.lastLine && depthOf(doc, below) > depth)) return true;
  if (depth <= depthOf(doc, fence.firstLine)) return false;
  const isAlone = depthOf(doc, neighbourLine(doc, first, -1)) < depth && depthOf(doc, below) < depth;
  const above = doc.text.slice(Math.max(fence.start, range.start - 1000), range.start);
  const opener = above.split('\n').findLast((line) => line.trim() && indentOf(line).length < depth) ?? '';
  return isAlone || /^\W*(?:try|for|while|do|catch|except|retry|loop)\b/i.test(opener);
}

/** By the fence's language, else as its other comments do. Nothing in a fence of plain words. */
function commentMarkerIn(doc: Document, fence: Fence, offset: number): string {
  if (/^(?:[jt]sx?|javascript|typescript|jsonc|json5)$/.test(fence.language)) return '// ';
  if (/^(?:py|python|sh|bash|ya?ml)$/.test(fence.language)) return '# ';
  const nearby = doc.text.slice(Math.max(fence.start, offset - 1000), Math.min(fence.end, offset + 1000));
  const marker = /^[ \t]*(\/\/|#) /m.exec(nearby)?.[1];
  if (marker) return `${marker} `;
  if (/\w\(\{/.test(nearby)) return '// ';
  return /\w\([^)]/.test(nearby) ? '# ' : '';
}

/** A comment such as "// 5. Remove the team" becomes the sentence. A wider title such as "// 5. Cleanup" stays above it. */
function rewording(doc: Document, statement: Range, whole: Range, fence: Fence, sentence: string): Fix {
  const words = sentence.replaceAll('`', '');
  const comment = whole === statement ? [] : commentAbove(doc, statement);
  const label = /^[^:\n]*\d[:：]\s*/.exec(textOf(doc, whole))?.[0] ?? '';
  if (comment.some((sentence) => speaksOfStep(sentence, 'TeamDelete')))
    return safe(replace({ start: whole.start + label.length, end: whole.end }, words));
  if (!passageAt(doc, statement.start).marker)
    return safe(replace(statement, commentMarkerIn(doc, fence, statement.start) + words));
  // "7. Cleanup:   TeamDelete()" keeps its label.
  return safe(replace(statement, (/^(?!Team[Dm])[\w ]+: +/.exec(textOf(doc, statement))?.[0] ?? '') + words));
}

/** Whether the call is the work of a longer run of lines: "// Create the team", a line that logs it, and then the call. */
function endsOwnSection(doc: Document, { start }: Range, { tool }: TeamUse): boolean {
  let line = lineIndexAt(doc, start) - 1;
  const top = line - MAX_SECTION_LINES;
  while (line > top && /^[\s>]*\w/.test(lineText(doc, line))) line--;
  const title = COMMENT_LINE.test(lineText(doc, line)) ? sentencesAt(doc, lineRange(doc, line).end) : [];
  return title.some((sentence) => saysOnly(sentence, tool) && speaksOfStep(sentence, tool));
}

function removal(doc: Document, use: TeamUse, statement: Range, whole: Range, context: Context): Fix {
  const below = lineText(doc, lineIndexAt(doc, statement.end) + 1);
  const headsMore = /^[\s>]*\w/.test(below);
  // Above "TeamCreate(…)" and "TaskCreate(…)", the comment "// 1. Setup" heads both.
  const keepsComment = headsMore && stepNumberAt(doc, whole.start) !== undefined && whole !== statement;
  const range = keepsComment ? statement : whole;
  const comment = commentAbove(doc, range);
  const edit = removeStep(doc, range, context.project);
  if (!edit || (comment.length === 0 && whole === statement && endsOwnSection(doc, statement, use))) return MANUAL;
  if (headsMore || comment.length === 0) return safe(edit);
  // The comment would stand above nothing. "// Create the team and its tasks" can head the lines that follow.
  const isShared = comment.some((sentence) => speaksOfStep(sentence, use.tool)) && anySays(comment, "and|'+'|'&'");
  const next = neighbourLine(doc, lineIndexAt(doc, statement.end), 1) ?? -1;
  const hasFollower = next < (fenceAt(doc, range.start)?.lastLine ?? -1);
  const upToNext = { ...edit, end: doc.text.indexOf(lineText(doc, next), edit.end) };
  return isShared && hasFollower ? safe(upToNext) : MANUAL;
}

/** Among other lines, the statement goes, or becomes `sentence`. */
export function statementFix(doc: Document, use: TeamUse, sentence: string, context: Context): Fix {
  const fence = fenceAt(doc, use.start);
  const statement = use.mention && statementOf(doc, use);
  if (!fence || !statement || fence.language === 'json') return MANUAL;
  const whole = withOwnComment(doc, statement, use);
  const lineAbove = lineText(doc, lineIndexAt(doc, whole.start) - 1);
  const lineBelow = lineText(doc, lineIndexAt(doc, whole.end) + 1);
  const choosesName = use.tool === 'TeamCreate' && /^\s*(?:\w+ )?team_?name ?=/i.test(lineAbove);
  const isExplained =
    COMMENT_LINE.test(lineBelow) && !stepNumberAt(doc, whole.end + 2) && /team|lead|→/i.test(lineBelow);
  if (choosesName || isExplained || holdsOthers(doc, statement, fence)) return MANUAL;
  return sentence ? rewording(doc, statement, whole, fence, sentence) : removal(doc, use, statement, whole, context);
}
