/** Classify and parse one cell, as people type it and as spreadsheets print it. */

/** @typedef {"point" | "comma"} DecimalMark */
/** @typedef {Record<DecimalMark, number>} Readings A cell's value under each mark, or NaN. */

/** @type {(decimal: string, group: string) => RegExp} */
const buildNumberPattern = (decimal, group) =>
  new RegExp(
    `^[-+]?(?=[${decimal}]?\\d)(\\d*|[1-9]\\d{0,2}([${group} ']\\d{2,3})*[${group} ']\\d{3})([${decimal}]\\d+|\\.(?!\\d))?(e[-+]?\\d+)?$`,
    "i",
  );
const POINT_PATTERN = buildNumberPattern(".", ",");
const COMMA_PATTERN = buildNumberPattern(",", ".");
const PLAIN_PATTERN = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const MISSING_PATTERN = /^(|-+|–|—|\.|\?|#?n\/?a|<na>|(np\.)?nan|null|none|missing)$/i;
const ELLIPSIS_PATTERN = /^(\.{2,}|[…⋮⋯])$/;
const MAX_NUMBER_LENGTH = 60;
const NOT_A_NUMBER = { point: Number.NaN, comma: Number.NaN };

/** @param {string} cell */
export const isMissing = (cell = "") => MISSING_PATTERN.test(cell);

/** @param {string} cell */
export const isEllipsis = (cell = "") => ELLIPSIS_PATTERN.test(cell);

/** @type {(cell: string) => Readings} */
export function parseNumber(cell) {
  if (cell.length > MAX_NUMBER_LENGTH) return NOT_A_NUMBER;
  // Most cells are plain, and skipping the general patterns makes a large table much faster.
  if (PLAIN_PATTERN.test(cell)) {
    const pointIndex = cell.indexOf(".");
    if (pointIndex < 0) return { point: +cell, comma: +cell };
    if (cell.length - pointIndex !== 4) return { point: +cell, comma: Number.NaN };
  }
  const text = cell
    .replace(/\s/g, " ")
    .replace(/[\uff01-\uff5e]+/g, (fullWidth) => fullWidth.normalize("NFKC"))
    .replace(/[−–‐‑]/g, "-")
    .replace(/^(.*\d)-$/, "-$1")
    .replaceAll("’", "'")
    .replace(/^(\p{Sc} *)?\((.*)\)$/u, "-$2") // accounting notation for a negative
    .replace(/^'|(?<=^[-+]?)\p{Sc} *| ?[%\p{Sc}]$/gu, "");
  const toFinite = (/** @type {string} */ digits) =>
    Number.isFinite(+digits) ? +digits : Number.NaN;
  return {
    point: POINT_PATTERN.test(text) ? toFinite(text.replace(/[, ']/g, "")) : Number.NaN,
    comma: COMMA_PATTERN.test(text)
      ? toFinite(text.replace(/[. ']/g, "").replace(",", "."))
      : Number.NaN,
  };
}

/** @param {string} cell */
export function isNumber(cell = "") {
  const { point, comma } = parseNumber(cell);
  return !Number.isNaN(point) || !Number.isNaN(comma);
}

/** @param {string} cell */
export const isText = (cell = "") => !isMissing(cell) && !isEllipsis(cell) && !isNumber(cell);

/** @param {string[]} cells */
export const countNumbers = (cells) => cells.filter((cell) => isNumber(cell)).length;

/** Whether a row could hold a point. @param {string[]} cells */
export function hasTwoNumbers(cells) {
  const firstIndex = cells.findIndex((cell) => isNumber(cell));
  return cells.some((cell, index) => index > firstIndex && isNumber(cell));
}

/** The count of cells, without empty ones at the end. @param {string[]} cells */
export const getWidth = (cells) => cells.findLastIndex(Boolean) + 1;

/** Remove padding, quotation marks and Markdown's emphasis. @param {string} cell */
export const cleanCell = (cell) => cell.trim().replace(/^(\*\*|__|["*`$])(.+)\1$/, "$2");

/** @param {string} cell */
export const quoteCell = (cell) => `“${cell.length > 30 ? `${cell.slice(0, 30)}…` : cell}”`;
