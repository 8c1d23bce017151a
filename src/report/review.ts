import { type Revision, unrevised } from '../engine/revision.js';
import type { Finding } from '../model/finding.js';
import { fewOf } from '../support/few.js';
import { type FileView, renderEntries, renderHeader } from './file.js';
import { placeOf } from './problems.js';
import { printable } from './sanitize.js';
import { type Style, wrapped } from './style.js';

export interface Question {
  readonly number: number;
  readonly of: number;
  /** How many places the answer is for, and those of them in other files. */
  readonly places: number;
  readonly elsewhere: readonly Finding[];
  /** From the answers so far to the same with this one accepted. */
  readonly change: Revision;
  readonly changed: readonly Finding[];
  readonly open: readonly Finding[];
}

export function renderPlace(view: FileView, position: string, style: Style): string {
  const entries = renderEntries(view, { style, said: new Set(), context: 2 });
  return `\n${renderHeader(view.original.path, style, position)}\n${entries.join('\n\n')}`;
}

export function renderQuestion(question: Question, style: Style): string[] {
  const { number, of, places, elsewhere, change, changed, open } = question;
  const position = `place ${number} of ${of}${places > 1 ? `, and ${places - 1} like it` : ''}`;
  const view = { ...(changed.length > 0 ? change : unrevised(change.original)), changed, open };
  const others = printable(fewOf(elsewhere.map(placeOf), 8));
  return [renderPlace(view, position, style), others && wrapped(`The same in ${others}.`, '  ', style)];
}

export const renderMenu = (menu: Iterable<readonly [string, string]>, style: Style): string =>
  [...menu].map(([key, does]) => `  ${style.bold(key)}  ${does}`).join('\n');
