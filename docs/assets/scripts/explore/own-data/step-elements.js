/** The symbols and building blocks of the working, in the notation of the course. */

import { createElement } from "fitline/site/dom.js";
import {
  addBar,
  addHat,
  createRow,
  createSubscript,
  renderChain,
  selectRelation,
} from "./mathml.js";

/** @typedef {import("./mathml.js").Part} Part */

export const [X_BAR, Y_BAR] = [addBar("x"), addBar("y")];
export const [B0, B1] = [createSubscript(addHat("β"), 0), createSubscript(addHat("β"), 1)];
export const [SXX, SXY] = [
  createSubscript("S", createRow("x", "x")),
  createSubscript("S", createRow("x", "y")),
];

/**
 * A quantity, its formula, the formula with `inputs` substituted, and the result.
 * @type {(symbol: Part, formula: Part[], substituted: Part[], inputs: number[], result: number) => Element}
 */
export const renderCalculation = (symbol, formula, substituted, inputs, result) =>
  renderChain(
    [symbol, "=", ...formula],
    [selectRelation(...inputs), ...substituted],
    [selectRelation(...inputs, result), result],
  );

/** @type {(title: string, ...content: (Element | string)[]) => Element} */
export const renderStep = (title, ...content) =>
  createElement(
    "li",
    {},
    createElement("strong", {}, title),
    ...content.map((part) => (typeof part === "string" ? createElement("p", {}, part) : part)),
  );

/**
 * The first cell of each row is its heading.
 * @param {string} label
 * @param {(Element | string)[]} headings
 * @param {string[][]} rows
 * @param {{footer?: string[], caption?: string}} [options]
 */
export function renderTable(label, headings, rows, { footer, caption } = {}) {
  /** @param {string[]} cells */
  const renderRow = ([heading, ...cells]) =>
    createElement(
      "tr",
      {},
      createElement("th", { scope: "row" }, heading),
      ...cells.map((cell) => createElement("td", {}, cell)),
    );
  const headingCells = headings.map((heading) => createElement("th", { scope: "col" }, heading));
  const table = createElement(
    "table",
    { class: "working-table" },
    ...(caption ? [createElement("caption", {}, caption)] : []),
    createElement("thead", {}, createElement("tr", {}, ...headingCells)),
    createElement("tbody", {}, ...rows.map(renderRow)),
    ...(footer ? [createElement("tfoot", {}, renderRow(footer))] : []),
  );
  return createElement("div", { class: "scroller", role: "group", "aria-label": label }, table);
}
