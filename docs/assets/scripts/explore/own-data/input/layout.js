/** Infer which way a grid runs, and which of its rows names the columns. */

import { greatest, max, range, rollups } from "d3-array";
import { countNumbers, getWidth, hasTwoNumbers, isMissing, isNumber, isText } from "./cells.js";
import { findNamedAxes } from "./columns.js";
import { checkTableSize, MAX_VARIABLE_COUNT, SAMPLE_ROW_COUNT } from "./limits.js";

/** @typedef {"columns" | "rows"} Orientation What each variable runs along. */

/** A unit or a data type, as printed under a column's name. */
export const UNIT =
  /^([([<].*[)\]>]|in .+|[%\p{Sc}°].*|.*\/.*|[kcmµn]?([mgslNJVAW]|Pa|Hz|mol)[²³23]?|[hKC]|hrs?|mins?|secs?|lbs?|ft|in|mpg|mph|[if]\d\d|str|USD|GBP|EUR|(second|minute|hour|day|week|month|year|dollar|pound|euro|met(re|er)|mile|gram|point|mark|unit|degree|thousand|million)s|per ?cent|inches|feet)$/u;

/** @type {(rows: string[][]) => string[][]} */
export function transposeRows(rows) {
  const dataRows = rows.filter(hasTwoNumbers);
  const width = max(dataRows, getWidth) ?? 0;
  // A title has too few cells to be a variable.
  const variables = rows.filter(
    (cells) => hasTwoNumbers(cells) || getWidth(cells) > Math.max(2, width / 2),
  );
  checkTableSize(width, variables.length);
  return range(width).map((index) => variables.map((cells) => cells[index] ?? ""));
}

/**
 * If the names repeat, as in "x y x y", the rows with each later block moved under the first.
 * @type {(rows: string[][], headerIndex: number) => string[][] | undefined}
 */
export function stackBlocks(rows, headerIndex) {
  const header = rows[headerIndex] ?? [];
  const named = range(header.length).filter((column) => header[column]);
  const blockWidth = named.findIndex((column, i) => i > 0 && header[column] === header[named[0]]);
  if (blockWidth < 2 || named.length % blockWidth) return undefined;
  if (named.some((column, i) => header[column] !== header[named[i % blockWidth]])) return undefined;
  return range(0, named.length, blockWidth).flatMap((start) => {
    const columns = named.slice(start, start + blockWidth);
    const blockRows = start ? rows.slice(headerIndex + 1) : rows;
    return blockRows.map((cells) => columns.map((column) => cells[column] ?? ""));
  });
}

/** The rows near the top that have the table's usual shape, and its columns of numbers. @param {string[][]} rows */
function sampleTable(rows) {
  const sample = rows.slice(0, SAMPLE_ROW_COUNT).map((cells) => cells.slice(0, MAX_VARIABLE_COUNT));
  const dataRows = sample.filter(hasTwoNumbers);
  const numericColumns = range(max(dataRows, getWidth) ?? 0).filter(
    (column) => 2 * dataRows.filter((cells) => isNumber(cells[column])).length > dataRows.length,
  );
  return { sample, dataRows, numericColumns };
}

/**
 * The index of the row of column names, or -1. Titles, metadata and a row of units may adjoin it.
 * @param {string[][]} rows
 */
export function findHeaderIndex(rows) {
  const { sample, dataRows, numericColumns } = sampleTable(rows);
  /** @param {string[]} cells */
  const getShape = (cells) => `${getWidth(cells)}:${numericColumns.map((i) => isText(cells[i]))}`;
  const shapeCounts = rollups(dataRows, ({ length }) => length, getShape);
  const usualShape = greatest(shapeCounts, ([, count]) => count)?.[0];
  const startIndex = sample.findIndex(
    (cells) => hasTwoNumbers(cells) && getShape(cells) === usualShape,
  );
  if (startIndex < 0) return -1;

  // pandas numbers unnamed columns from 0, after an empty corner.
  const firstRow = dataRows[0];
  if (
    !firstRow[0] &&
    getWidth(firstRow) > 2 &&
    firstRow.slice(1).every((cell, index) => cell === `${index}`)
  )
    return sample.indexOf(firstRow);

  /** @param {number} index */
  const getNames = (index) => numericColumns.map((column) => sample[index][column] ?? "");
  /** @param {number} index */
  const countNames = (index) => getNames(index).filter((name) => isText(name)).length;
  const candidates = range(startIndex - 1, -1, -1).filter((index) => {
    const names = getNames(index).filter((name) => !isMissing(name));
    // Years may be among the names, but a row with other numbers is a damaged point.
    const hasValue = names.some((name) => isNumber(name) && !isYear(name));
    return countNames(index) > 0 && !hasValue && sample[index].filter(Boolean).length >= 2;
  });
  /** @param {number} index */
  const getScore = (index) => {
    const isUnitRow = getNames(index).every((name) => isMissing(name) || UNIT.test(name));
    const namesAxes = findNamedAxes(sample[index]).every((column) => column >= 0);
    const coverage = Math.min(countNames(index), Math.max(2, numericColumns.length - 1));
    const previousIndex = sample.findLastIndex((cells, i) => i < index && getWidth(cells) > 0);
    const isUnderNames = isUnitRow && candidates.includes(previousIndex);
    return coverage + (namesAxes ? 0.25 : 0) - (isUnderNames ? 0.5 : 0);
  };
  return greatest(candidates, getScore) ?? -1;
}

/** @param {string} cell */
export const isYear = (cell = "") => /^(19|20)\d\d$/.test(cell);

/**
 * Undefined if both orientations are plausible.
 * @type {(rows: string[][]) => Orientation | undefined}
 */
export function inferOrientation(rows) {
  const { sample, dataRows, numericColumns } = sampleTable(rows);
  const rowCount = dataRows.length;
  // Two lists may differ in length, or have gaps.
  const columnCount =
    rowCount === 2 ? Math.max(...dataRows.map(countNumbers)) : numericColumns.length;
  const header = sample[findHeaderIndex(rows)];
  const labels = dataRows.map((cells) => cells.find(Boolean) ?? "");
  const hasLabels = labels.every((label) => isText(label));
  const namesAxes = (/** @type {string[]} */ names) => !findNamedAxes(names).includes(-1);

  if (rowCount < 2 || (header && namesAxes(header))) return "columns";
  if (namesAxes([...new Set(labels)])) return "rows";
  const mayBeLists = hasLabels && !header && columnCount > 2 && rowCount < 2 * columnCount;
  if (rowCount > columnCount) return mayBeLists ? undefined : "columns";
  if (columnCount === 2) return header ? "columns" : undefined;
  if (rowCount === 2) return hasLabels || !header ? "rows" : undefined;
  if (hasLabels === Boolean(header)) return undefined;
  return header ? "columns" : "rows";
}
