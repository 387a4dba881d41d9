/** Turn an oriented grid into a table of named columns, with the reader's edits applied. */

import { max, mode, range } from "d3-array";
import { formatCount } from "../../format.js";
import { getWidth, hasTwoNumbers, isNumber } from "./cells.js";
import { checkTableSize, SAMPLE_ROW_COUNT } from "./limits.js";

/**
 * @typedef {object} Row
 * @property {number} index In the oriented grid.
 * @property {string[]} cells
 * @property {string[]} originalCells Before the reader's edits.
 * @property {boolean} [isIncluded] The reader's choice, if there is one.
 * @property {string} [misalignment] Why the cells may not be under their column names.
 */
/** @typedef {{names: string[], header: Row, rows: Row[], rowNoun: string}} Table */
/**
 * `original` is the row that was edited. The edit lapses if the row at its index changes.
 * @typedef {{original: string[], cells?: string[], isIncluded?: boolean}} RowEdit
 */

/** Formats in which a row can be too wide, because the delimiter may be part of a value. */
const SHIFTING_FORMATS = ["comma", "commaSpace", "space", "brackets"];

/** @type {(cells: string[], width: number, format: string) => string | undefined} */
function findMisalignment(cells, width, format) {
  // Spaces cannot mark an empty cell, so a short row may have shifted to the left.
  const isShort = cells.length < width && format === "space";
  // A note beside the table is harmless, but a number there may have been pushed out of it.
  const isLong =
    cells.length > width &&
    (isNumber(cells[width]) || (SHIFTING_FORMATS.includes(format) && isNumber(cells.at(-1))));
  if (!isShort && !isLong) return undefined;
  const hint =
    isLong && format === "comma"
      ? ". If a number holds a comma, put semicolons between the columns"
      : "";
  return `it has ${formatCount(getWidth(cells), "cell")}, but the table has ${width} columns${hint}`;
}

/**
 * @param {string[][]} gridRows
 * @param {{format: string, isTransposed: boolean, headerIndex: number, edits: Record<number, RowEdit>}} options
 * @returns {Table}
 */
export function buildTable(gridRows, { format, isTransposed, headerIndex, edits }) {
  /** @type {(index: number, originalCells: string[]) => Row} */
  function createRow(index, originalCells) {
    const edit = edits[index];
    if (!edit || `${edit.original}` !== `${originalCells}`)
      return { index, cells: originalCells, originalCells };
    return {
      index,
      cells: edit.cells ?? originalCells,
      originalCells,
      isIncluded: edit.isIncluded,
    };
  }
  const rows = range(headerIndex + 1, gridRows.length)
    .filter((index) => getWidth(gridRows[index]) > 0)
    .map((index) => createRow(index, gridRows[index]));
  const sample = rows
    .slice(0, SAMPLE_ROW_COUNT)
    .map(({ originalCells }) => originalCells)
    .filter(hasTwoNumbers);
  const usualWidth = isTransposed
    ? (max(sample, getWidth) ?? 0)
    : Number(mode(sample, getWidth) ?? 0);

  let headerCells = gridRows[headerIndex] ?? [];
  // R gives its row names no heading. Between commas, though, the extra cell may be a decimal.
  const hasRowNames =
    getWidth(headerCells) === usualWidth - 1 &&
    headerCells.length === usualWidth - 1 &&
    sample.every((cells) => cells.length === usualWidth) &&
    sample.some((cells) => isNumber(cells.at(-1))) &&
    new Set(sample.map(([name]) => name)).size === sample.length;
  if (hasRowNames && !format.startsWith("comma")) headerCells = ["", ...headerCells];
  const header = createRow(headerIndex, headerCells);

  const isHeaderBinding = headerIndex >= 0 && format.startsWith("comma") && headerCells.length >= 2;
  const width = Math.max(
    2,
    getWidth(headerCells),
    isHeaderBinding ? Math.min(usualWidth, headerCells.length) : usualWidth,
  );
  checkTableSize(rows.length, width);
  if (!isTransposed)
    for (const row of rows) row.misalignment = findMisalignment(row.cells, width, format);
  const names = range(width).map((column) => (header.cells[column] ?? "").replace(/\s+/g, " "));
  return { names, header, rows, rowNoun: isTransposed ? "Column" : "Row" };
}

/** @type {(table: Table, column: number) => string} */
export const getColumnName = (table, column) =>
  table.names[column] || `${table.rowNoun === "Row" ? "Column" : "Row"} ${column + 1}`;

/** @type {(table: Table, row: Row) => string} */
export const getRowName = (table, row) => `${table.rowNoun} ${row.index + 1}`;

/** The edits, with a change to one row. @type {(edits: Record<number, RowEdit>, row: Row, change: Partial<RowEdit>) => Record<number, RowEdit>} */
export const editRow = (edits, { index, originalCells, cells, isIncluded }, change) => ({
  ...edits,
  [index]: { original: originalCells, cells, isIncluded, ...change },
});
