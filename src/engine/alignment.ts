import type { Document } from '../model/document.js';
import type { Splice } from '../model/edit.js';
import { lineAt, lineIndexAt, lineText, textAfter } from '../model/lines.js';
import { textOf } from '../model/range.js';
import { widthOf } from '../support/width.js';
import { blockAt, fenceAt, headerOf } from '../syntax/outline.js';

const BEFORE_REMARK = / {2,}(?=[│|](?:\s*$| {2}))| {3,}(?=[#/←→<-])/;
const BEFORE_ANY_COLUMN = new RegExp(`${BEFORE_REMARK.source}|(?<=\\S) {6,}(?=[A-Za-z])`);

/** The spaces after `offset` that line something up: a cell's end in a padded table, or a remark or a second column in a fence. */
function paddingAfter(doc: Document, { end: offset, text }: Splice): { start: number; end: number } | undefined {
  const rest = textAfter(doc, offset);
  if (!/ {2}| \|/.test(rest)) return undefined;
  const line = textOf(doc, lineAt(doc, offset));
  const row = /^\s*\|/.test(line) && !fenceAt(doc, offset) ? blockAt(doc, offset) : undefined;
  const divider = row && lineText(doc, lineIndexAt(doc, headerOf(row).start) + 1);
  const isPadded = divider !== undefined && widthOf(divider) === widthOf(line);
  // Every row of a column may lose an argument, so only a new name is made up for before plain text.
  const inFence = text ? BEFORE_ANY_COLUMN : BEFORE_REMARK;
  const gap = isPadded ? /(?<!\\) +(?=\|)/.exec(rest) : fenceAt(doc, offset) && inFence.exec(rest);
  return gap ? { start: offset + gap.index, end: offset + gap.index + gap[0].length } : undefined;
}

/** Adds the splices that keep columns in their place where a line grows or shrinks. */
export function withColumnsKept(doc: Document, splices: readonly Splice[]): readonly Splice[] {
  if (doc.kind !== 'markdown') return splices;
  let growth = 0;
  return splices.flatMap((splice, index) => {
    const old = textOf(doc, splice);
    const padding = /[\n|]/.test(old + splice.text) ? undefined : paddingAfter(doc, splice);
    growth = padding ? growth + widthOf(splice.text) - widthOf(old) : 0;
    if (!padding || (splices[index + 1]?.start ?? Number.POSITIVE_INFINITY) < padding.end) return [splice];
    const spaces = Math.max(1, padding.end - padding.start - growth);
    growth = 0;
    return spaces === padding.end - padding.start ? [splice] : [splice, { ...padding, text: ' '.repeat(spaces) }];
  });
}
