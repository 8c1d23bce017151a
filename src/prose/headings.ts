import type { Document } from '../model/document.js';
import { type Edit, replace } from '../model/edit.js';
import { type Fix, MANUAL } from '../model/fix.js';
import { matchesOf, type Range, tailOf, textOf } from '../model/range.js';
import { applySplices, toSplices } from '../model/splices.js';
import { groupedBy } from '../support/grouped.js';
import { oncePer } from '../support/once.js';
import type { Trigger } from '../support/triggers.js';
import { anchorOf, blockAt, outlineOf } from '../syntax/outline.js';

/** The trigger of a link to one of the headings that a fix may rename. */
export const HEADING_LINK: Trigger = ['.md#', /^[^)\s]*(?:team|task|200)/];

const ownLinks = oncePer((doc: Document): Map<string, Range[]> => {
  const links = matchesOf(/\]\(#([^)\s]+)/g, doc.text).map((match) => tailOf(match, match[1] as string));
  return new Map(groupedBy(links, (link) => textOf(doc, link)).map((same) => [textOf(doc, same[0]), same]));
});

/** Of equal headings, a link leads to the first. */
const headingsByAnchor = oncePer(
  (doc: Document) =>
    new Map(
      outlineOf(doc)
        .filter(({ type }) => type === 'heading')
        .map((heading) => [anchorOf(textOf(doc, heading)), heading] as const)
        .reverse(),
    ),
);

const linksBetween = oncePer(
  (documents: readonly Document[]): Set<string> =>
    new Set(
      documents
        .filter((doc) => doc.text.includes('.md#'))
        .flatMap((doc) => matchesOf(/(?<=[(/])[\w.-]+\.md#[^)\s]+/g, doc.text).map((match) => match[0])),
    ),
);

/** Makes a fix inside a heading carry the links to it. With a link from another file, the heading is left to its author. More than a new name for one thing needs review. */
export function withLinks(
  doc: Document,
  offset: number,
  fix: Fix,
  documents: readonly Document[],
  isRename = false,
): Fix {
  const heading = blockAt(doc, offset);
  if (heading?.type !== 'heading' || offset >= heading.end || fix.grade === 'manual') return fix;
  const anchor = anchorOf(textOf(doc, heading));
  if (linksBetween(documents).has(`${doc.path.slice(doc.path.lastIndexOf('/') + 1)}#${anchor}`)) return MANUAL;
  const renamed = anchorOf(applySplices(doc.text, toSplices(doc, fix.edits), heading));
  const linked = ownLinks(doc).get(anchor);
  const links = (linked && headingsByAnchor(doc).get(anchor) === heading ? linked : []).map(
    (link): Edit => replace(link, renamed),
  );
  return { grade: isRename ? fix.grade : 'review', edits: [...fix.edits, ...links] };
}
