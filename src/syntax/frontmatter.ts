import type { Document } from '../model/document.js';
import { matchAt, type Range, tailOf, textOf, trimmed } from '../model/range.js';
import { oncePer } from '../support/once.js';

export interface Field extends Range {
  readonly key: string;
  /** From after the colon to the end of the field's last line, trimmed. */
  readonly value: Range;
}

export interface Frontmatter extends Range {
  readonly fields: readonly Field[];
}

const NEXT_LINE = /\n([^\r\n]*)/g;

/** Top-level keys are found by line: many real blocks are not valid YAML, and Claude Code loads them anyway. */
export const frontmatterOf = oncePer((doc: Document): Frontmatter | undefined => {
  if (doc.kind !== 'markdown' || !/^---[ \t]*\r?\n/.test(doc.text)) return undefined;
  const found: { key: string; start: number; valueStart: number; end: number }[] = [];
  for (let match = matchAt(NEXT_LINE, doc.text, 0); match; match = NEXT_LINE.exec(doc.text)) {
    const text = match[1] as string;
    const line = tailOf(match, text);
    if (text.trimEnd() === '---') {
      const fields = found.map(({ key, start, valueStart, end }) => ({
        key,
        start,
        end,
        value: trimmed(doc.text, { start: valueStart, end }),
      }));
      return { start: 0, end: line.end, fields };
    }
    const key = /^["']?([A-Za-z_][\w.-]*)["']?[ \t]*:/.exec(text);
    const open = found.at(-1);
    if (key) found.push({ key: key[1] as string, ...line, valueStart: line.start + key[0].length });
    else if (open && !/^\s*(?:#|$)/.test(text)) open.end = line.end;
  }
  return undefined;
});

/** The last one wins, as in Claude Code. */
export const fieldOf = (doc: Document, key: string): Field | undefined =>
  frontmatterOf(doc)?.fields.findLast((field) => field.key === key);

/** A field's value without its quotes and trailing comment. */
export function scalarOf(doc: Document, key: string): (Range & { text: string }) | undefined {
  const field = fieldOf(doc, key);
  if (!field) return undefined;
  const raw = textOf(doc, field.value)
    .replace(/(?:^|\s)#.*/, '')
    .trimEnd();
  const quoted = /^(["']).*\1$/s.test(raw);
  const text = quoted ? raw.slice(1, -1) : raw;
  const start = field.value.start + Number(quoted);
  return { start, end: start + text.length, text };
}

export const inFrontmatter = (doc: Document, offset: number): boolean => offset < (frontmatterOf(doc)?.end ?? 0);
