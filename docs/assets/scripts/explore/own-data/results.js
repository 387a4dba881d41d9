/** The fitted line, its tests and intervals, its plots and its working. */

import { extent } from "d3-array";
import { downloadText } from "fitline/site/files.js";
import { fitLine } from "../fit.js";
import { formatNumber } from "../format.js";
import { formatCsv, formatReport } from "./export.js";
import { computeInference, predictAt } from "./inference.js";
import {
  describeSlopeTest,
  formatPercent,
  renderAnovaTable,
  renderCoefficientTable,
  renderInferenceSteps,
  renderPredictionStep,
  renderPredictionTable,
} from "./inference-steps.js";
import { parseNumber, quoteCell } from "./input/cells.js";
import { renderLine, renderLineSteps } from "./line-steps.js";
import { mountPlots } from "./plots.js";
import { zeroRoundoffErrors } from "./roundoff.js";

/**
 * @typedef {object} Analysis
 * @property {import("../fit.js").Data} data
 * @property {import("../fit.js").Fit} fit
 * @property {string[]} names Of x and y.
 * @property {import("./inference.js").Inference} [inference] Absent if there is no residual variation.
 * @property {import("./inference.js").Prediction} [prediction]
 */

/** The value of the field for a new x, or why it has none. @param {string} text */
function parseNewX(text) {
  const values = [...new Set(Object.values(parseNumber(text)).filter(Number.isFinite))];
  if (values.length === 1 || (values.length && !text.includes(","))) return { x0: values[0] };
  if (values.length)
    return { message: `${quoteCell(text)} could be ${values.join(" or ")}. Type one of those.` };
  return { message: text && `${quoteCell(text)} is not a number.` };
}

export class Results {
  /** @type {Analysis | undefined} */
  analysis;
  /** @type {Element[]} */
  lineSteps = [];

  /** @param {import("../controls.js").Controls} controls */
  constructor(controls) {
    this.controls = controls;
    this.showPlots = mountPlots(controls);
    const getReport = () => formatReport(controls.getPart("results"));
    controls.onClick("print", () => print());
    controls.onClick("copy", async () => {
      try {
        await navigator.clipboard.writeText(getReport());
        controls.setText({ "export-status": "Copied." });
      } catch {
        controls.setText({
          "export-status": "This browser does not allow copying. Download the text instead.",
        });
      }
    });
    controls.onClick("download-text", () =>
      downloadText("regression.txt", getReport(), "text/plain;charset=utf-8"),
    );
    controls.onClick("download-csv", () => {
      if (this.analysis) downloadText("regression.csv", formatCsv(this.analysis), "text/csv");
    });
  }

  /**
   * Throws a FitError if no line fits.
   * @type {(data: import("../fit.js").Data, names: string[], description: string) => void}
   */
  showFit(data, names, description) {
    const { controls } = this;
    const fit = zeroRoundoffErrors(fitLine(data));
    const [xName, yName] = names;
    const change =
      fit.b1 === 0
        ? "no change"
        : `a ${fit.b1 > 0 ? "rise" : "fall"} of ${formatNumber(Math.abs(fit.b1))}`;
    this.analysis = { data, fit, names };
    this.lineSteps = renderLineSteps(data, fit);
    controls.getPart("equation").replaceChildren(...renderLine(fit));
    controls.setText({
      description,
      meaning: `On average, one more unit of ${xName} goes with ${change} in ${yName}.`,
      intercept: formatNumber(fit.b0),
      slope: formatNumber(fit.b1),
      rss: formatNumber(fit.rss),
      r2: formatNumber(fit.r2),
      rse: formatNumber(fit.rse),
    });
    controls.setVisible({ results: true });
    this.showInference();
  }

  /** Update all that depends on the confidence level or on the new x. */
  showInference() {
    if (!this.analysis) return;
    const { controls } = this;
    const { data, fit, names } = this.analysis;
    const level = Number(controls.getInput("level").value);
    const inference = fit.rse > 0 ? computeInference(fit, level) : undefined;
    const { x0, message } = parseNewX(controls.getInput("new-x").value.trim());
    const prediction =
      inference && x0 !== undefined ? predictAt(fit, inference.criticalValue, x0) : undefined;
    this.analysis = { data, fit, names, inference, prediction };

    controls.setVisible({ inference: Boolean(inference), "no-inference": !inference });
    controls.setText({
      "export-status": "",
      "new-x-message": message ?? this.describePrediction(),
    });
    const steps = [...this.lineSteps];
    const predictionTables = [];
    if (inference) {
      controls.getPart("coefficients").replaceChildren(renderCoefficientTable(inference));
      controls.getPart("anova").replaceChildren(renderAnovaTable(fit, inference));
      controls.setText({
        conclusion: describeSlopeTest(inference, names),
        "adjusted-r2": `Adjusted R² is ${formatNumber(inference.adjustedR2)}.`,
      });
      steps.push(...renderInferenceSteps(fit, inference));
      if (prediction) {
        predictionTables.push(renderPredictionTable(prediction, level));
        steps.push(renderPredictionStep(fit, inference, prediction));
      }
    }
    for (const label of controls.root.querySelectorAll(".level-label"))
      label.textContent = formatPercent(level);
    controls.getPart("prediction").replaceChildren(...predictionTables);
    controls.getPart("working").replaceChildren(...steps);
    this.showPlots(this.analysis);
    document.dispatchEvent(new Event("fitline:content"));
  }

  describePrediction() {
    if (!this.analysis?.prediction) return "";
    const { data, names, prediction } = this.analysis;
    const [low, high] = /** @type {number[]} */ (extent(data.x));
    const result = `Where ${names[0]} is ${formatNumber(prediction.x0)}, the line predicts ${formatNumber(prediction.yHat)} for ${names[1]}.`;
    if (low <= prediction.x0 && prediction.x0 <= high) return result;
    return `${result} This is extrapolation: your data run only from ${formatNumber(low)} to ${formatNumber(high)}.`;
  }
}
