import { basename } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import type { Document } from '../model/document.js';
import { replace } from '../model/edit.js';
import { type Fix, MANUAL } from '../model/fix.js';
import { matchesOf, textOf } from '../model/range.js';
import { applySplices, toSplices } from '../model/splices.js';
import { groupsByKey } from '../support/grouped.js';
import { oncePer } from '../support/once.js';
import type { Trigger } from '../support/triggers.js';
import { anchorLinksIn, anchorOf, type Block, blockAt, outlineOf } from '../syntax/outline.js';

/** The trigger of a link to another file's heading, which a fix may rename, remove or renumber. */
export const HEADING_LINK: Trigger = ['.md#', /^[^)\s]*(?:team|task|\d)/];

const ownLinks = oncePer((doc: Document) => groupsByKey(anchorLinksIn(doc), ({ anchor }) => anchor));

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
        .flatMap((doc) => matchesOf(/(?<=[(/ `])[\w.-]+\.md#[^)\s`]+/g, doc.text))
        .map(([link]) => unescapeUrl(link)),
    ),
);

const isLinkedFromElsewhere = (doc: Document, anchor: string, documents: readonly Document[]): boolean =>
  linksBetween(documents).has(`${basename(doc.path)}#${anchor}`);

export function isLinkTarget(doc: Document, heading: Block, documents: readonly Document[]): boolean {
  const anchor = anchorOf(textOf(doc, heading));
  return ownLinks(doc).has(anchor) || isLinkedFromElsewhere(doc, anchor, documents);
}

/** Makes a fix inside a heading carry the links to it. With a link from another file, the heading is left to its author. */
export function withLinks(doc: Document, offset: number, fix: Fix, documents: readonly Document[]): Fix {
  const heading = blockAt(doc, offset);
  if (heading?.type !== 'heading' || offset >= heading.end || fix.grade === 'manual') return fix;
  const anchor = anchorOf(textOf(doc, heading));
  if (isLinkedFromElsewhere(doc, anchor, documents)) return MANUAL;
  const links = headingsByAnchor(doc).get(anchor) === heading ? (ownLinks(doc).get(anchor) ?? []) : [];
  const renamed = anchorOf(applySplices(doc.text, toSplices(doc, fix.edits), heading));
  return { ...fix, edits: [...fix.edits, ...links.map((link) => replace(link, renamed))] };
}
