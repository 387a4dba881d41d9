/** Take x and y from a table, and give a reason for every row that is left out. */

import { rollup } from "d3-array";
import { isMissing, parseNumber, quoteCell } from "./cells.js";
import { getColumnName } from "./table.js";

/** @typedef {import("./cells.js").DecimalMark} DecimalMark */
/** @typedef {import("./cells.js").Readings} Readings */
/** @typedef {import("./table.js").Row} Row */
/** @typedef {{row: Row, x: number, y: number, exclusion?: string}} Entry */

const TOTAL_LABEL = /\b(sub-?)?totals?\b|^[Σ∑]|^(sums?|summe|somme|suma|gesamt)\b/i;
const STATISTIC_LABEL =
  /^(all|overall|mean|average|avg|median|s\.?d|std|st\.? ?dev|variance|min|max|count)s?\b[.:]?$|^(mean|average) /i;
/** Formats that programs print, or whose delimiter rules out a decimal comma. */
const DECIMAL_POINT_FORMATS = /^(comma|space|brackets|records|pairs|series|workbook)/;

/** The mark that the cells prove, unless they prove none or both. @param {Readings[]} readings */
function findProvenMark(readings) {
  const hasPoint = readings.some(({ point, comma }) => Number.isNaN(comma) && !Number.isNaN(point));
  const hasComma = readings.some(({ point, comma }) => Number.isNaN(point) && !Number.isNaN(comma));
  return hasPoint === hasComma ? undefined : hasPoint ? "point" : "comma";
}

/** For each row, the cell that marks it as a summary of other rows. @param {Row[]} rows */
function findSummaryLabels(rows) {
  const labels = rows.map(({ cells }) =>
    cells.find((cell) => cell > "9" && (TOTAL_LABEL.test(cell) || STATISTIC_LABEL.test(cell))),
  );
  const counts = rollup(
    labels.filter(Boolean),
    ({ length }) => length,
    (label) => label,
  );
  const lastUnlabelledIndex = labels.findLastIndex((label) => !label);
  // Among other rows, or repeated, "Average" is a grade and "Max" is a person.
  return labels.map((label, index) => {
    if (!label || lastUnlabelledIndex < 0) return undefined;
    if (TOTAL_LABEL.test(label)) return label;
    return index > lastUnlabelledIndex && counts.get(label) === 1 ? label : undefined;
  });
}

/**
 * `ambiguity` is the first cell that is two different numbers, if nothing settles which.
 * @param {import("./table.js").Table} table
 * @param {{columns: number[], format: string, decimalMark?: DecimalMark, endIndex?: number}} options
 */
export function readPoints(table, { columns, format, decimalMark, endIndex = Infinity }) {
  const summaryLabels = findSummaryLabels(table.rows);
  const exclusions = table.rows.map((row, index) => {
    if (row.isIncluded !== undefined) return row.isIncluded ? undefined : "its box is not ticked";
    if (row.index >= endIndex) return "it is below the first table";
    const label = summaryLabels[index];
    return label ? `${quoteCell(label)} marks a summary, not a point` : row.misalignment;
  });
  const readings = columns.map((column) =>
    table.rows.map((row, index) => parseNumber(exclusions[index] ? "" : (row.cells[column] ?? ""))),
  );
  /** @type {{row: Row, cell: string, readings: Readings} | undefined} */
  let ambiguity;
  const provenMarks = readings.map(findProvenMark);
  const [x, y] = readings.map((columnReadings, axis) => {
    const mark = provenMarks[axis] ?? findProvenMark(readings.flat());
    return columnReadings.map((reading, index) => {
      const { point, comma } = reading;
      if (decimalMark) return reading[decimalMark];
      if (Number.isNaN(point)) return comma;
      if (Number.isNaN(comma) || point === comma) return point;
      if (mark) return reading[mark];
      const row = table.rows[index];
      const cell = row.cells[columns[axis]];
      if (cell.includes(",") || !DECIMAL_POINT_FORMATS.test(format))
        ambiguity ??= { row, cell, readings: reading };
      return point;
    });
  });

  /** @type {(row: Row, column: number) => string} */
  function describeBadCell(row, column) {
    const [cell, name] = [row.cells[column], getColumnName(table, column)];
    return isMissing(cell)
      ? `${name} has no value`
      : `${name} is ${quoteCell(cell)}, which is not a number`;
  }
  /** @type {Entry[]} */
  const entries = table.rows.map((row, index) => {
    const badAxis = Number.isNaN(x[index]) ? 0 : Number.isNaN(y[index]) ? 1 : -1;
    const exclusion =
      exclusions[index] ?? (badAxis < 0 ? undefined : describeBadCell(row, columns[badAxis]));
    return { row, x: x[index], y: y[index], exclusion };
  });
  return { entries, ambiguity };
}
