/** The hand calculation of the line and its measures of fit, in the order of the course. */

import { fsum, range } from "d3-array";
import { createElement } from "fitline/site/dom.js";
import { formatNumber, isExact } from "../format.js";
import {
  addBrackets,
  addHat,
  createFraction,
  createInlineMath,
  createOperand,
  createRow,
  createSqrt,
  createSquare,
  createSubscript,
  renderChain,
  selectRelation,
} from "./mathml.js";
import { zeroIfNegligible } from "./roundoff.js";
import {
  B0,
  B1,
  renderCalculation,
  renderStep,
  renderTable,
  SXX,
  SXY,
  X_BAR,
  Y_BAR,
} from "./step-elements.js";

/** @typedef {import("./mathml.js").Part} Part */
/** @typedef {import("../fit.js").Fit} Fit */

const MAX_ROW_COUNT = 40;
const ABRIDGED_ROW_COUNT = 8;

const [X_I, Y_I, E_I, Y_HAT_I] = ["x", "y", "e", addHat("y")].map((symbol) =>
  createSubscript(symbol, "i"),
);
const [X_DEVIATION, Y_DEVIATION] = [createRow(X_I, "−", X_BAR), createRow(Y_I, "−", Y_BAR)];

/** @param {Fit} fit */
const renderEquation = ({ b0, b1 }) =>
  renderChain([addHat("y"), selectRelation(b0, b1), b0, b1 < 0 ? "−" : "+", Math.abs(b1), "x"]);

/** The line, and where rounding its slope would spoil predictions, its centred form. @param {Fit} fit */
export function renderLine(fit) {
  const { n, sxx, xBar, yBar, b1 } = fit;
  if (isExact(b1) || Math.abs(xBar) < 100 * Math.sqrt(sxx / n)) return [renderEquation(fit)];
  const deviation = addBrackets("x", xBar < 0 ? "+" : "−", Math.abs(xBar));
  return [
    renderEquation(fit),
    createElement(
      "p",
      {},
      "Your predictor is far from zero, which magnifies the rounding of the slope. Predict from the means instead:",
    ),
    renderChain([addHat("y"), "≈", yBar], [b1 < 0 ? "−" : "+", Math.abs(b1), deviation]),
  ];
}

/** @type {(symbol: Part, term: Part, total: number) => Element} */
const renderSum = (symbol, term, total) =>
  renderChain([symbol, "=", "∑", term], [selectRelation(total), total]);

/** @type {(label: string, columns: [heading: Part, values: number[]][]) => Element} */
function renderColumnSums(label, columns) {
  const n = columns[0][1].length;
  const isAbridged = n > MAX_ROW_COUNT;
  const magnitudes = columns.map(([, values]) =>
    values.reduce((total, value) => total + Math.abs(value), 0),
  );
  const rows = range(isAbridged ? ABRIDGED_ROW_COUNT : n).map((index) => [
    `${index + 1}`,
    ...columns.map(([, values], column) =>
      formatNumber(zeroIfNegligible(values[index], magnitudes[column] / n)),
    ),
  ]);
  if (isAbridged) rows.push(rows[0].map(() => "⋮"));
  const sums = columns.map(([, values], column) =>
    formatNumber(zeroIfNegligible(fsum(values), magnitudes[column])),
  );
  const headings = ["i", ...columns.map(([heading]) => heading)].map((part) =>
    createInlineMath(part),
  );
  const caption = `The first ${ABRIDGED_ROW_COUNT} rows. The sums, and the CSV file, cover all ${n.toLocaleString("en")}.`;
  return renderTable(label, headings, rows, {
    footer: ["Sum", ...sums],
    caption: isAbridged ? caption : undefined,
  });
}

/** @param {Fit} fit */
function renderMeasuresOfFit({ n, rss, tss, r2, r, rse }) {
  const r2Content =
    tss === 0
      ? [
          "Every y is the same, so the TSS is zero. With no variation to explain, R² and r are undefined.",
        ]
      : [
          renderCalculation(
            createSquare("R"),
            [1, "−", createFraction("RSS", "TSS")],
            [1, "−", createFraction(rss, tss)],
            [rss, tss],
            r2,
          ),
          renderChain(
            ["r", "=", createRow(...(r < 0 ? ["−"] : []), createSqrt(createSquare("R")))],
            [selectRelation(r), r],
          ),
          "The correlation takes the sign of the slope.",
        ];
  const rseContent =
    n > 2
      ? renderCalculation(
          "RSE",
          [createSqrt(createFraction("RSS", createRow("n", "−", 2)))],
          [createSqrt(createFraction(rss, n - 2))],
          [rss],
          rse,
        )
      : "A line passes through any two points, so no degrees of freedom are left. The RSE needs at least three.";
  return renderStep("Measure the fit.", ...r2Content, rseContent);
}

/** @type {(data: import("../fit.js").Data, fit: Fit) => Element[]} */
export function renderLineSteps({ x, y }, fit) {
  const { n, xBar, yBar, dx, dy, sxx, sxy, b0, b1, e, rss, tss } = fit;
  const squareEach = (/** @type {number[]} */ values) => values.map((value) => value ** 2);
  /** @type {(symbol: Part, term: Part, mean: number) => Element} */
  const renderMean = (symbol, term, mean) =>
    renderCalculation(
      symbol,
      [createFraction(createRow("∑", term), "n")],
      [createFraction(mean * n, n)],
      [mean * n],
      mean,
    );
  const product = createRow(addBrackets(X_DEVIATION), addBrackets(Y_DEVIATION));

  return [
    renderStep("Find the means.", renderMean(X_BAR, X_I, xBar), renderMean(Y_BAR, Y_I, yBar)),
    renderStep(
      "Find the deviations from the means, multiply, and add up.",
      renderColumnSums("Deviations from the means", [
        [X_I, x],
        [Y_I, y],
        [X_DEVIATION, dx],
        [Y_DEVIATION, dy],
        [product, dx.map((value, index) => value * dy[index])],
        [createSquare(addBrackets(X_DEVIATION)), squareEach(dx)],
      ]),
      renderSum(SXY, product, sxy),
      renderSum(SXX, createSquare(addBrackets(X_DEVIATION)), sxx),
    ),
    renderStep(
      "Divide, for the slope.",
      renderCalculation(B1, [createFraction(SXY, SXX)], [createFraction(sxy, sxx)], [sxy, sxx], b1),
    ),
    renderStep(
      "Pass the line through the means, for the intercept.",
      renderCalculation(
        B0,
        [Y_BAR, "−", B1, X_BAR],
        [yBar, "−", createOperand(b1), "×", createOperand(xBar)],
        [yBar, b1, xBar],
        b0,
      ),
      renderEquation(fit),
    ),
    renderStep(
      "Find each residual, and square it.",
      renderColumnSums("Fitted values and residuals", [
        [Y_I, y],
        [Y_HAT_I, fit.yHat],
        [createRow(E_I, "=", Y_I, "−", Y_HAT_I), e],
        [createSquare(E_I), squareEach(e)],
        [createSquare(addBrackets(Y_DEVIATION)), squareEach(dy)],
      ]),
      "Check your own residuals here: they must sum to zero.",
      renderSum("RSS", createSquare(E_I), rss),
      renderSum("TSS", createSquare(addBrackets(Y_DEVIATION)), tss),
    ),
    renderMeasuresOfFit(fit),
  ];
}
