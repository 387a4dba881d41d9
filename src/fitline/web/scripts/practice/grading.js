// Compares a student's number with a question's key and its known mistakes.

import { parseAnswer } from "./answer.js";

/** @typedef {import("./number.js").Reading} Reading */
/** @typedef {Reading & {exact: number}} Target A printed number, and what it was rounded from. */
/** @typedef {(answer: Reading, target: Target) => boolean} Matcher */

/**
 * @param {string} printed As the page shows it, where a comma only ever groups thousands.
 * @param {string | undefined} exact
 * @returns {Target}
 */
export function parseTarget(printed, exact) {
  const [reading] = parseAnswer(printed.replaceAll(",", "")).readings;
  if (!reading) throw new Error(`The option "${printed}" is not a number.`);
  return { ...reading, exact: exact === undefined ? reading.value : Number(exact) };
}

/** @param {Target} target */
export function isRounded(target) {
  return !isWithin(target.value, target.exact, target.step * 1e-9); // a zero has roundoff error
}

/** @param {Target} key */
export function describePrecision(key) {
  const [digits = "", exponent] = key.canonical.replace("%", "").split("e");
  const places = digits.split(".")[1]?.length ?? 0;
  if (exponent) return `${places + 1} significant figure${places ? "s" : ""}`;
  const unit = key.isPercent ? " of a per cent" : "";
  if (places) return `${places} decimal place${places > 1 ? "s" : ""}${unit}`;
  return key.isPercent ? "the nearest per cent" : "the nearest whole number";
}

/**
 * @param {Reading} answer
 * @param {Target} key
 * @param {Target[]} mistakes
 * @param {number[]} [acceptedRange] The lowest and highest result that rounded steps can give.
 * @returns {"right" | "accepted" | "coarse" | "close" | "sign" | "wrong" | number} A number is an
 *   index into `mistakes`.
 */
export function gradeNumericAnswer(answer, key, mistakes, acceptedRange) {
  // Asked for a percentage, a student may well omit the sign.
  const asPercent = { ...answer, value: answer.value / 100, step: answer.step / 100 };
  const forms = key.isPercent && !answer.isPercent ? [answer, asPercent] : [answer];
  /** @param {Matcher} matches */
  const matchesKey = (matches) => forms.some((form) => matches(form, key));
  /** @param {Matcher} matches */
  const findMistake = (matches) =>
    mistakes.findIndex((mistake) => forms.some((form) => matches(form, mistake)));
  /** @type {Matcher} */
  const isAccepted = ({ value }) => {
    if (!acceptedRange) return false;
    const [low, high] = acceptedRange;
    return isWithin(value, (low + high) / 2, (high - low) / 2);
  };

  for (const matches of [isPrintedValue, isAsPrecise]) {
    if (matchesKey(matches)) return "right";
    if (findMistake(matches) >= 0) return findMistake(matches);
  }
  if (matchesKey(isAccepted)) return "accepted";
  if (matchesKey(isCoarser)) return "coarse";
  if (findMistake(isCoarser) >= 0) return findMistake(isCoarser);
  if (matchesKey(isClose)) return "close";
  return matchesKey((form) => isAsPrecise({ ...form, value: -form.value }, key)) ? "sign" : "wrong";
}

/** @type {Matcher} */
function isPrintedValue(answer, target) {
  return isWithin(answer.value, target.value, 0);
}

/** Extra digits are right where the target was rounded. But 0.64 is not an exact 0.6. @type {Matcher} */
function isAsPrecise(answer, target) {
  if (isPrintedValue(answer, target)) return true;
  if (!isRounded(target) || answer.step > target.step * 1.5) return false;
  const omittedDigits = answer.isTruncated ? (Math.sign(answer.value) * answer.step) / 2 : 0;
  return [0, omittedDigits].some((offset) =>
    isWithin(answer.value + offset, target.exact, target.step / 2),
  );
}

/** @type {Matcher} */
function isCoarser(answer, target) {
  if (answer.value === 0) return false;
  const trailingZeroCount = /^−?\d+?(0*)$/.exec(answer.canonical)?.[1]?.length ?? 0;
  const step = answer.step * 10 ** trailingZeroCount;
  // An integer is more often a guess than a rounding, so it must also be near.
  const tolerance = step < 1 ? step / 2 : Math.min(step / 2, Math.abs(target.exact) / 10);
  return step > target.step * 1.5 && isWithin(answer.value, target.exact, tolerance);
}

/** Wrong in the last digit, as when an intermediate value was rounded. @type {Matcher} */
function isClose(answer, target) {
  const tolerance = Math.min(2 * target.step, Math.abs(target.exact) / 50);
  return isRounded(target) && isWithin(answer.value, target.exact, tolerance);
}

/** @param {number} a @param {number} b @param {number} tolerance */
function isWithin(a, b, tolerance) {
  return Math.abs(a - b) <= tolerance + 1e-9 * Math.max(Math.abs(a), Math.abs(b));
}
