/** The tables of tests and intervals, and their hand calculation. */

import { formatCount, formatNumber } from "../format.js";
import {
  addBrackets,
  addHat,
  createFraction,
  createOperand,
  createRow,
  createSqrt,
  createSquare,
  createSubscript,
  createSuperscript,
  renderChain,
} from "./mathml.js";
import {
  B0,
  B1,
  renderCalculation,
  renderStep,
  renderTable,
  SXX,
  X_BAR,
  Y_BAR,
} from "./step-elements.js";

/** @typedef {import("./mathml.js").Part} Part */
/** @typedef {import("../fit.js").Fit} Fit */
/** @typedef {import("./inference.js").Inference} Inference */
/** @typedef {import("./inference.js").Prediction} Prediction */

/** R's threshold. A smaller p-value says nothing more. */
const MIN_P_VALUE = 2.2e-16;
const [SE_B0, SE_B1] = [B0, B1].map((symbol) => createRow("SE", addBrackets(symbol)));
const [T_STAR, X_0, H_0, Y_HAT_0] = [
  createSuperscript("t", "*"),
  createSubscript("x", 0),
  createSubscript("h", 0),
  createSubscript(addHat("y"), 0),
];

/** @param {number} p */
const formatPValue = (p) =>
  p < MIN_P_VALUE ? `< ${formatNumber(MIN_P_VALUE)}` : formatNumber(Number(p.toPrecision(4)));

/** @param {number} fraction */
export const formatPercent = (fraction) => `${formatNumber(100 * fraction)}%`;

/** @param {Inference} inference */
export function renderCoefficientTable({ intercept, slope, level }) {
  const percent = formatPercent(level);
  const columns = [intercept, slope].map(({ estimate, se, t, p, interval }) => [
    ...[estimate, se, t].map(formatNumber),
    formatPValue(p),
    ...interval.map(formatNumber),
  ]);
  // One column for each coefficient fits a phone, where one row would not.
  const labels = [
    "Estimate",
    "Standard error",
    "t",
    "p-value",
    `Lower ${percent}`,
    `Upper ${percent}`,
  ];
  const rows = labels.map((label, index) => [label, ...columns.map((cells) => cells[index])]);
  return renderTable("Coefficients", ["Statistic", "Intercept", "Slope"], rows);
}

/** @type {(fit: Fit, inference: Inference) => Element} */
export function renderAnovaTable({ n, rss, tss }, { df, ess, mse, f, slope }) {
  const rows = [
    ["Regression", ...[1, ess, ess, f].map(formatNumber), formatPValue(slope.p)],
    ["Residual", ...[df, rss, mse].map(formatNumber), "", ""],
  ];
  const footer = ["Total", ...[n - 1, tss].map(formatNumber), "", "", ""];
  return renderTable(
    "Analysis of variance",
    ["Source", "df", "Sum of squares", "Mean square", "F", "p"],
    rows,
    { footer },
  );
}

/** @type {(prediction: Prediction, level: number) => Element} */
export function renderPredictionTable({ yHat, confidence, prediction }, level) {
  const rows = [
    ["Confidence", ...[yHat, ...confidence].map(formatNumber)],
    ["Prediction", ...[yHat, ...prediction].map(formatNumber)],
  ];
  const caption =
    "The confidence interval is for the mean response. The prediction interval is for one new response.";
  return renderTable(
    "Intervals at the new x",
    [`${formatPercent(level)} interval`, "Fitted", "Lower", "Upper"],
    rows,
    { caption },
  );
}

/** @type {(inference: Inference, names: string[]) => string} */
export function describeSlopeTest({ slope, level }, [xName, yName]) {
  const start = `At the ${formatPercent(1 - level)} level, the two-sided test`;
  const relationship = `a linear relationship between ${xName} and ${yName}`;
  return slope.p < 1 - level
    ? `${start} rejects the null hypothesis of a zero slope: there is evidence of ${relationship}.`
    : `${start} does not reject the null hypothesis of a zero slope: there is not enough evidence of ${relationship}.`;
}

