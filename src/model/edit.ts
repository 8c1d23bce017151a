import { lineAt } from './lines.js';
import { type Range, trimmed } from './range.js';

/** A range and its new text. */
export interface Splice extends Range {
  readonly text: string;
}

export interface Edit extends Splice {
  /** Set when the range is an item to take out of this list. Its separator depends on what else goes. */
  readonly list?: readonly Range[];
  /** Set when the range is a numbered step to take out: the numbers of all steps of its series. Their new values depend on what else goes. */
  readonly numbers?: readonly Range[];
  /** It changes code inside another file, such as a script in a fence, which must still parse afterwards. */
  readonly isEmbedded?: boolean;
}

export const replace = ({ start, end }: Range, text: string): Edit => ({ start, end, text });

export const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

/** Takes out an item with its separator, or with its whole line where it stands alone. A comment beside it stays. */
export const remove = (item: Range, list: readonly Range[] = [item]): Edit => ({ list, ...replace(item, '') });

/** Takes out the whole lines that `range` touches. */
export const removeLines = (source: { readonly text: string }, { start, end }: Range): Edit =>
  remove(trimmed(source.text, { start: lineAt(source, start).start, end: lineAt(source, end).end }));
