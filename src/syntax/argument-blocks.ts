import type { Document } from '../model/document.js';
import { indentOf, lineCount, lineIndexAt, lineRange, lineText } from '../model/lines.js';
import { type Range, trimmed } from '../model/range.js';
import { type Argument, scanBare, scanValue } from './arguments.js';
import { FENCE_LINE } from './outline.js';

export interface ArgumentBlock extends Range {
  readonly args: Argument[];
  readonly firstLine: number;
  readonly lastLine: number;
  readonly bulleted: boolean;
}

const KEY_LINE = /^([ \t>]*(?:[-*+][ \t]+)?)(\*\*`|\*\*|`|"|)([a-z_]+)(?:`\*\*|\*\*|`|"|)[ \t]?[:：=](?:\*\*)?[ \t]*/;
const MAX_LINES_ABOVE = 200;

/** The last line of the value that starts on line `index`: it runs on over deeper lines, and inside an open quote. */
function lastLineOfValue(doc: Document, index: number, valueStart: number): number {
  const depth = indentOf(lineText(doc, index)).length;
  let last = index;
  if (doc.text[valueStart] === '"') {
    const { end, ok } = scanValue(doc.text, valueStart, Math.min(doc.text.length, valueStart + 8000), true);
    if (ok) last = lineIndexAt(doc, end);
  }
  for (let next = last + 1; next < lineCount(doc); next++) {
    const line = lineText(doc, next);
    if (!line.trim()) continue;
    if (indentOf(line).length <= depth) break;
    last = next;
  }
  return last;
}

/** The first of the `key: value` lines that are siblings of line `index`. */
function firstSibling(doc: Document, index: number, lead: string, floor: number): number {
  let first = index;
  let crossedBlank = false;
  for (let above = index - 1; above > Math.max(floor, index - MAX_LINES_ABOVE); above--) {
    const line = lineText(doc, above);
    if (!line.trim()) crossedBlank = true;
    else if (indentOf(line).length > indentOf(lead).length) crossedBlank = false;
    else if (KEY_LINE.exec(line)?.[1] === lead && !crossedBlank) first = above;
    else break;
  }
  return first;
}

/** `name: "a", model: "b"` is two arguments, if nothing else follows them. */
function argumentsOnLine(doc: Document, whole: Argument): Argument[] {
  const { args, end, closed } = scanBare(doc.text.slice(0, whole.end), whole.start);
  const hasCommas = args.length > 1 && args.slice(0, -1).every((arg) => doc.text[arg.end] === ',');
  return closed && end === whole.end && hasCommas ? args : [whole];
}

/** The indented block or bullet list of `key: value` lines around line `index`, which lies below line `floor`. */
export function argumentBlockAt(doc: Document, index: number, floor: number): ArgumentBlock | undefined {
  const lead = KEY_LINE.exec(lineText(doc, index))?.[1];
  if (lead === undefined) return undefined;
  const firstLine = firstSibling(doc, index, lead, floor);
  const args: Argument[] = [];
  let lastLine = firstLine - 1;
  for (;;) {
    const text = lineText(doc, lastLine + 1);
    const match = KEY_LINE.exec(text);
    if (match?.[1] !== lead || FENCE_LINE.test(text)) break;
    const [head, , markup = '', key = ''] = match;
    const line = lineRange(doc, lastLine + 1);
    const start = line.start + lead.length;
    const valueStart = line.start + head.length;
    lastLine = lastLineOfValue(doc, lastLine + 1, valueStart);
    const { end } = lineRange(doc, lastLine);
    const comment = end === line.end ? /[ \t](?:#|\/\/) [^"]*$|,[ \t]*$/.exec(doc.text.slice(valueStart, end)) : null;
    const value = trimmed(doc.text, { start: valueStart, end: comment ? valueStart + comment.index : end });
    const keyStart = start + markup.length;
    const whole = { start, end: value.end, key, keyRange: { start: keyStart, end: keyStart + key.length }, value };
    args.push(...argumentsOnLine(doc, whole));
  }
  const { start } = args[0] as Argument;
  return { start, end: (args.at(-1) as Argument).end, args, firstLine, lastLine, bulleted: /[-*+]/.test(lead) };
}
