// The old name still works, so a rename in text must be certain and whole.
import { basename } from 'node:path';
import { TEAM_PARAMETER } from '../../../src/catalogue/calls.js';
import { FORMER_AGENT_PARAMETERS } from '../../../src/catalogue/tools.js';
import { withGrade } from '../../../src/model/finding.js';
import { lowestOf } from '../../../src/model/fix.js';
import { lineAround, textAfter, textBefore } from '../../../src/model/lines.js';
import { exampleLabelAt } from '../../../src/prose/examples.js';
import { wordsOf } from '../../../src/prose/language.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import { passageAt } from '../../../src/prose/passage.js';
import { groupedBy } from '../../../src/support/grouped.js';
import { inFrontmatter } from '../../../src/syntax/frontmatter.js';
import { blockAt } from '../../../src/syntax/outline.js';
import { isListedAt } from '../../../src/syntax/tool-lists.js';
import { type Document, type Draft, matchesOf, type Range, textOf } from '../../common/kit.js';

/** With the new name, "pass `max_turns` to the Task tool" would turn from old into untrue. */
const DEAD_PARAMETER = new RegExp(
  `\`(?:${FORMER_AGENT_PARAMETERS.filter((name) => name !== TEAM_PARAMETER).join('|')})\``,
);
const DATE = /\b20\d\d-\d\d-\d\d/;
const PRODUCT = new RegExp(`\\b(?:${wordsOf('PRODUCT').join('|')})\\b`, 'i');

/** Not beside another product's name, not in a dated record, not in what describes hook scripts, and not in "Agent via Task tool". */
export function isCertain(doc: Document, { start, end }: Range): boolean {
  if (/(?:^|\/)hooks\//.test(doc.path)) return false;
  const passage = passageAt(doc, start);
  const [leadIn] = passage.marker ? leadInsOf(doc, passage) : [];
  const isDated = DATE.test(textBefore(doc, start)) || (leadIn !== undefined && DATE.test(textOf(doc, leadIn)));
  const isForeign = PRODUCT.test(`${basename(doc.path)} ${lineAround(doc, start)}`);
  const stutters = /\bAgent (?:\w+ )?$/.test(textBefore(doc, start)) || /^ agent/i.test(textAfter(doc, end));
  const teachesDeadParameter = DEAD_PARAMETER.test(lineAround(doc, start));
  return !teachesDeadParameter && !isDated && !isForeign && !stutters;
}

/** E.g. "Task tool", "Task()", "`Task`", or a cell with nothing else in a row about agents. */
const OLD_NAME =
  /Task(?<![\w./-]Task)(?:\** ?(?:[Tt]ool\b|ツール|도구|工具)|\((?!s\))|(?<=`Task)`|(?<="tool": ?"Task)"|(?<=\| Task)(?= +\|.{0,200}(?:agent|[Ss]pawn)))/g;
const IN_MID_SENTENCE = /Task(?<=[a-z\d] Task)(?= (?!list)[a-z]|[)）])/g;

function sectionAt(doc: Document, offset: number): number {
  const block = blockAt(doc, offset);
  if (inFrontmatter(doc, offset)) return -2;
  return (block?.type === 'heading' ? block : block?.heading)?.index ?? -1;
}

/** Where the right example has the old name too, the name is not what the wrong one teaches. */
const hasRightTwin = (doc: Document, section: readonly Draft[]): boolean =>
  section.some(({ start }) => exampleLabelAt(doc, start) !== 'wrong');

/** A section that would be left with both names keeps the old one. */
export function inWholeSections(doc: Document, drafts: readonly Draft[]): Draft[] {
  if (drafts.length === 0) return [];
  const renamed = new Set(drafts.map(({ start }) => start));
  const onSameLines = drafts.flatMap(({ start }) =>
    matchesOf(IN_MID_SENTENCE, lineAround(doc, start)).map(
      ({ index }) => start - textBefore(doc, start).length + index,
    ),
  );
  const kept = [...matchesOf(OLD_NAME, doc.text).map(({ index }) => index), ...onSameLines].filter(
    (offset) => !renamed.has(offset) && !isListedAt(doc, offset),
  );
  const mixed = new Set(kept.map((offset) => sectionAt(doc, offset)));
  return groupedBy(drafts, ({ start }) => sectionAt(doc, start)).flatMap((section) => {
    const grade = mixed.has(sectionAt(doc, section[0].start)) ? 'manual' : lowestOf(section.map(({ fix }) => fix));
    const isBesideLesson = hasRightTwin(doc, section);
    return section.map((draft) => ({ isBesideLesson, ...withGrade(draft, grade) }));
  });
}
