import { type Edit, remove, removeLine, replace } from '../model/edit.js';
import { type Fix, review, safeIf } from '../model/fix.js';
import { lineIndexAt, lineText } from '../model/lines.js';
import { type Range, textOf, trimmed } from '../model/range.js';
import { TOOL_LIST } from './lists.js';
import { cellsAt, isHeaderRow, LABEL } from './sentence.js';
import { stepOf, type TeamMention } from './team-mentions.js';

import { addsNothing } from './team-steps.js';

/** A bare name among other bare tool names, one to a line. */
export function dropListedName({ sentence }: TeamMention): Fix | undefined {
  const { doc, lead, block, subject } = sentence;
  const nameOn = (index: number): string =>
    /^[ \t>]*[-*+] [`*]*([A-Z]\w+)[`*]*\s*$/.exec(lineText(doc, index))?.[1] ?? '';
  const index = lineIndexAt(doc, subject.start);
  const isKept = (name: string): boolean => TOOL_LIST.belongs(name) && !TOOL_LIST.goes(name);
  const hasKeptNeighbour = [-1, 1].some(
    (step) =>
      isKept(nameOn(index + step)) || (TOOL_LIST.goes(nameOn(index + step)) && isKept(nameOn(index + 2 * step))),
  );
  return nameOn(index) && hasKeptNeighbour ? safeIf(!lead.includes('['), remove(trimmed(doc.text, block))) : undefined;
}

/** "### Step 3: TeamCreate". A heading that is only the tool's name heads a reference section, which needs its author. */
export function rewriteHeading(mention: TeamMention): Fix | undefined {
  const { sentence, tool } = mention;
  const { pack, before, after, subject } = sentence;
  if (!pack || sentence.place !== 'heading') return undefined;
  if (/^(?:Option|Method|Approach|Mode|方式|方法|选项|選項|옵션)\s?\w+\s?[:：]\s*$/.test(before) && tool === 'create')
    return review(replace(subject, pack.phrases.team));
  const label = LABEL.exec(before)?.[0] ?? '';
  const isStep = label !== '' || /\d/.test(sentence.lead) || /[^\s`*]/.test(`${before}${after}`.replace(/tool/i, ''));
  if (!isStep || !addsNothing(pack, tool, `${before.slice(label.length)} ${after}`)) return undefined;
  return review(
    replace({ start: sentence.start + label.length, end: sentence.end }, pack.phrases.heading[stepOf(mention)]),
  );
}

const WHEN_DONE = / (?:when|after) (?:all |the )*(?:work is |tasks are )?(?:done|complete|finished)$/;

/** A table row about the tool. */
export function rewriteRow({ sentence, tool }: TeamMention): Fix | undefined {
  const { doc, pack } = sentence;
  const cells =
    sentence.place === 'cell' &&
    pack &&
    addsNothing(pack, tool, `${sentence.before} ${sentence.after}`) &&
    cellsAt(doc, sentence.start);
  if (!cells || isHeaderRow(doc, sentence.start)) return undefined;
  const [first, second] = cells as [Range, Range | undefined];
  const others = cells.filter((cell) => cell.start !== sentence.block.start).map((cell) => textOf(doc, cell));
  const describesTool = (text: string): boolean => /[^\s`*-]/.test(text) && addsNothing(pack, tool, text);
  if (second && cells.length === 2 && first.start === sentence.block.start) {
    const [name, purpose] = pack.phrases.row[tool];
    const opening = textOf(doc, second).split(/ when | after |[(（;,、]/)[0] ?? '';
    const index = lineIndexAt(doc, first.start);
    const repeatsRow =
      tool === 'delete' && [-1, 1].some((step) => lineText(doc, index + step).includes('shutdown_request'));
    const edits: Edit[] = repeatsRow
      ? [removeLine(doc, first.start)]
      : [replace(first, name), replace(second, purpose)];
    return describesTool(opening)
      ? safeIf(describesTool(textOf(doc, second).replace(WHEN_DONE, '')), ...edits)
      : undefined;
  }
  if (!describesTool(others[0] ?? '')) return undefined;
  if (tool === 'delete' && first.start !== sentence.block.start)
    return review(replace(sentence.block, pack.phrases.link.shutdown));
  return review(removeLine(doc, sentence.start));
}
