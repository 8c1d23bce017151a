// What the rest of a file would lack without its TeamCreate step.
import { sentencesOfBlock } from '../../../src/prose/sentence.js';
import { blockAfter, blockAt } from '../../../src/syntax/outline.js';
import { type Document, matchesOf, oncePer, type Range, textOf } from '../../common/kit.js';
import { speaksOfStep } from './words.js';

/** E.g. `{team_name}` or `<team-name>`. */
const PLACEHOLDER = /[{<$]team[_-]?name\b/gi;

/** One that is the value of `team_name` goes with that argument, and one in a path is `team-path`'s. */
const usesName = oncePer(({ text }: Document): boolean =>
  matchesOf(PLACEHOLDER, text).some(
    ({ index }) => !/(?:team_name\W+|\/)$/.test(text.slice(Math.max(0, index - 20), index)),
  ),
);

const definesName = (doc: Document, step: Range): boolean =>
  usesName(doc) && textOf(doc, step).includes('team_name') && textOf(doc, step).search(PLACEHOLDER) < 0;

/** Below "Create the team", something must be left that forms one. */
function emptiesTitle(doc: Document, { start, end }: Range): boolean {
  const block = blockAt(doc, start);
  const heading = block?.type === 'heading' ? undefined : block?.heading;
  if (!heading || !sentencesOfBlock(doc, heading).some((title) => speaksOfStep(title, 'TeamCreate'))) return false;
  let next = block && blockAfter(doc, block);
  while (next && (next.type !== 'heading' || next.marker.length > heading.marker.length)) next = blockAfter(doc, next);
  return !/\b(?:Agent|Task)\b|[Ss]pawn|起動|스폰|生成/.test(doc.text.slice(end, next?.start));
}

export const isStillNeeded = (doc: Document, step: Range): boolean => definesName(doc, step) || emptiesTitle(doc, step);
