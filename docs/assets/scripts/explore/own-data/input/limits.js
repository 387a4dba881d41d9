/** The limits on input, and the error for input that cannot be used. */

import { formatCount } from "../../format.js";

export const MAX_BYTE_COUNT = 10_000_000;
export const MAX_POINT_COUNT = 100_000;
export const MAX_VARIABLE_COUNT = 500;
/** The layout is inferred from this many rows at the top. */
export const SAMPLE_ROW_COUNT = 200;

/** Input that holds no usable data. The message is for the reader. */
export class DataError extends Error {}

/** @param {number} byteCount */
export function checkByteCount(byteCount) {
  if (byteCount > MAX_BYTE_COUNT) throw createLimitError(`${MAX_BYTE_COUNT / 1e6} MB`);
}

/** @type {(rowCount: number, columnCount: number) => void} */
export function checkTableSize(rowCount, columnCount) {
  // The allowance is for titles and column names.
  if (rowCount > MAX_POINT_COUNT + SAMPLE_ROW_COUNT)
    throw createLimitError(formatCount(MAX_POINT_COUNT, "row"));
  if (columnCount > MAX_VARIABLE_COUNT)
    throw createLimitError(formatCount(MAX_VARIABLE_COUNT, "column"));
  if (rowCount * columnCount > MAX_BYTE_COUNT)
    throw createLimitError(formatCount(MAX_BYTE_COUNT, "cell"));
}

/** @param {string} limit */
export const createLimitError = (limit) =>
  new DataError(
    `That is more than the ${limit} that this page takes. Keep only the data that you need.`,
  );
