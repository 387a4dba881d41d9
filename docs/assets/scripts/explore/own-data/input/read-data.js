/**
 * From a source and the reader's choices to points. Each stage takes the reader's choice if there
 * is one, infers it otherwise, and raises a question if two readings are plausible.
 */

import { hasTwoNumbers, quoteCell } from "./cells.js";
import { inferColumns } from "./columns.js";
import { FORMAT_LABELS, FREE_TEXT_FORMATS, TextSource } from "./formats.js";
import { findHeaderIndex, inferOrientation, stackBlocks, transposeRows } from "./layout.js";
import { DataError } from "./limits.js";
import { readPoints } from "./points.js";
import { findRowQuestion } from "./questions.js";
import { buildTable, getColumnName, getRowName } from "./table.js";

/** @typedef {import("./formats.js").Grid} Grid */
/** @typedef {import("./questions.js").Question} Question */
/** @typedef {{name: string, rows: string[][]}} Sheet */
/** @typedef {ReturnType<typeof readData>} Reading */
/**
 * @typedef {object} Choices
 * @property {number} [sheetIndex]
 * @property {import("./formats.js").Format} [format]
 * @property {import("./layout.js").Orientation} [orientation]
 * @property {number} [headerIndex] -1 if no row has the names.
 * @property {boolean} [stacksBlocks] Whether columns that repeat their names continue one table.
 * @property {number[]} [columns] Those of x and y.
 * @property {import("./cells.js").DecimalMark} [decimalMark]
 * @property {number} [endIndex] Rows from this index on are excluded.
 * @property {Record<number, import("./table.js").RowEdit>} [edits]
 * @property {boolean} [acceptsTruncation]
 * @property {boolean} [acceptsMixedUnits]
 * @property {boolean} [acceptsUnequalLengths]
 */

const NO_DATA_ADVICE =
  "Give one point on each line, such as “1, 2”, or two lists, such as “x = 1, 2, 3” and “y = 2, 4, 5”.";

/** @param {Grid | undefined} grid */
const previewGrid = (grid) =>
  quoteCell(grid?.rows.find(hasTwoNumbers)?.slice(0, 4).join(" | ") ?? "");

/** @type {(source: TextSource, choices: Choices) => {grid: Grid, question?: Question}} */
function selectFormat(source, choices) {
  const format = choices.format ?? source.formats[0];
  if (!format) {
    const line = source.printout.lines.slice(0, 5).findLast((text) => text.trim()) ?? "";
    throw new DataError(
      `No line has two numbers: one reads ${quoteCell(line.trim())}. ${NO_DATA_ADVICE}`,
    );
  }
  const grid = source.split(format) ?? { format, rows: [] };
  const isFreeText = FREE_TEXT_FORMATS.includes(format);
  if (choices.format || (source.formats.length === 1 && !isFreeText)) return { grid };
  /** @type {Question["answers"]} */
  const answers = source.formats.map((format) => [
    `${FORMAT_LABELS[format]}: ${previewGrid(source.split(format))}`,
    { format },
  ]);
  const text = isFreeText
    ? "This text is not a table, so only its numbers were taken. Choose a reading if it gives your first point."
    : "This text can be split in more than one way. Which is right?";
  return { grid, question: { text, answers } };
}

/** @type {(sheets: Sheet[], choices: Choices) => {grid: Grid, sheetIndex: number, question?: Question}} */
function selectSheet(sheets, choices) {
  const indices = sheets.flatMap(({ rows }, index) => (rows.some(hasTwoNumbers) ? index : []));
  if (!indices.length) throw new DataError("No sheet of this workbook has a row with two numbers.");
  const sheetIndex = choices.sheetIndex ?? indices[0];
  /** @type {Grid} */
  const grid = { format: "workbook", rows: sheets[sheetIndex].rows };
  if (choices.sheetIndex !== undefined || indices.length === 1) return { grid, sheetIndex };
  /** @type {Question["answers"]} */
  const answers = indices.map((index) => [sheets[index].name, { sheetIndex: index }]);
  return { grid, sheetIndex, question: { text: "Which sheet holds your data?", answers } };
}

/** @type {Question} */
const ORIENTATION_QUESTION = {
  text: "Does each variable run down a column of your data, or along a row?",
  answers: [
    ["Down a column", { orientation: "columns" }],
    ["Along a row", { orientation: "rows" }],
  ],
};

/** @type {Question} */
const BLOCKS_QUESTION = {
  text: "The names of the variables repeat. Is this one table that continues, or separate tables?",
  answers: [
    ["One table", { stacksBlocks: true }],
    ["Separate tables", { stacksBlocks: false }],
  ],
};

/**
 * While `question` is set, the rest describes the likeliest reading, and must not be fitted.
 * @param {TextSource | Sheet[]} source
 * @param {Choices} choices
 */
export function readData(source, choices = {}) {
  /** @type {{grid: Grid, sheetIndex?: number, question?: Question}} */
  const selection =
    source instanceof TextSource ? selectFormat(source, choices) : selectSheet(source, choices);
  const { grid, sheetIndex } = selection;
  const { format } = grid;
  let { question } = selection;

  const inferredOrientation = choices.orientation ?? inferOrientation(grid.rows);
  if (!inferredOrientation) question ??= ORIENTATION_QUESTION;
  const orientation = inferredOrientation ?? "columns";
  const isTransposed = orientation === "rows";
  const orientedRows = isTransposed ? transposeRows(grid.rows) : grid.rows;
  const headerIndex = choices.headerIndex ?? findHeaderIndex(orientedRows);
  const stackedRows =
    choices.stacksBlocks === false ? undefined : stackBlocks(orientedRows, headerIndex);
  if (stackedRows && !choices.stacksBlocks) question ??= BLOCKS_QUESTION;
  const gridRows = stackedRows ?? orientedRows;
  const table = buildTable(gridRows, {
    format,
    isTransposed,
    headerIndex,
    edits: choices.edits ?? {},
  });

  const inferred = inferColumns(table);
  const columns = choices.columns ?? inferred.columns;
  if (!choices.columns && !inferred.isCertain) {
    const [xName, yName] = columns.map((column) => getColumnName(table, column));
    question ??= {
      text: "Which variable is the predictor, and which is the response? Choose them below, or confirm these.",
      answers: [[`x is ${xName}, y is ${yName}`, { columns }]],
    };
  }

  const { entries, ambiguity } = readPoints(table, { ...choices, columns, format });
  if (ambiguity) {
    const { row, cell, readings } = ambiguity;
    question ??= {
      text: `${getRowName(table, row)} has ${quoteCell(cell)}. Which number is that?`,
      answers: [
        [`${readings.point}`, { decimalMark: "point" }],
        [`${readings.comma}`, { decimalMark: "comma" }],
      ],
    };
  }
  const points = entries.filter(({ exclusion }) => !exclusion);
  question ??= findRowQuestion({ grid, table, entries, points, columns, choices });

  const data = { x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
  return {
    grid,
    sheetIndex,
    orientation,
    gridRows,
    headerIndex,
    table,
    columns,
    entries,
    data,
    question,
  };
}
