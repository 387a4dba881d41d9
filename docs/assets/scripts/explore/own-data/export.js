/** The results as plain text, and each point's values as CSV. */

import { queryAll } from "fitline/site/dom.js";
import Papa from "papaparse";
import { computeInfluence } from "./inference.js";
import { convertMathToText } from "./mathml.js";

/** @type {(node: Node) => string} */
const getInlineText = (node) => {
  if (!(node instanceof Element)) return node.textContent ?? "";
  return node.localName === "math"
    ? convertMathToText(node)
    : [...node.childNodes].map(getInlineText).join("");
};

/** Tables are tab-separated, so they paste into a spreadsheet. @param {HTMLElement} results */
export function formatReport(results) {
  let stepNumber = 0;
  const lines = queryAll(results, "h2, h3, p, .chain, .readouts > div, li > strong, tr, caption")
    .filter((element) => !element.closest("[hidden], .screen-only, .plots"))
    .map((element) => {
      if (element.matches("tr, .readouts > div"))
        return [...element.children].map(getInlineText).join("\t");
      const text = getInlineText(element).replace(/\s+/g, " ").trim();
      if (element.matches("h2, h3")) return `\n${text}`;
      return element.matches("strong") ? `\n${++stepNumber}. ${text}` : text;
    });
  return `${lines.filter(Boolean).join("\n").trim().replaceAll("−", "-")}\n`;
}

/** @param {import("./results.js").Analysis} analysis */
export function formatCsv({ data, fit, names, inference }) {
  const influence = inference && computeInfluence(fit);
  const columns = Object.entries({
    // The prefix keeps a spreadsheet from taking a name for a formula, a date or a number.
    [`x: ${names[0]}`]: data.x,
    [`y: ${names[1]}`]: data.y,
    "x - mean": fit.dx,
    "y - mean": fit.dy,
    "product of deviations": fit.dx.map((value, index) => value * fit.dy[index]),
    "(x - mean)^2": fit.dx.map((value) => value ** 2),
    "(y - mean)^2": fit.dy.map((value) => value ** 2),
    fitted: fit.yHat,
    residual: fit.e,
    "residual^2": fit.e.map((value) => value ** 2),
    ...(influence && {
      leverage: influence.leverages,
      "standardised residual": influence.standardized,
      "Cook's distance": influence.cooksDistances,
    }),
  });
  /** @type {(value: number, column: number) => number | string} */
  const roundComputed = (value, column) => {
    if (!Number.isFinite(value)) return "";
    return column < 2 ? value : Number(value.toPrecision(12));
  };
  const rows = data.x.map((_, index) =>
    columns.map(([, values], column) => roundComputed(values[index], column)),
  );
  // Excel needs the byte-order mark to read UTF-8.
  return `\uFEFF${Papa.unparse({ fields: columns.map(([name]) => name), data: rows })}\r\n`;
}
