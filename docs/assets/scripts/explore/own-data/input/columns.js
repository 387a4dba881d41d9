/** Infer which columns are the predictor and the response. */

import { range } from "d3-array";
import { isMissing, isNumber } from "./cells.js";
import { SAMPLE_ROW_COUNT } from "./limits.js";

/** @typedef {import("./table.js").Table} Table */

/** Matches x, xᵢ, x_values, "x (hours)", "x: hours" and "Hours (x)", but not xᵢ² or xy. */
const buildAxisPattern = (/** @type {string} */ letter, /** @type {string} */ roles) =>
  new RegExp(
    `^${letter}(s|_?\\{?i\\}?|[-_ ]?(val(ue)?s?|data|axis))?$|^${letter} ?([:=,/] ?|[([])\\P{N}|(\\(${letter}i?\\)|[,:] ${letter}i?)( ?[([].*)?$|\\b(${roles})\\b`,
    "iu",
  );
const AXIS_PATTERNS = [
  buildAxisPattern("x", "predictor|independent|explanatory"),
  buildAxisPattern("y", "response|dependent"),
];
const IDENTIFIER_NAME =
  /^(#|i|unnamed: 0|rownames|(\w+[ _])?id|(row|obs\.?|observation|student|subject|participant|person|patient|case|pair)[ _]?(id|no\.?|number|#)?)$/i;
/** These may also name a measurement. */
const COUNTER_NAME = /^(n|no\.?|number|index|point|sample)$/i;
/** Starts like a value, as a date or "5 kg" does. The reader may have meant such a column. */
const VALUE_LIKE = /^\P{L}{0,3}\d/u;

/** The columns whose names say that they are x and y. Each is -1 unless exactly one does. @param {string[]} names */
export function findNamedAxes(names) {
  const normalized = names.map((name) => name.slice(0, 100).normalize("NFKC"));
  return AXIS_PATTERNS.map((pattern) => {
    const matches = range(names.length).filter((column) => pattern.test(normalized[column]));
    return matches.length === 1 ? matches[0] : -1;
  });
}

/** Whether a column only numbers the rows. @type {(names: string[], index: number, numbers: string[]) => boolean} */
function isIdentifierColumn(names, index, numbers) {
  if (!numbers.every((cell) => /^\d+$/.test(cell))) return false;
  if (names[index] === "") return index === 0 && names.some(Boolean);
  if (COUNTER_NAME.test(names[index]))
    return numbers.every((cell, row) => +cell === +numbers[0] + row);
  return IDENTIFIER_NAME.test(names[index]) && new Set(numbers).size === numbers.length;
}

/**
 * The likeliest x and y. `isCertain` is false if another choice is plausible.
 * @param {Table} table
 */
export function inferColumns({ names, rows }) {
  const sample = rows.slice(0, SAMPLE_ROW_COUNT);
  const columns = range(names.length).map((index) => {
    const cells = sample.map((row) => row.cells[index] ?? "").filter((cell) => !isMissing(cell));
    const numbers = cells.filter((cell) => isNumber(cell));
    const isIdentifier = isIdentifierColumn(names, index, numbers);
    const valueCount = cells.filter((cell) => isNumber(cell) || VALUE_LIKE.test(cell)).length;
    const isCandidate = 3 * valueCount > cells.length && valueCount >= Math.min(2, sample.length);
    return { index, isCandidate, isIdentifier, isNumeric: 3 * numbers.length > cells.length };
  });
  const candidates = columns.filter(({ isCandidate }) => isCandidate);
  const measurements = candidates.filter(({ isIdentifier }) => !isIdentifier);
  const [x, y] = findNamedAxes(names);
  const isUsable = (/** @type {number} */ index) => columns[index]?.isCandidate;
  if (isUsable(x) && isUsable(y) && x !== y) return { columns: [x, y], isCertain: true };

  const numeric = measurements.filter(({ isNumeric }) => isNumeric);
  const best = [numeric, measurements, candidates, columns].find(({ length }) => length >= 2);
  const indices = best?.map(({ index }) => index) ?? [0, 1];
  const [first, last] = [indices[0], indices[indices.length - 1]];
  const contradictsOrder = x === last || y === first;
  const hasSameName = names[first] !== "" && names[first] === names[last];
  // Where the names repeat, a second table starts.
  const repeatIndex = indices.findIndex((i) => i > first && names[i] && names[i] === names[first]);
  const hasOnlyTwo = measurements.length === 2 || names.length === 2;
  return {
    columns: contradictsOrder
      ? [last, first]
      : [first, repeatIndex > 1 ? indices[repeatIndex - 1] : last],
    isCertain: hasOnlyTwo && !contradictsOrder && !hasSameName,
  };
}
