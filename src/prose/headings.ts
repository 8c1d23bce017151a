import type { Document } from '../model/document.js';
import { applySplices, type Edit, replace, toSplices } from '../model/edit.js';
import { type Fix, MANUAL, review } from '../model/fix.js';
import { lineAt } from '../model/lines.js';
import { matchesOf, type Range, tailOf, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import type { Trigger } from '../syntax/triggers.js';
import type { Sentence } from './sentence.js';

/** The trigger of a link to one of the headings that a fix may rename. */
export const HEADING_LINK: Trigger = ['.md#', /^[^)\s]*(?:team|task|200)/];

/** A heading's anchor, as GitHub makes it. */
const anchorOf = (heading: string): string =>
  heading
    .replace(/^[ \t>]*#+[ \t]+/, '')
    .trim()
    .toLowerCase()
    .replace(/[!-,./:-@[-^`{-~\u2010-\u2bff\u3001-\u3004\u3008-\u3020\uff01-\uff0f\uff1a-\uff20]/g, '')
    .replaceAll(' ', '-');

const ownLinks = oncePer((doc: Document): Map<string, Range[]> => {
  const links = new Map<string, Range[]>();
  for (const match of matchesOf(/\]\(#([^)\s]+)/g, doc.text)) {
    const anchor = match[1] as string;
    links.set(anchor, [...(links.get(anchor) ?? []), tailOf(match, anchor)]);
  }
  return links;
});

const linksBetween = oncePer(
  (documents: readonly Document[]): Set<string> =>
    new Set(documents.flatMap((doc) => matchesOf(/(?<=[(/])[\w.-]+\.md#[^)\s]+/g, doc.text).map((match) => match[0]))),
);

/** Makes a fix inside a heading carry the links to it. With a link from another file, the heading is left to its author. */
export function withLinks(sentence: Sentence, fix: Fix, documents: readonly Document[]): Fix {
  if (sentence.place !== 'heading' || fix.grade === 'manual') return fix;
  const { doc } = sentence;
  const line = lineAt(doc, sentence.start);
  const anchor = anchorOf(textOf(doc, line));
  if (linksBetween(documents).has(`${doc.path.slice(doc.path.lastIndexOf('/') + 1)}#${anchor}`)) return MANUAL;
  const links = ownLinks(doc).get(anchor) ?? [];
  // Two fixes in one heading would each give it a different anchor.
  if (links.length > 0 && matchesOf(/Team(?:Create|Delete)|team_name|\bTask\b/g, textOf(doc, line)).length > 1)
    return MANUAL;
  const renamed = anchorOf(applySplices(doc.text, toSplices(doc, fix.edits), line));
  return review(...fix.edits, ...links.map((link): Edit => replace(link, renamed)));
}
