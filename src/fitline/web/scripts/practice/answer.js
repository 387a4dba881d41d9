// Parses an answer as a student writes it: a name, then a number or expression, then a unit.

import { parseExpression } from "./expression.js";
import { parseNumber } from "./number.js";

/** @typedef {import("./number.js").Reading} Reading */

const MAX_LENGTH = 200;
const FORMAT_HINT = "Type one number or calculation, such as 1.45, −3/5 or sqrt(2.1).";

/** Each pattern with its replacement, in order. */
const NORMALIZATIONS = /** @type {[RegExp, any][]} */ ([
  [/[！-～]/g, (/** @type {string} */ fullWidth) => fullWidth.normalize("NFKC")],
  [/\p{Cf}/gu, ""], // invisible characters that come with a paste
  [/[¼-¾⅐-⅞]/g, (/** @type {string} */ fraction) => ` ${fraction.normalize("NFKC")}`],
  [/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (/** @type {string} */ power) => `^${power.normalize("NFKC")}`],
  [/\s+/g, " "],
  [/[−‐-―]|\b(?:minus|negative)\b/gi, "-"],
  [/[⁄∕÷]/g, "/"],
  [/\*\*/g, "^"],
  [/(?<=^\D*\d+)·(?=\d)/g, "."], // a raised decimal point
  [/[×·⋅]|\\?\btimes\b|\\cdot/g, "*"],
  [/\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}/g, "(($1)/($2))"],
  [/[{[]/g, "("],
  [/[}\]]/g, ")"],
  [/\\?(?:sqrt|(?<!cube )(?:square )?root(?: of)?) ?/gi, "√"],
  [/ ?\bsquared\b/gi, "^2"],
  [/π/g, "pi"],
  [/\\%|(?<=[\d ])(?:per ?cent|pct)\b/gi, "%"],
  [/\\approx|[≈≃≅~]/g, "="],
  [/\.{2,}/g, "…"],
  [/(?<=\d) ?\. (?=\d)|(?<=\d) \.(?=\d)/g, "."],
]);
// A second answer, a bound or a negation is not one value.
const NOT_ONE_VALUE = /\b(?:or|not|than|over|under|least|most)\b|[<>≤≥≠±;]|!=|\+\/?-/i;
const PRECISION_NOTE =
  /,? ?\(?(?:to )?(?<![\d.])\d ?(?:d\.?p|s\.?f|decimal places?|sig[a-z. ]*)\.?\)?$/i;
const NAME_PREFIX =
  /^.*(?:=|[^\d ] ?:|\bis\b)|^(?!pi\b|abs\b|exp\b|ln\b|log\b|e\b)\p{L}[\p{L}. ]+ /iu;
const UNIT_SUFFIX =
  /(?<=[\d)%….]) ?(?:\(\p{L}[\p{L} /]*\)|\/?[\p{L}°£$€](?:[\p{L}°£$€%/*. '’-]|\^-?\d|(?<=m|ft)[23])*)$/u;
// These change the value, so they are no unit.
const NUMBER_WORD =
  /\b(?:pi|e|x|cubed|factorial|plus|hal(?:f|ves)|(?:third|quarter|fifth|tenth|hundredth)s?)\b/i;
const MULTIPLIERS = /** @type {const} */ ([
  [/^ ?(?:k|thousand)\b/i, 3],
  [/^ ?million\b/i, 6],
  [/^ ?(?:bn|billion)\b/i, 9],
]);

/**
 * Every reading of `input`: one if it is clear, several if the student must choose, or an error.
 * @param {string} input
 * @returns {{readings: Reading[], error: string}}
 */
export function parseAnswer(input) {
  if (input.length > MAX_LENGTH)
    return refuse(`That is over ${MAX_LENGTH} characters. ${FORMAT_HINT}`);
  const text = NORMALIZATIONS.reduce((result, rule) => result.replace(...rule), input).trim();
  if (!text) return refuse("Type your answer first.");
  if (NOT_ONE_VALUE.test(text)) return refuse(FORMAT_HINT);

  const quantity = text
    .replace(PRECISION_NOTE, "")
    .replace(NAME_PREFIX, "")
    .replace(/^ ?(?:about|approx\w*\.?|roughly) /i, "")
    .replace(/^([ +-]*)[£$€]/, "$1")
    .replace(/(?<=[\d)%])\.$/, "")
    .trim();
  let readings = parseValue(quantity);
  const unit = UNIT_SUFFIX.exec(quantity);
  if (!readings.length && unit && !NUMBER_WORD.test(unit[0])) {
    readings = parseValue(quantity.slice(0, unit.index));
    // In "64 thousand dollars", the question's unit may be the dollar or the thousand.
    const [, exponent] = MULTIPLIERS.find(([pattern]) => pattern.test(unit[0])) ?? [];
    if (exponent) readings.push(...readings.map((reading) => scaleReading(reading, exponent)));
  }
  if (!readings.length) return refuse(FORMAT_HINT);
  if (readings.every(({ value }) => Number.isFinite(value))) return { readings, error: "" };
  return refuse("That has no finite value. Look for a division by zero, or a negative root.");
}

/** @param {string} error */
function refuse(error) {
  return { readings: [], error };
}

/** @param {string} text @returns {Reading[]} */
function parseValue(text) {
  const [, body = "", ellipsis, percent] = /^(.*?) ?(…?) ?(%?)$/.exec(text) ?? [];
  const numbers = parseNumber(body);
  const divisor = percent ? 100 : 1;
  return (numbers.length ? numbers : parseExpression(body)).map(({ value, step, canonical }) => ({
    value: value / divisor,
    step: step / divisor,
    canonical: canonical + ellipsis + percent,
    isPercent: Boolean(percent),
    isTruncated: Boolean(ellipsis),
  }));
}

/** @param {Reading} reading @param {number} exponent @returns {Reading} */
function scaleReading({ value, step }, exponent) {
  const scaled = Number((value * 10 ** exponent).toPrecision(15));
  return { value: scaled, step: step * 10 ** exponent, canonical: String(scaled) };
}
