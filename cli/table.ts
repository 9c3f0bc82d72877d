import { printable } from './output';

export type Cell = string | number | null;

const EMPTY = '—';
const NARROW = /^[\x20-\x7e—←→…’]*$/;

/** The header's line, then one for each row. A column that is empty in every row is left out. */
export async function tableLines(header: string[], rows: Cell[][]): Promise<string[]> {
  const used = header.map((_, column) => rows.some((row) => row[column] !== null && row[column] !== ''));
  const cells = [header, ...rows].map((row) =>
    row.filter((_, column) => used[column]).map((cell) => printable(String(cell ?? EMPTY))),
  );
  // Measuring wide characters loads Unicode tables, which most tables can do without.
  const widthOf = cells.flat().every((cell) => NARROW.test(cell))
    ? (cell: string) => cell.length
    : (await import('string-width')).default;
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)))
      .join('  ')
      .trimEnd(),
  );
}
