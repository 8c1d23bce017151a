import { type Revision, unrevised } from '../engine/revision.js';
import type { Finding } from '../model/finding.js';
import { type Run, totalsOf } from '../plan/run.js';
import { fewOf } from '../support/few.js';
import { type FileView, renderEntries, renderHeader } from './file.js';
import { placeOf } from './problems.js';
import { printable } from './sanitize.js';
import { counted, type Style, wrapped } from './style.js';

const KEYS = {
  y: 'apply this change',
  n: 'leave it as it is, and go on',
  a: 'apply it, and all remaining changes of the same rules',
  o: 'ask about these places one by one',
  s: 'leave the rest of this file',
  e: 'open the place in $EDITOR, then scan again',
  i: 'ignore it from now on, with a comment that gives your reason',
  b: 'take back the last answer',
  q: 'stop, and keep the answers so far',
  '?': 'show this help',
} as const;

export type Key = keyof typeof KEYS;

export const renderHelp = (keys: readonly Key[], style: Style): string =>
  renderMenu(
    keys.map((key) => [key, KEYS[key]]),
    style,
  );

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

export const renderKeys = (keys: readonly Key[], style: Style): string =>
  style.bold(
    `${keys.includes('y') ? 'Apply this change?' : 'No fix is offered here. Go on with n.'} [${keys.join(',')}]`,
  );

export type MenuKey = 'a' | 't' | 'r' | 'f' | 'd' | 'q';

export function menuFor(run: Run, offersFinish: boolean): Map<MenuKey, string> {
  const menu = new Map<MenuKey, string>([
    ['a', `apply the ${run.unsafe ? '' : 'safe '}fixes`],
    ['t', 'take the safe fixes, and review the rest'],
    ['r', 'review every place'],
    ['f', 'finish: your Claude Code mends the rest; asks first'],
    ['d', 'see the diff'],
    ['q', 'quit'],
  ]);
  const { fixed, left } = totalsOf(run);
  if (fixed === 0) menu.delete('a');
  if (fixed === 0 || left === 0) menu.delete('t');
  if (!offersFinish) menu.delete('f');
  return menu;
}

export const renderMenu = (menu: Iterable<readonly [string, string]>, style: Style): string =>
  [...menu].map(([key, does]) => `  ${style.bold(key)}  ${does}`).join('\n');

export const renderWriteQuestion = (fixed: number, ignored: number, files: number): string =>
  `Fix ${counted(fixed, 'finding')}${ignored > 0 ? ` and ignore ${ignored}` : ''}, in ${counted(files, 'file')}?`;
