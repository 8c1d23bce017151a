import type { Document } from '../model/document.js';
import { type Edit, replace } from '../model/edit.js';
import { lineStart } from '../model/lines.js';
import { textOf } from '../model/range.js';
import type { AnswerEdit } from './answer.js';
import { shownLinesOf } from './job.js';

/** One edit of an answer, without the lines at its ends that it only repeats. */
export interface Change {
  readonly from: number;
  readonly to: number;
  readonly why: string;
  readonly before: string;
  readonly after: string;
  readonly edits: readonly [Edit];
}

/** Nothing if the edit changes nothing. Its lines must exist. */
export function changeOf(doc: Document, edit: AnswerEdit): Change | undefined {
  const shown = shownLinesOf(doc);
  const lines = edit.text === '' ? [] : edit.text.split(/\r?\n/);
  let { from, to } = edit;
  // A last line end is a blank line only where the old lines end in one.
  if (lines.length > 1 && lines.at(-1) === '' && shown[to - 1] !== '') lines.pop();
  while (from < to && lines[0] === shown[from - 1]) {
    lines.shift();
    from++;
  }
  while (from < to && lines.at(-1) === shown[to - 1]) {
    lines.pop();
    to--;
  }
  if (from === to && lines.length === 1 && lines[0] === shown[from - 1]) return undefined;
  const range = { start: lineStart(doc, from - 1), end: lineStart(doc, to) };
  const before = textOf(doc, range);
  const after = lines.join('\n') + (lines.length > 0 && before.endsWith('\n') ? '\n' : '');
  return { from, to, why: edit.why, before, after, edits: [replace(range, after)] };
}
