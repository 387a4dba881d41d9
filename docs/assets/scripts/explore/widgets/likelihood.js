/** Move a line and σ, and watch the likelihood peak at the least-squares line whatever σ is. */

import { clamp, DragHandle, roundToStep } from "../drag-handle.js";
import { computeLogLikelihood, computeNormalDensity, toLineFunction } from "../fit.js";
import { formatEquation, formatFixed } from "../format.js";
import { Plot, roundDomain, subdivideRange, toPoints } from "../plot.js";
import { interpolateLinear } from "../tween.js";
import { LineEditor } from "./line-editor.js";

/** @typedef {import("../plot.js").Point} Point */

const STEP = 0.01;
/** The contour levels, as fractions of the greatest likelihood. */
const CONTOUR_LEVELS = [1e-5, 1e-3, 0.02, 0.1, 0.3, 0.6, 0.85];

/** @type {import("../widgets.entry.js").Mount<import("../fit.js").Data>} */
export function mountLikelihood(controls, data, store) {
  const editor = new LineEditor(controls, data, draw);
  const { fit, plot, parameterPlot } = editor;
  const profile = new Plot(controls.getPart("profile"), draw);
  const points = toPoints(data);
  const bestSigma = Math.sqrt(fit.rss / fit.n);
  const maxLogLikelihood = computeLogLikelihood(fit.n, fit.rss, bestSigma);
  const sigmaDomain = roundDomain([0.45 * bestSigma, 2.8 * bestSigma]);
  const initialSigma = roundToStep(1.45 * bestSigma, 0.1);
  const saved = store.load();
  let sigma = saved?.sigma ?? initialSigma;
  let isRevealed = saved?.isRevealed ?? false;
  editor.line = saved?.line ?? editor.meanLine;

  /** @param {number} value */
  function moveSigma(value) {
    editor.tween.stop();
    sigma = clamp(roundToStep(value, STEP), sigmaDomain);
    draw();
  }
  const setSigma = controls.bindSlider("sigma", sigmaDomain, STEP, moveSigma);
  const handle = new DragHandle(
    profile,
    { name: "Sigma", className: "on-line", axes: "x" },
    ([x]) => moveSigma(x),
  );

  /** @type {(rss: number, sigma: number) => number} */
  const computeRelativeLikelihood = (rss, sigma) =>
    Math.exp(computeLogLikelihood(fit.n, rss, sigma) - maxLogLikelihood);

  /** A normal curve on its side at each x, and a bar as long as the density at that point's y. */
  function drawDensityCurves() {
    const predict = toLineFunction(editor.line);
    const scale =
      (0.8 * (editor.xDomain[1] - editor.xDomain[0])) /
      (fit.n + 1) /
      computeNormalDensity(0, bestSigma);
    /** @type {(x: number, y: number) => Point} */
    const getDensityPoint = (x, y) => [x + scale * computeNormalDensity(y - predict(x), sigma), y];
    const distances = subdivideRange([-3.5 * sigma, 3.5 * sigma], 40);
    plot.drawCurves(
      "normal-curve",
      data.x.map((x) => distances.map((distance) => getDensityPoint(x, predict(x) + distance))),
    );
    plot.drawLines("fitted", [predict]);
    plot.drawCurves(
      "density",
      points.map((point) => [point, getDensityPoint(...point)]),
    );
    plot.drawDots("data", points);
  }

  function drawContours() {
    const peakAtSigma = computeRelativeLikelihood(fit.rss, sigma);
    CONTOUR_LEVELS.forEach((level, i) => {
      const rss = fit.rss + 2 * sigma ** 2 * Math.log(peakAtSigma / level);
      parameterPlot.drawCurves(
        `likelihood-region level-${i}`,
        peakAtSigma > level ? [editor.computeContour(rss)] : [],
      );
    });
    parameterPlot.drawDots("best", isRevealed ? [[fit.b0, fit.b1]] : []);
  }

  /** @param {number} rss */
  function drawProfile(rss) {
    /** @type {(rss: number) => Point[]} */
    const computeProfile = (rss) =>
      subdivideRange(sigmaDomain).map((value) => [value, computeRelativeLikelihood(rss, value)]);
    profile.setAxes(["σ", sigmaDomain], ["fraction of the maximum", [0, 1.05]], "%");
    profile.drawCurves("reference", [computeProfile(fit.rss)]);
    profile.drawCurves("fitted", [computeProfile(rss)]);
    handle.setPosition(
      [sigma, computeRelativeLikelihood(rss, sigma)],
      `sigma ${formatFixed(sigma)}`,
    );
  }

  /** @param {number} rss */
  function describeState(rss) {
    if (computeRelativeLikelihood(rss, sigma) > 0.995) {
      return `ŷ = ${formatEquation(fit)} is the peak. It is the least-squares line, and σ² is RSS/n.`;
    }
    if (rss < 1.01 * fit.rss)
      return "This is the best line for every σ: σ does not move the maximum. Now adjust σ.";
    const ratio = sigma / Math.sqrt(rss / fit.n);
    if (ratio < 0.75) return "σ is too small for this line: some points lie far out in the tails.";
    if (ratio > 1.35) return "σ is too large for this line: wide bells are low everywhere.";
    return "σ suits this line. To climb higher, move the line and lower its RSS.";
  }

  function draw() {
    const { rss } = editor;
    const logLikelihood = computeLogLikelihood(fit.n, rss, sigma);
    store.save({ line: editor.line, sigma, isRevealed });
    editor.drawAxesAndControls();
    drawDensityCurves();
    drawContours();
    drawProfile(rss);
    setSigma(sigma, formatFixed(sigma));
    controls.setText({
      likelihood:
        logLikelihood < Math.log(5e-6) ? "< 0.00001" : formatFixed(Math.exp(logLikelihood), 5),
      logarithm: formatFixed(logLikelihood),
      rss: formatFixed(rss),
      status: describeState(rss),
    });
  }

  controls.onClick("reveal", () => {
    const from = sigma;
    isRevealed = true;
    editor.animateToFit((progress) => {
      sigma = roundToStep(interpolateLinear(from, bestSigma, progress), STEP);
    });
  });
  controls.onClick("reset", () => {
    [sigma, isRevealed] = [initialSigma, false];
    editor.moveTo(editor.meanLine);
  });
}
