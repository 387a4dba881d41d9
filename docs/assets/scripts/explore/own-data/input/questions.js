/** Find rows that have two readings. Each function returns a question for the reader, or nothing. */

import { fsum } from "d3-array";
import { formatCount } from "../../format.js";
import { isEllipsis, isText, quoteCell } from "./cells.js";
import { isYear, UNIT } from "./layout.js";
import { editRow, getColumnName, getRowName } from "./table.js";

/** @typedef {import("./read-data.js").Choices} Choices */
/** @typedef {{text: string, answers: [label: string, choices: Choices][]}} Question */
/**
 * @typedef {object} Context
 * @property {import("./formats.js").Grid} grid
 * @property {import("./table.js").Table} table
 * @property {import("./points.js").Entry[]} entries
 * @property {import("./points.js").Entry[]} points The entries that are not excluded.
 * @property {number[]} columns
 * @property {Choices} choices
 */
/** @typedef {(context: Context) => Question | undefined} Check */

/** Among this few points, a sum is more likely to be a coincidence than a row of totals. */
const MIN_SUMMED_COUNT = 3;

/** @type {(context: Context, row: import("./table.js").Row, isIncluded: boolean) => Choices} */
const includeRow = ({ choices }, row, isIncluded) => ({
  edits: editRow(choices.edits ?? {}, row, { isIncluded }),
});

/** @type {Check} */
function checkTruncation({ grid, entries, points, columns, choices }) {
  const hasEllipsis = entries.some(
    ({ row, exclusion }) =>
      exclusion && [0, ...columns].some((column) => isEllipsis(row.cells[column])),
  );
  if (choices.acceptsTruncation || !(grid.isTruncated || hasEllipsis)) return undefined;
  return {
    text: "This printout omits some of its rows. To fit them all, paste the whole table, or open it as a file.",
    answers: [
      [`Fit only these ${formatCount(points.length, "point")}`, { acceptsTruncation: true }],
    ],
  };
}

/** @type {Check} */
function checkListLengths({ grid, table, entries, columns, choices }) {
  if (table.rowNoun === "Row" || choices.acceptsUnequalLengths) return undefined;
  const [xCount, yCount] = columns.map(
    (column) => entries.findLastIndex(({ row }) => row.cells[column]) + 1,
  );
  if (xCount === yCount || /^(workbook|tab|bar)$/.test(grid.format)) return undefined;
  const [xName, yName] = columns.map((column) => getColumnName(table, column));
  return {
    text: `${xName} has ${formatCount(xCount, "value")}, but ${yName} has ${yCount}. If one is missing from the middle, every pair after it is wrong.`,
    answers: [["Pair them as the table shows", { acceptsUnequalLengths: true }]],
  };
}

/** Spaces split "900 g" and "1.2 kg" into numbers and a column of units. @type {Check} */
function checkMixedUnits({ table, points, columns, choices }) {
  if (choices.acceptsMixedUnits) return undefined;
  for (const column of columns) {
    if (!/^(units?)?$/i.test(table.names[column + 1] ?? "")) continue;
    const labels = points.map(({ row }) => row.cells[column + 1]?.replace(/[,;]$/, "") ?? "");
    const units = [...new Set(labels)].filter((label) => UNIT.test(label));
    if (new Set(units.map((unit) => unit.replace(/(?<=..)s$/, ""))).size < 2) continue;
    return {
      text: `${getColumnName(table, column)} is given in both ${quoteCell(units[0])} and ${quoteCell(units[1])}. Convert its values to one unit.`,
      answers: [["Fit the numbers as they are", { acceptsMixedUnits: true }]],
    };
  }
  return undefined;
}

