// Evaluates arithmetic from jsep's syntax tree. The reader's text is never run as code.

import jsep from "jsep";
import { parseDecimal } from "./number.js";

jsep.addBinaryOp("^", 11, true);

/** @type {Map<string, (left: number, right: number) => number>} */
const BINARY_OPERATORS = new Map([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["/", (left, right) => left / right],
  ["^", (left, right) => left ** right],
]);
/** @type {Map<string, (operand: number) => number>} */
const FUNCTIONS = new Map([
  ["+", (operand) => operand],
  ["-", (operand) => -operand],
  ["~", Math.sqrt], // jsep would read √ as a letter
  ["abs", Math.abs],
  ["exp", Math.exp],
  ["ln", Math.log],
  ["log", Math.log], // as in R and NumPy
  ["group", (operand) => operand],
]);
const CONSTANTS = new Map([
  ["pi", Math.PI],
  ["e", Math.E],
]);
const NUMBER_TOKEN = /[\d.,]*\d(?: \d{3}(?!\d))*(?:[.,]\d+)?/g;

/**
 * The readings of `text`: none if it is not arithmetic, and two if a comma in it is ambiguous.
 * @param {string} text
 * @returns {import("./number.js").Reading[]}
 */
export function parseExpression(text) {
  const unmixed = text.replace(/(?<![\d.,])(\d+) (\d+) ?\/ ?(\d+)(?![\d.,])/g, expandMixedNumber);
  const spellings = [0, -1].map((index) =>
    unmixed.replace(NUMBER_TOKEN, (token) => parseDecimal(token).at(index)?.canonical ?? "?"),
  );
  return [...new Set(spellings)].flatMap((canonical) => {
    const source = canonical
      .toLowerCase()
      .replace(/(?<=[\d)]) ?x ?(?=[\d(√-])/g, "*")
      .replace(/(?<=[\d)]) ?(?=[(√]|pi|abs|exp|ln|log)|(?<=\)) ?(?=\d)/g, "*")
      .replaceAll("√", "~")
      .replace(/(?<![a-z] ?)\(/g, "group("); // jsep keeps no brackets, and (-2)^2 is not -2^2
    try {
      return [{ value: evaluateNode(jsep(source)), step: 0, canonical }];
    } catch {
      return [];
    }
  });
}

/** @type {(match: string, ...parts: string[]) => string} */
function expandMixedNumber(match, integer, numerator, denominator) {
  const isProper = Number(numerator) < Number(denominator);
  return isProper ? `(${integer}+${numerator}/${denominator})` : match;
}

/** @param {any} node A jsep expression. @returns {number} */
function evaluateNode(node) {
  if (node.type === "Literal" && typeof node.value === "number") return node.value;
  if (node.type === "Identifier") return getRequired(CONSTANTS, node.name);
  if (node.type === "UnaryExpression") {
    return getRequired(FUNCTIONS, node.operator)(evaluateNode(node.argument));
  }
  if (node.type === "CallExpression" && node.arguments.length === 1) {
    return getRequired(FUNCTIONS, node.callee.name)(evaluateNode(node.arguments[0]));
  }
  if (node.type !== "BinaryExpression") throw new SyntaxError(`Unsupported node: ${node.type}`);
  if (node.operator === "^" && node.left.type === "UnaryExpression") {
    // In jsep, as in no textbook, a sign binds more tightly than a power.
    return evaluateNode({ ...node.left, argument: { ...node, left: node.left.argument } });
  }
  const operate = getRequired(BINARY_OPERATORS, node.operator);
  return operate(evaluateNode(node.left), evaluateNode(node.right));
}

/** @template Value @param {Map<string, Value>} table @param {string} name */
function getRequired(table, name) {
  const value = table.get(name);
  if (value === undefined) throw new SyntaxError(`Unsupported name or operator: ${name}`);
  return value;
}
