import { type Revision, unrevised } from '../engine/revision.js';
import type { Finding } from '../model/finding.js';
import { renderEntries, renderHeader } from './file.js';
import { counted, type Style } from './style.js';

export const KEYS = {
  y: 'apply this change',
  n: 'leave it as it is, and go on',
  a: 'apply it, and all remaining changes of the same rules',
  s: 'leave the rest of this file',
  e: 'open the place in $EDITOR, then scan again',
  i: 'ignore it from now on, with a comment that gives your reason',
  b: 'take back the last answer',
  q: 'stop, and keep the answers so far',
  '?': 'show this help',
} as const;

export type Key = keyof typeof KEYS;

export const renderHelp = (keys: readonly Key[], style: Style): string =>
  keys.map((key) => `  ${style.bold(key)}  ${KEYS[key]}`).join('\n');

export interface Question {
  readonly number: number;
  readonly of: number;
  /** From the answers so far to the same with this one accepted. */
  readonly change: Revision;
  readonly changed: readonly Finding[];
  readonly open: readonly Finding[];
}

export function renderQuestion({ number, of, change, changed, open }: Question, style: Style): string {
  const layout = { style, said: new Set<string>(), context: 2 };
  const entries = [
    ...(changed.length > 0 ? renderEntries({ ...change, changed, open: [] }, layout) : []),
    ...(open.length > 0 ? renderEntries({ ...unrevised(change.original), changed: [], open }, layout) : []),
  ];
  return `\n${renderHeader(change.original.path, style, `place ${number} of ${of}`)}\n${entries.join('\n\n')}`;
}

export const renderKeys = (keys: readonly Key[], style: Style): string =>
  style.bold(
    `${keys.includes('y') ? 'Apply this change?' : 'No fix is offered here. Go on with n.'} [${keys.join(',')}]`,
  );

export const renderMenu = (unsafe: boolean, hasModelEdits: boolean): string =>
  `[a]pply the ${unsafe ? '' : 'safe '}fixes${hasModelEdits ? " and the model's edits,\n" : ', '}[r]eview one by one, see the [d]iff, [q]uit?`;

export const renderWriteQuestion = (fixed: number, ignored: number, files: number): string =>
  `Fix ${counted(fixed, 'finding')}${ignored > 0 ? ` and ignore ${ignored}` : ''}, in ${counted(files, 'file')}?`;