/** @type {Check} */
function checkSecondTable({ table, entries, points, columns, choices }) {
  if (choices.endIndex !== undefined || points.length < 2) return undefined;
  const [firstIndex, lastIndex] = [points[0].row.index, points[points.length - 2].row.index];
  const heading = entries.find(
    ({ row, exclusion }) =>
      exclusion &&
      row.index > firstIndex &&
      row.index < lastIndex &&
      columns.some((column) => isText(row.cells[column]) && /^\p{L}/u.test(row.cells[column])) &&
      !columns.some((column) => /^\P{L}*\d/u.test(row.cells[column] ?? "")),
  )?.row;
  if (!heading) return undefined;
  return {
    text: `${getRowName(table, heading)}, ${quoteCell(heading.cells.join(" ").trim())}, looks like the start of a second table. Which rows do you want?`,
    answers: [
      ["Those above it", { endIndex: heading.index }],
      ["Those below it", { headerIndex: heading.index }],
      ["All of them", { endIndex: Number.MAX_SAFE_INTEGER }],
    ],
  };
}

/** @type {Check} */
function checkYearHeader(context) {
  const { table, points, columns, choices } = context;
  const [first, ...others] = points.map(({ row }) => row);
  if (!others.length || first.isIncluded || choices.headerIndex !== undefined) return undefined;
  const hasYear = (/** @type {string[]} */ cells) => columns.map((column) => isYear(cells[column]));
  if (
    hasYear(first.cells).includes(false) ||
    others.some(({ cells }) => !hasYear(cells).includes(false))
  )
    return undefined;
  const values = columns.map((column) => first.cells[column]).join(" and ");
  return {
    text: `${getRowName(table, first)} holds ${values}. Are those the names of the variables, or a point?`,
    answers: [
      ["Names", { headerIndex: first.index }],
      ["A point", includeRow(context, first, true)],
    ],
  };
}

/** Half a unit in the last digit of a cell. @param {string} cell */
const getRoundingError = (cell) => 0.5 * 10 ** -(/[.,](\d+)\D*$/.exec(cell)?.[1].length ?? 0);

/** A row near either end that equals the sums, or at the end the means, of the others. @type {Check} */
function checkSummaryRow(context) {
  const { table, points, columns } = context;
  const count = points.length;
  /** @type {[index: number, others: typeof points, statistic: "sums" | "means"][]} */
  const candidates = [
    [count - 2, points.slice(0, -2), "sums"],
    [count - 1, points.slice(0, -1), "sums"],
    [0, points.slice(1), "sums"],
    [count - 1, points.slice(0, -1), "means"],
  ];
  for (const [index, others, statistic] of candidates) {
    if (others.length < MIN_SUMMED_COUNT || points[index].row.isIncluded) continue;
    const { row } = points[index];
    const matches = /** @type {const} */ (["x", "y"]).every((axis, axisIndex) => {
      const expected =
        fsum(others, (point) => point[axis]) / (statistic === "sums" ? 1 : others.length);
      const cell = row.cells[columns[axisIndex]];
      // A spreadsheet adds the unrounded values, so the error of a total grows with the count.
      const termCount = statistic === "sums" ? Math.sqrt(others.length) : 1;
      const tolerance = /[.,]/.test(cell) ? getRoundingError(cell) * termCount : 0;
      return Math.abs(points[index][axis] - expected) <= tolerance + 1e-12 * Math.abs(expected);
    });
    if (!matches) continue;
    return {
      text: `${getRowName(table, row)} equals the ${statistic} of the others. Is it a summary, or a point?`,
      answers: [
        ["A summary: leave it out", includeRow(context, row, false)],
        ["A point: keep it", includeRow(context, row, true)],
      ],
    };
  }
  return undefined;
}

/** The first question that the rows raise. @type {Check} */
export function findRowQuestion(context) {
  const checks = [
    checkTruncation,
    checkListLengths,
    checkMixedUnits,
    checkSecondTable,
    checkYearHeader,
    checkSummaryRow,
  ];
  for (const check of checks) {
    const question = check(context);
    if (question) return question;
  }
  return undefined;
}
