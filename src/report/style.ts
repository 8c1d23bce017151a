import { widthOf } from '../support/width.js';

export type Paint = (text: string) => string;

export interface Style
  extends Readonly<Record<'red' | 'green' | 'yellow' | 'cyan' | 'bold' | 'dim' | 'inverse', Paint>> {
  readonly isColoured: boolean;
  /** The columns to wrap at; infinite outside a terminal. */
  readonly width: number;
}

export function styleFor(stream: { isTTY?: boolean; columns?: number }, env = process.env): Style {
  const { NO_COLOR, FORCE_COLOR, TERM } = env;
  const isColoured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(stream.isTTY) && TERM !== 'dumb');
  const paint = (on: number, off: number): Paint =>
    isColoured ? (text) => `\x1b[${on}m${text}\x1b[${off}m` : (text) => text;
  return {
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
    bold: paint(1, 22),
    dim: paint(2, 22),
    inverse: paint(7, 27),
    isColoured,
    width: stream.isTTY && stream.columns ? Math.max(40, stream.columns) : Number.POSITIVE_INFINITY,
  };
}

/** For a text that no terminal shows. */
export const PLAIN: Style = styleFor({}, {});

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

/** Where to break text into pieces of at most `width` columns: after a space, where there is one. */
export function breaksIn(text: string, width: number): number[] {
  const breaks: number[] = [];
  if (2 * text.length <= width) return breaks;
  let used = 0;
  let offset = 0;
  let afterSpace = 0;
  for (const char of text) {
    if (char !== ' ' && used + widthOf(char) > width) {
      const at = afterSpace > (breaks.at(-1) ?? 0) && offset - afterSpace < width / 2 ? afterSpace : offset;
      breaks.push(at);
      used = widthOf(text.slice(at, offset));
    }
    used += widthOf(char);
    offset += char.length;
    if (char === ' ') afterSpace = offset;
  }
  return breaks;
}

/** Breaks a message between words, to fit the terminal. */
export function wrapped(text: string, indent: string, { width }: Style): string {
  const starts = [0, ...breaksIn(text, width - indent.length - 1)];
  return starts.map((start, index) => indent + text.slice(start, starts[index + 1]).trimEnd()).join('\n');
}

/** A list below its title, cut after `most` items. Empty if there are none. */
export function titled(title: string, items: readonly string[], style: Style, most = items.length): string {
  if (items.length === 0) return '';
  const more = items.length > most ? [style.dim(`  and ${items.length - most} more`)] : [];
  return [style.bold(title), ...items.slice(0, most).map((item) => wrapped(item, '  ', style)), ...more].join('\n');
}

/** The first items of a list, as many as fit into `bytes`, and a count of the others. */
export function fitting(items: readonly string[], bytes: number, most = items.length): string[] {
  let used = 0;
  const kept = items.slice(0, most).filter((item) => {
    used += Buffer.byteLength(item) + 1;
    return used <= bytes;
  });
  return kept.length < items.length ? [...kept, `- and ${items.length - kept.length} more`] : kept;
}

export { counted } from '../support/counted.js';
