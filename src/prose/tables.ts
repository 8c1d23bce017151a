import type { Document } from '../model/document.js';
import { type Edit, replace } from '../model/edit.js';
import { lineAt, lineIndexAt, lineRange } from '../model/lines.js';
import { type Range, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { type Block, cellsOf, outlineOf, rawCellsOf, rowsOf } from '../syntax/outline.js';

export interface Table {
  readonly header: Block;
  /** Each column's heading, in lower case and without markup. */
  readonly columns: readonly string[];
  readonly rows: readonly Block[];
}

export const plainCell = (doc: Document, cell: Range): string => textOf(doc, cell).replace(/[`*"]/g, '');

export const tablesOf = oncePer((doc: Document): Table[] =>
  outlineOf(doc)
    .filter((block) => block.type === 'row' && block.leadIn?.type !== 'row')
    .map((header) => ({
      header,
      columns: cellsOf(doc, header).map((cell) => plainCell(doc, cell).toLowerCase()),
      rows: rowsOf(doc, header).slice(1),
    })),
);

/** Takes a column out of every row; nothing if the rows differ in length. */
export function removeColumn(doc: Document, { header, columns, rows }: Table, column: number): Edit[] | undefined {
  const divider = lineRange(doc, lineIndexAt(doc, header.start) + 1);
  const lines = [lineAt(doc, header.start), divider, ...rows].map((row) => rawCellsOf(doc, row));
  const cells = lines.map((line) => line[column] as Range);
  return lines.every((line) => line.length === columns.length)
    ? cells.map(({ start, end }) => replace({ start: start - 1, end }, ''))
    : undefined;
}
