import type { Document } from '../model/document.js';
import { matchesOf, type Range, rangeAt, rangeOf } from '../model/range.js';
import { oncePer } from '../support/once.js';

export interface Fence extends Range {
  readonly language: string;
}

export const FENCE_LINE = /^[ \t>]*(?:[-*+] |\d+\. )?(?:```|~~~)/;
const FENCE_LINES = /^[ \t>]*(?:[-*+] |\d+\. )?(`{3,}|~{3,})[ \t]*([\w+-]*)[^`\n]*$/gm;

/**
 * Outermost fences. Authors nest fences of one length, which a Markdown parser turns inside out;
 * here a fence line with a language always opens.
 */
const fencesOf = oncePer((doc: Document): Fence[] => {
  const fences: { start: number; end: number; language: string }[] = [];
  const open: string[] = [];
  for (const match of matchesOf(FENCE_LINES, doc.text)) {
    const [, marker = '', language = ''] = match;
    const innermost = open.at(-1);
    if (!innermost) fences.push({ start: match.index, end: doc.text.length, language: language.toLowerCase() });
    if (!innermost || (language && marker === innermost)) open.push(marker);
    else if (!language && marker.startsWith(innermost)) open.pop();
    const outermost = fences.at(-1);
    if (outermost && open.length === 0) outermost.end = rangeOf(match).end;
  }
  return fences;
});

export const fenceAt = (doc: Document, offset: number): Fence | undefined => rangeAt(fencesOf(doc), offset);

/** A fence of code or pseudo-code, as opposed to a quoted Markdown template. */
export function codeFenceAt(doc: Document, offset: number): Fence | undefined {
  const fence = fenceAt(doc, offset);
  return fence && !/^(?:md|mdx|markdown)$/.test(fence.language) ? fence : undefined;
}

/** How a comment starts in this block: by its language, else as its other comments do. */
export function commentMarkerAt(doc: Document, fence: Fence, offset: number): string {
  if (/^(?:[jt]sx?|javascript|typescript|json[c5]?|go|rust|java)$/.test(fence.language)) return '//';
  const nearby = doc.text.slice(Math.max(fence.start, offset - 1000), Math.min(fence.end, offset + 1000));
  return /^[ \t]*\/\/ |\w\(\{/m.test(nearby) && !/^(?:py|python|sh|bash|ya?ml)$/.test(fence.language) ? '//' : '#';
}