/** @type {(symbol: Part, formula: Part[], substituted: Part[], interval: number[]) => Element} */
const renderInterval = (symbol, formula, substituted, [lower, upper]) =>
  renderChain(
    [symbol, "=", ...formula],
    ["≈", ...substituted],
    ["≈", addBrackets(lower, ",", createRow(upper))],
  );

/** @type {(fit: Fit, inference: Inference) => Element[]} */
export function renderInferenceSteps({ n, xBar, sxx, b1, rss, tss, rse }, inference) {
  const { intercept, slope, df, criticalValue, level, ess, mse, f } = inference;
  /** @type {(count: Part, mean: Part, sumOfSquares: Part) => Element} */
  const renderInterceptFactor = (count, mean, sumOfSquares) =>
    createSqrt(createFraction(1, count), "+", createFraction(createSquare(mean), sumOfSquares));
  return [
    renderStep(
      "Find the standard errors.",
      renderCalculation(
        SE_B1,
        [createFraction("RSE", createSqrt(SXX))],
        [createFraction(rse, createSqrt(sxx))],
        [rse, sxx],
        slope.se,
      ),
      renderCalculation(
        SE_B0,
        ["RSE", renderInterceptFactor("n", X_BAR, SXX)],
        [rse, renderInterceptFactor(n, createOperand(xBar), sxx)],
        [rse, xBar, sxx],
        intercept.se,
      ),
    ),
    renderStep(
      "Test the slope, and find its confidence interval.",
      renderCalculation(
        "t",
        [createFraction(B1, SE_B1)],
        [createFraction(b1, slope.se)],
        [b1, slope.se],
        slope.t,
      ),
      `With ${formatCount(df, "degree")} of freedom, the two-sided p-value is ${formatPValue(slope.p)}, and the critical value for ${formatPercent(level)} is ${formatNumber(criticalValue)}.`,
      renderInterval(
        "CI",
        [B1, "±", T_STAR, "×", SE_B1],
        [b1, "±", criticalValue, "×", slope.se],
        slope.interval,
      ),
    ),
    renderStep(
      "Fill in the ANOVA table.",
      renderCalculation("ESS", ["TSS", "−", "RSS"], [tss, "−", rss], [tss, rss], ess),
      renderCalculation(
        "MSE",
        [createFraction("RSS", createRow("n", "−", 2))],
        [createFraction(rss, df)],
        [rss],
        mse,
      ),
      renderCalculation(
        "F",
        [createFraction("MSR", "MSE")],
        [createFraction(ess, mse)],
        [ess, mse],
        f,
      ),
      "With one predictor, MSR equals ESS, and F is the square of t.",
    ),
  ];
}

/** @type {(fit: Fit, inference: Inference, prediction: Prediction) => Element} */
export function renderPredictionStep(
  { n, xBar, yBar, sxx, b1, rse },
  { criticalValue },
  prediction,
) {
  const { x0, yHat, leverage } = prediction;
  const [deviation, numericDeviation] = [
    addBrackets(X_0, "−", X_BAR),
    addBrackets(x0, "−", createOperand(xBar)),
  ];
  /** @type {(symbol: string, prefix: Part[], interval: number[]) => Element} */
  const renderMargin = (symbol, prefix, interval) =>
    renderInterval(
      symbol,
      [Y_HAT_0, "±", T_STAR, "×", "RSE", createSqrt(...prefix, H_0)],
      [yHat, "±", criticalValue, "×", rse, createSqrt(...prefix, leverage)],
      interval,
    );
  return renderStep(
    "Predict at the new value.",
    // The centred form is safe from the rounding of the slope.
    renderCalculation(
      Y_HAT_0,
      [Y_BAR, "+", B1, deviation],
      [yBar, "+", createOperand(b1), numericDeviation],
      [yBar, b1, x0, xBar],
      yHat,
    ),
    renderCalculation(
      H_0,
      [createFraction(1, "n"), "+", createFraction(createSquare(deviation), SXX)],
      [createFraction(1, n), "+", createFraction(createSquare(numericDeviation), sxx)],
      [x0, xBar, sxx],
      leverage,
    ),
    renderMargin("CI", [], prediction.confidence),
    renderMargin("PI", [1, "+"], prediction.prediction),
  );
}
