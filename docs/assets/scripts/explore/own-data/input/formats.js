/** Split text into a grid of cells, in each format that could be meant. */

import { max, mode, sum } from "d3-array";
import Papa from "papaparse";
import { cleanCell, getWidth, hasTwoNumbers, isNumber, isText } from "./cells.js";
import { splitAlternating, splitHalves, splitRepeatedLines } from "./free-text.js";
import { checkByteCount, DataError, SAMPLE_ROW_COUNT } from "./limits.js";
import {
  splitBarePairs,
  splitBrackets,
  splitNamedLists,
  splitRecords,
  splitSeries,
} from "./lists.js";
import { cleanPrintout } from "./printouts.js";
import { splitAtWhitespace } from "./whitespace.js";

/** @typedef {{rows: string[][], notes?: string[]}} Cells */
/** @typedef {Cells & {format: Format | "workbook", isTruncated?: boolean}} Grid */
/** @typedef {keyof typeof FORMAT_LABELS} Format */

export const FORMAT_LABELS = {
  tab: "Tabs",
  semicolon: "Semicolons",
  bar: "Vertical bars",
  ampersand: "Ampersands",
  commaSpace: "Comma and space",
  comma: "Commas",
  space: "Spaces",
  brackets: "Lists in brackets",
  namedLists: "Named lists",
  records: "Named values",
  pairs: "Pairs such as 1,2",
  series: "pandas Series",
  repeatedLines: "The numbers in each line",
  alternating: "x and y in turn",
  halves: "Every x, then every y",
};
const DELIMITERS = {
  tab: "\t",
  semicolon: ";",
  bar: "|",
  ampersand: "&",
  commaSpace: ", ",
  comma: ",",
};
const LIST_SPLITTERS = {
  brackets: splitBrackets,
  namedLists: splitNamedLists,
  records: splitRecords,
  pairs: splitBarePairs,
  series: splitSeries,
  repeatedLines: splitRepeatedLines,
  alternating: splitAlternating,
  halves: splitHalves,
};
/** These discard the text around the numbers, so the reader must confirm them. @type {Format[]} */
export const FREE_TEXT_FORMATS = ["repeatedLines", "alternating", "halves"];
/** These never occur inside a number, so one that gives a table is the delimiter. */
const UNAMBIGUOUS_FORMATS = ["tab", "semicolon", "bar", "ampersand"];
const SAMPLE_LINE_LENGTH = 5000;

/** @type {(lines: string[], format: Format) => Cells & {unclosedRowIndex?: number}} */
function splitTable(lines, format) {
  if (format === "space") return { rows: splitAtWhitespace(lines) };
  const delimiter = DELIMITERS[/** @type {keyof typeof DELIMITERS} */ (format)];
  const content = format === "bar" ? lines.map((line) => line.replace(/^\s*\|/, "")) : lines;
  /** @type {Papa.ParseResult<string[]>} */
  const { data, errors } = Papa.parse(content.join("\n"), { delimiter, newline: "\n" });
  return {
    rows: data.map((cells) => cells.map(cleanCell)),
    unclosedRowIndex: errors.find(({ type }) => type === "Quotes")?.row,
  };
}

/** A cell such as "5 2" or "1," shows a split in the wrong position. @param {string} cell */
const isFragment = (cell) => isText(cell) && /\d[, ]+[-\d]|,$/.test(cell);

/**
 * Papa Parse guesses from the count of cells, which a title or a decimal comma upsets.
 * This scores each delimiter by the rows of numbers that it yields, and returns all that tie.
 * @type {(lines: string[]) => {format: Format, rows: string[][]}[]}
 */
function detectDelimiters(lines) {
  const sample = lines.slice(0, SAMPLE_ROW_COUNT).map((line) => line.slice(0, SAMPLE_LINE_LENGTH));
  const formats = /** @type {Format[]} */ ([...Object.keys(DELIMITERS), "space"]);
  const trials = formats.map((format) => {
    const rows = splitTable(sample, format).rows.filter(hasTwoNumbers);
    const usualWidth = mode(rows, getWidth);
    const scoreRow = (/** @type {string[]} */ cells) =>
      (getWidth(cells) === usualWidth ? 1 : 0.9) / (1 + cells.filter(isFragment).length);
    return { format, rows, score: sum(rows, scoreRow) };
  });
  const bestScore = max(trials, ({ score }) => score) ?? 0;
  const unambiguous = trials.find(
    ({ format, score }) => UNAMBIGUOUS_FORMATS.includes(format) && score > bestScore / 2,
  );
  if (unambiguous) return [unambiguous];
  const best = trials.filter(({ score }) => score > 0 && score === bestScore);
  if (best[0]?.format !== "commaSpace") return best;
  // With a space after every delimiter, any other comma is inside a number.
  const hasInnerCommas = best[0].rows.flat().some((cell) => cell.includes(","));
  return [(!hasInnerCommas && best.find(({ format }) => format === "comma")) || best[0]];
}

