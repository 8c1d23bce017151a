type Paint = (text: string) => string;

export interface Style extends Readonly<Record<'red' | 'green' | 'yellow' | 'cyan' | 'bold' | 'dim', Paint>> {
  /** The columns to wrap messages at; infinite outside a terminal. */
  readonly width: number;
}

export function styleFor(stream: { isTTY?: boolean; columns?: number }): Style {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const coloured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(stream.isTTY) && TERM !== 'dumb');
  const paint = (on: number, off: number): Paint =>
    coloured ? (text) => `\x1b[${on}m${text}\x1b[${off}m` : (text) => text;
  const width = stream.isTTY && stream.columns ? stream.columns : Number.POSITIVE_INFINITY;
  return {
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
    bold: paint(1, 22),
    dim: paint(2, 22),
    width,
  };
}

/** Breaks a message between words, to fit the terminal. */
export function wrapped(text: string, indent: string, { width }: Style): string {
  if (indent.length + text.length < width) return indent + text;
  const lines = text.match(new RegExp(`\\S.{0,${Math.max(20, width - indent.length - 2)}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map((line) => indent + line).join('\n');
}

export const counted = (count: number, singular: string, plural = `${singular}s`): string =>
  `${count} ${count === 1 ? singular : plural}`;
