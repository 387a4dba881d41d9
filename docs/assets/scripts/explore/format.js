/** Numbers as a textbook prints them. */

/** From here up, numbers are printed with an exponent. */
const EXPONENT_THRESHOLD = 1e13;

/** @param {string} numeral */
const replaceMinusSign = (numeral) => numeral.replace(/^-(?=[0.]*$)/, "").replaceAll("-", "−");

/** @type {(value: number, decimalCount?: number) => string} */
export const formatFixed = (value, decimalCount = 2) =>
  Number.isFinite(value) ? replaceMinusSign(value.toFixed(decimalCount)) : "–";

/**
 * Keep a number that ends within four decimal places. Round any other to five significant
 * figures, or to two places if that keeps more.
 * @param {number} value
 */
function roundForDisplay(value) {
  if (Math.abs(value) >= EXPONENT_THRESHOLD) return Number(value.toPrecision(5));
  const fourDecimals = Number(Number(value.toFixed(4)).toPrecision(13));
  if (fourDecimals === Number(value.toPrecision(14))) return fourDecimals;
  return Number(Math.abs(value) < 1000 ? value.toPrecision(5) : value.toFixed(2));
}

/** Whether `roundForDisplay` loses anything but floating-point noise. @param {number} value */
export const isExact = (value) => roundForDisplay(value) === Number(value.toPrecision(14));

/** @param {number} value */
export function formatNumber(value) {
  if (!Number.isFinite(value)) return "–";
  const number = roundForDisplay(value);
  return replaceMinusSign(
    Math.abs(number) >= EXPONENT_THRESHOLD ? number.toExponential() : `${number}`,
  );
}

/** @type {(line: import("./fit.js").Line) => string} */
export const formatEquation = ({ b0, b1 }) =>
  `${formatFixed(b0)} ${formatFixed(b1).startsWith("−") ? "−" : "+"} ${formatFixed(Math.abs(b1))}x`;

/** @type {(count: number, noun: string) => string} */
export const formatCount = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