/** Accounting notation, in which (1,200) is negative. @param {string} cell */
const isBracketedNumber = (cell) => cell.startsWith("(") && isNumber(cell);

/** Text whose formats are detected once, and split on demand. */
export class TextSource {
  /** @type {Map<Format, Grid | undefined>} */
  grids = new Map();

  /** @param {string} text */
  constructor(text) {
    checkByteCount(text.length);
    this.printout = cleanPrintout(
      text.replace(/^\uFEFF/, "").replace(/\r\n?|[\u2028\u2029]/g, "\n"),
    );
    /** The plausible formats. More than one means that the reader must choose. */
    this.formats = this.detectFormats();
    if (!this.formats.length) this.formats = this.detectFreeTextFormats();
  }

  /** @returns {Format[]} */
  detectFormats() {
    const trials = detectDelimiters(this.printout.outputLines);
    const delimiters = trials.map(({ format }) => format);
    const tableRows = trials[0]?.rows ?? [];
    const sample = this.printout.lines.slice(0, SAMPLE_ROW_COUNT).join("\n");
    /** The sample rules most formats out, before the whole of a large table is tried. @param {keyof typeof LIST_SPLITTERS} format */
    const matches = (format) =>
      (tableRows.length < SAMPLE_ROW_COUNT / 2 || LIST_SPLITTERS[format](sample)) &&
      this.split(format);

    if (matches("series")) return ["series"];
    // Each object of a JSON array is in brackets too, and trying them all as lists is slow.
    if (/^\s*\[\s*\{\s*"/.test(sample) && matches("records")) return ["records"];
    if (matches("brackets")) {
      const numbers = tableRows.flat().filter((cell) => isNumber(cell));
      const mayBeAmounts = numbers.some(isBracketedNumber) && !numbers.every(isBracketedNumber);
      return mayBeAmounts ? ["brackets", delimiters[0]] : ["brackets"];
    }
    if (matches("records")) return ["records"];
    // A label and its values, with no operator between, may be a row of a table.
    const hasOperator = /[=:]|<-|^ *\[1\] |\d, [-\d.]+,? and [-\d]/m.test(sample);
    const mayBeTable = !hasOperator && delimiters.some((format) => !format.startsWith("comma"));
    if (!mayBeTable && matches("namedLists")) return ["namedLists"];

    // "1,2 2,4" is two pairs or two decimals. "1,2;2,4" is how Excel writes two decimals.
    const isDecimalCommaCsv = delimiters[0] === "semicolon" && tableRows.length > 2;
    const hasPairsOnOneLine = /\d,-?[\d.]+[; ]+-?[\d.]+,-?\d/.test(sample);
    if (isDecimalCommaCsv || !hasPairsOnOneLine || !matches("pairs")) return delimiters;
    return tableRows.length < 2 ? ["pairs"] : [...delimiters, "pairs"];
  }

  /** @returns {Format[]} */
  detectFreeTextFormats() {
    if (this.split("repeatedLines")) return ["repeatedLines"];
    return FREE_TEXT_FORMATS.filter((format) => this.split(format));
  }

  /** Undefined if the text is not in `format`. @param {Format} format */
  split(format) {
    if (this.grids.has(format)) return this.grids.get(format);
    const { lines, outputLines, isTruncated, notes } = this.printout;
    /** @type {ReturnType<typeof splitTable> | undefined} */
    const cells =
      format in LIST_SPLITTERS
        ? LIST_SPLITTERS[/** @type {keyof typeof LIST_SPLITTERS} */ (format)](lines.join("\n"))
        : splitTable(outputLines, format);
    if (cells?.unclosedRowIndex !== undefined) {
      throw new DataError(
        `Row ${cells.unclosedRowIndex + 1} has a quotation mark without its pair. Remove it, or close the quotation.`,
      );
    }
    const grid = cells && {
      rows: cells.rows,
      notes: [...notes, ...(cells.notes ?? [])],
      format,
      isTruncated,
    };
    this.grids.set(format, grid);
    return grid;
  }
}
