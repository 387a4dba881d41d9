/** Formulas in native MathML, so that the browser needs no TeX engine. */

import { createElement } from "fitline/site/dom.js";
import { formatNumber, isExact } from "../format.js";

/** @typedef {Element | string | number} Part A string is a letter, a name or an operator. */

/** @type {(tag: string, children: (Element | string)[], attributes?: Record<string, string>) => Element} */
function createMathElement(tag, children, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {number} value @returns {Element} */
function renderNumber(value) {
  if (value < 0) return createRow("−", -value);
  const [digits, exponent] = formatNumber(value).split(/e\+?/);
  const mantissa = createMathElement("mn", [digits]);
  return exponent
    ? createRow(mantissa, "×", createSuperscript(10, createMathElement("mn", [exponent])))
    : mantissa;
}

/** @param {Part} part @returns {Element} */
function toElement(part) {
  if (typeof part === "number") return renderNumber(part);
  if (typeof part !== "string") return /** @type {Element} */ (part.cloneNode(true));
  if (/\p{L}/u.test(part)) return createMathElement("mi", [part]);
  return createMathElement("mo", [part], { stretchy: "false" });
}

/** @type {(tag: string, attributes?: Record<string, string>) => (...parts: Part[]) => Element} */
const createBuilder =
  (tag, attributes) =>
  (...parts) =>
    createMathElement(tag, parts.map(toElement), attributes);

export const createRow = createBuilder("mrow");
export const createFraction = createBuilder("mfrac");
export const createSqrt = createBuilder("msqrt");
export const createSubscript = createBuilder("msub");
export const createSuperscript = createBuilder("msup");
export const createInlineMath = createBuilder("math");
const createDisplayMath = createBuilder("math", { displaystyle: "true" });
const createAccent = createBuilder("mover", { accent: "true" });

export const addHat = (/** @type {string} */ letter) => createAccent(letter, "ˆ");
export const addBar = (/** @type {string} */ letter) => createAccent(letter, "¯");
export const createSquare = (/** @type {Part} */ part) => createSuperscript(part, 2);

/** @type {(...parts: Part[]) => Element} */
export const addBrackets = (...parts) => createRow("(", createRow(...parts), ")");

/** A number that follows an operator: in brackets if it is negative. @param {number} value */
export const createOperand = (value) => (value < 0 ? addBrackets(value) : value);

/** The relation that holds once these numbers are rounded for display. @param {number[]} values */
export const selectRelation = (...values) => (values.every(isExact) ? "=" : "≈");

/**
 * A chain of equalities. Browsers do not break MathML, so each link is an element that can wrap.
 * The empty mspace keeps a leading sign spaced as a relation.
 * @param {Part[][]} links
 */
export const renderChain = (...links) =>
  createElement(
    "div",
    { class: "chain scroller" },
    ...links.map((link) => createDisplayMath(createMathElement("mspace", []), ...link)),
  );

/** One of these formulas as a line of text. @type {(element: Element) => string} */
export function convertMathToText(element) {
  const parts = [...element.children].map(convertMathToText);
  const group = (/** @type {string} */ text) => (/[ /]/.test(text) ? `(${text})` : text);
  const text = element.textContent;
  switch (element.localName) {
    case "mfrac":
      return `${group(parts[0])} / ${group(parts[1])}`;
    case "msqrt":
      return `√(${parts.join("")})`;
    case "msub":
      return parts.join(/^\d/.test(parts[1]) ? "" : "_");
    case "msup":
      return parts[0] + ({ 2: "²", "*": "*" }[parts[1]] ?? `^${parts[1]}`);
    case "mover":
      return parts[0] + (parts[1] === "ˆ" ? "\u0302" : "\u0304");
    case "mo": {
      const isBinary = element.previousElementSibling && /[=≈+−×±]/.test(text);
      return isBinary ? ` ${text} ` : text.replace(",", ", ");
    }
    default:
      return parts.length ? parts.join("") : text;
  }
}
