/** The last resort: take the numbers from text that is neither a table nor a list. */

import { greatest, groups, range } from "d3-array";
import { isNumber } from "./cells.js";

/** @typedef {import("./formats.js").Cells} Cells */

/** A hyphen after a digit separates two numbers, and digits after a letter belong to a name. */
const NUMBER = /(?<![\p{L}\d_.])[-−]?(?:\d+(?:[.,]\d+)*|\.\d+)(?:[eE][-+]?\d+)?/gu;
const MIN_POINT_COUNT = 3;

/** @param {string} text */
const findNumbers = (text) => text.match(NUMBER) ?? [];

/**
 * Lines that differ only in their numbers, such as `12 cm: 3.5 kg`. Any other line, which may be
 * in other units, stays one cell of text.
 * @type {(text: string) => Cells | undefined}
 */
export function splitRepeatedLines(text) {
  const lines = text.split("\n").map((line) => line.trim());
  const getTemplate = (/** @type {string} */ line) =>
    line.replace(NUMBER, "\0").replace(/\s|[.,;]$|s\b/g, ""); // ignoring plurals
  const candidates = lines.filter((line) => findNumbers(line).length >= 2);
  const template = greatest(groups(candidates, getTemplate), ([, { length }]) => length)?.[0];
  const rows = lines.map((line) => (getTemplate(line) === template ? findNumbers(line) : [line]));
  return rows.filter(({ length }) => length >= 2).length >= MIN_POINT_COUNT ? { rows } : undefined;
}

/** @type {(text: string, getIndices: (index: number, pointCount: number) => number[]) => Cells | undefined} */
function pairNumbers(text, getIndices) {
  const numbers = findNumbers(text).flatMap((cell) => (isNumber(cell) ? cell : cell.split(",")));
  const pointCount = numbers.length / 2;
  if (!Number.isInteger(pointCount) || pointCount < MIN_POINT_COUNT) return undefined;
  return { rows: range(pointCount).map((i) => getIndices(i, pointCount).map((j) => numbers[j])) };
}

/** One sequence, x y x y, as a table copied from a PDF often arrives. @param {string} text */
export const splitAlternating = (text) => pairNumbers(text, (index) => [2 * index, 2 * index + 1]);

/** One sequence, x x y y. @param {string} text */
export const splitHalves = (text) => pairNumbers(text, (index, count) => [index, count + index]);
