import type { Range } from '../model/range.js';
import { widthOf } from '../support/width.js';
import { printable } from './sanitize.js';
import { breaksIn, type Paint, type Style } from './style.js';

/** One line of a file as it is shown. Its text is already screened. */
export interface Row {
  /** `-` goes, `+` comes, `│` has a finding, and a space is context. */
  readonly sign: '-' | '+' | '│' | ' ';
  readonly line?: number;
  readonly text: string;
  /** The words to point out. */
  readonly marks?: readonly Range[];
}

const GUTTER = 5;
/** How much of a line is shown: a changed one whole, unless it is huge. */
const MOST: Readonly<Record<Row['sign'], number>> = { '-': 2000, '+': 2000, '│': 300, ' ': 160 };
/** In a shorter line, a changed word is seen without help. */
export const LONG_LINE = 60;

interface Piece {
  readonly text: string;
  readonly isMarked: boolean;
}

/** The row's text in runs, cut to the part around its first mark. */
function piecesOf({ sign, text, marks = [] }: Row): Piece[] {
  const from = text.length > MOST[sign] ? Math.max(0, (marks[0]?.start ?? 0) - 100) : 0;
  const to = Math.min(text.length, from + MOST[sign]);
  const edges = [
    from,
    ...marks.flatMap(({ start, end }) => [start, end]).map((at) => Math.min(to, Math.max(from, at))),
    to,
  ];
  const runs = edges.slice(1).map((end, index) => ({
    text: printable(text.slice(edges[index], end).replaceAll('\t', '  ')),
    isMarked: index % 2 === 1,
  }));
  const cut = (isCut: boolean): Piece[] => (isCut ? [{ text: '…', isMarked: false }] : []);
  return [...cut(from > 0), ...runs, ...cut(to < text.length)].filter((piece) => piece.text);
}

function wrap(pieces: readonly Piece[], width: number): Piece[][] {
  const breaks = breaksIn(pieces.map(({ text }) => text).join(''), width);
  const lines: Piece[][] = [[]];
  let offset = 0;
  for (const { text, isMarked } of pieces) {
    let from = 0;
    while ((breaks[lines.length - 1] ?? Number.POSITIVE_INFINITY) < offset + text.length) {
      const to = (breaks[lines.length - 1] as number) - offset;
      lines.at(-1)?.push({ text: text.slice(from, to), isMarked });
      lines.push([]);
      from = to;
    }
    lines.at(-1)?.push({ text: text.slice(from), isMarked });
    offset += text.length;
  }
  return lines;
}

/** Marks are inverse in colour, and else carets on a line of their own. */
export function renderRow(row: Row, style: Style): string {
  const paints: Record<Row['sign'], Paint> = { '-': style.red, '+': style.green, '│': String, ' ': style.dim };
  const hasCarets = !style.isColoured && (row.sign === '│' || row.text.length > LONG_LINE);
  const blank = ' '.repeat(GUTTER + 3);
  return wrap(piecesOf(row), style.width - blank.length - 1)
    .map((pieces, index) => {
      const number = style.dim(String((index === 0 && row.line) || '').padStart(GUTTER));
      const text = pieces.map((piece) => (piece.isMarked ? style.inverse(piece.text) : piece.text)).join('');
      const line =
        `${number} ${paints[row.sign](`${index === 0 || row.sign === '│' ? row.sign : ' '} ${text}`)}`.trimEnd();
      const carets = hasCarets ? pieces.map((piece) => (piece.isMarked ? '^' : ' ').repeat(widthOf(piece.text))) : [];
      return `${line}\n${blank}${carets.join('')}`.trimEnd();
    })
    .join('\n');
}
