/** The plot of the data with its intervals, and the diagnostic plots. */

import { max } from "d3-array";
import { Plot, padExtent, subdivideRange, toPoints } from "../plot.js";
import { computeInfluence, computeNormalQuantiles, predictAt } from "./inference.js";

/** @typedef {import("./results.js").Analysis} Analysis */
/** @typedef {import("../plot.js").Point} Point */
/** @typedef {(plot: Plot, analysis: Analysis) => void} DrawPlot */

/** Above this count, dots shrink and residuals are not drawn. */
const DENSE_POINT_COUNT = 60;
const STANDARDIZED_TITLE = "standardised residual";

/** @type {(plot: Plot, points: Point[]) => void} */
function drawPoints(plot, points) {
  const isDense = points.length > DENSE_POINT_COUNT;
  const finitePoints = points.filter(([, y]) => Number.isFinite(y));
  plot.drawDots("data small", isDense ? finitePoints : []);
  plot.drawDots("data", isDense ? [] : finitePoints);
}

/** @param {number[]} values */
function getSymmetricDomain(values) {
  const limit = 1.15 * (max(values, (value) => Math.abs(value)) || 1);
  return [-limit, limit];
}

/** @type {DrawPlot} */
function drawData(plot, { data, fit, names, inference, prediction }) {
  const predict = (/** @type {number} */ x) => fit.yBar + fit.b1 * (x - fit.xBar);
  const xDomain = padExtent(prediction ? [...data.x, prediction.x0] : data.x, 0.08);
  const yDomain = padExtent(
    [...data.y, ...xDomain.map(predict), ...(prediction?.prediction ?? [])],
    0.1,
  );
  const intervals = inference
    ? subdivideRange(xDomain, 40).map((x) => predictAt(fit, inference.criticalValue, x))
    : [];
  /** @type {(kind: "confidence" | "prediction") => Point[][]} */
  const getEdges = (kind) =>
    [0, 1].map((end) => intervals.map((interval) => [interval.x0, interval[kind][end]]));
  const [lowerEdge, upperEdge] = getEdges("confidence");
  const points = toPoints(data);

  plot.setAxes([names[0], xDomain], [names[1], yDomain]);
  plot.drawCurves("band", [[...lowerEdge, ...upperEdge.reverse()]]);
  plot.drawCurves("reference", getEdges("prediction"));
  plot.drawResiduals(fit.n > DENSE_POINT_COUNT ? [] : points, predict);
  drawPoints(plot, points);
  plot.drawLines("fitted", [predict]);
  plot.drawCurves(
    "secondary",
    prediction ? [prediction.prediction.map((y) => [prediction.x0, y])] : [],
  );
  plot.drawDots("extra", prediction ? [[prediction.x0, prediction.yHat]] : []);
}

/** @type {(plot: Plot, horizontal: [string, number[]], vertical: [string, number[]]) => void} */
function drawAboutZero(plot, [xTitle, x], [yTitle, y]) {
  plot.setAxes([xTitle, padExtent(x, 0.08)], [yTitle, getSymmetricDomain(y)]);
  drawPoints(plot, toPoints({ x, y }));
  plot.drawLines("reference", [() => 0]);
}

/** @type {DrawPlot} */
function drawQuantiles(plot, { fit }) {
  const y = [
    ...Float64Array.from(computeInfluence(fit).standardized.filter(Number.isFinite)).sort(),
  ];
  const x = computeNormalQuantiles(y.length);
  plot.setAxes(
    ["normal quantile", getSymmetricDomain(x)],
    [STANDARDIZED_TITLE, getSymmetricDomain(y)],
  );
  drawPoints(plot, toPoints({ x, y }));
  plot.drawLines("reference", [(quantile) => quantile]);
}

/** @type {DrawPlot} */
function drawScaleLocation(plot, { fit }) {
  const y = computeInfluence(fit).standardized.map((residual) => Math.sqrt(Math.abs(residual)));
  plot.setAxes(
    ["fitted value", padExtent(fit.yHat, 0.08)],
    [`√|${STANDARDIZED_TITLE}|`, [0, getSymmetricDomain(y)[1]]],
  );
  drawPoints(plot, toPoints({ x: fit.yHat, y }));
}

/** @type {DrawPlot} */
function drawLeverage(plot, { fit }) {
  const { leverages, standardized } = computeInfluence(fit);
  drawAboutZero(plot, ["leverage", leverages], [STANDARDIZED_TITLE, standardized]);
  const positions = subdivideRange(plot.x.domain()).filter(
    (leverage) => leverage > 0 && leverage < 1,
  );
  // Where Cook's distance is 1.
  plot.drawCurves(
    "secondary",
    [-1, 1].map((sign) =>
      positions.map((leverage) => [leverage, sign * Math.sqrt((2 * (1 - leverage)) / leverage)]),
    ),
  );
}

/** By part name. @type {Record<string, DrawPlot>} */
const PLOTS = {
  data: drawData,
  residuals: (plot, { data, fit, names }) =>
    drawAboutZero(plot, [names[0], data.x], ["residual", fit.e]),
  order: (plot, { fit }) =>
    drawAboutZero(plot, ["point number", fit.e.map((_, index) => index + 1)], ["residual", fit.e]),
  quantiles: drawQuantiles,
  "scale-location": drawScaleLocation,
  leverage: drawLeverage,
};

/**
 * Returns the function that shows an analysis in every visible plot.
 * @type {(controls: import("../controls.js").Controls) => (analysis: Analysis) => void}
 */
export function mountPlots(controls) {
  /** @type {Analysis} */
  let analysis;
  const redrawFunctions = Object.entries(PLOTS).map(([name, draw]) => {
    const container = controls.getPart(name);
    const plot = new Plot(container, redraw);
    /** @type {unknown[]} */
    let drawnInputs = [];
    function redraw() {
      if (!plot.width || container.closest("[hidden]")) return;
      // The level and the new x change only the first plot, and large plots are slow to draw.
      const inputs = [plot.width, plot.height, name === "data" ? analysis : analysis.fit];
      if (inputs.every((input, index) => input === drawnInputs[index])) return;
      drawnInputs = inputs;
      draw(plot, analysis);
    }
    return redraw;
  });
  return (newAnalysis) => {
    analysis = newAnalysis;
    for (const redraw of redrawFunctions) redraw();
  };
}
