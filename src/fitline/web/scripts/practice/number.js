// Parses one number, in any of the usual conventions for the decimal mark and digit groups.

/**
 * @typedef {object} Reading
 * @property {number} value With any per cent sign applied.
 * @property {number} step The place value of the last digit typed. An expression is exact, so has 0.
 * @property {string} canonical The same answer, written so that it has one reading.
 * @property {boolean} [isPercent]
 * @property {boolean} [isTruncated] It ends in an ellipsis, so its last digit is not rounded.
 */

/** The formats of an unsigned number. Each captures the integer part, then the decimals. */
const FORMATS = [
  /^(\d*)(?:\.(\d*))?$/, // 1.45  .6  3.
  /^(\d*),(\d+)$/, // 1,45
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/, // 1,449.5
  /^([1-9]\d{0,2}(?:\.\d{3})+),(\d+)$/, // 1.449,5
  /^([1-9]\d{0,2}(?:\.\d{3}){2,})()$/, // 1.449.000
  /^([1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,](\d*))?$/, // 1 449
  /^(\d*)[.,]((?:\d{3} )+\d{1,3})$/, // 0.894 427
];

/** @param {string} text @returns {Reading[]} */
export function parseDecimal(text) {
  if (!/\d/.test(text)) return [];
  return FORMATS.flatMap((format) => {
    const match = format.exec(text);
    if (!match) return [];
    const [integer = "", decimals = ""] = match.slice(1).map((part) => part?.replace(/\D/g, ""));
    const canonical = (integer || "0") + (decimals && `.${decimals}`);
    return [{ value: Number(canonical), step: 10 ** -decimals.length, canonical }];
  });
}

/** A signed number, perhaps in scientific notation. @param {string} text @returns {Reading[]} */
export function parseNumber(text) {
  const pattern = /^([+-]?) ?(.*?)(?: ?(?:e|[x*] ?10 ?\^) ?(?:([+-]?\d+)|\(([+-]?\d+)\)))?$/i;
  const [, sign, digits = "", bare, exponent = bare] = pattern.exec(text) ?? [];
  return parseDecimal(digits).map(({ step, canonical }) => {
    const magnitude = exponent ? `${canonical}e${exponent}` : canonical;
    return {
      value: Number(sign + magnitude),
      step: step * 10 ** Number(exponent ?? 0),
      canonical: (sign === "-" ? "−" : "") + magnitude,
    };
  });
}
