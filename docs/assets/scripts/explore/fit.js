/** Least-squares fits. Tests compare them with the Python snippets. */

import { fsum } from "d3-array";

/** @typedef {{b0: number, b1: number}} Line */
/** @typedef {{x: number[], y: number[]}} Data */
/** @typedef {ReturnType<typeof fitLine>} Fit */

/** Data that no line fits. The message is for the reader. */
export class FitError extends Error {}

/**
 * Subtracting the first value avoids cancellation when the values are large and close together.
 * @param {number[]} values
 */
function computeDeviations(values) {
  const shift = fsum(values, (value) => value - values[0]) / values.length;
  return { mean: values[0] + shift, deviations: values.map((value) => value - values[0] - shift) };
}

/** @type {(a: number[], b: number[]) => number} */
const dotProduct = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);

/**
 * The least-squares line and its statistics. A statistic that the data leave undefined is NaN.
 * @param {Data} data
 */
export function fitLine({ x, y }) {
  const n = x.length;
  if (n < 2)
    throw new FitError(`A line needs at least two points, and there is ${n ? "one" : "none"}.`);
  if (x.every((value) => value === x[0])) {
    throw new FitError(
      "Every point has the same x, so nothing shows how y changes with x: the slope would divide by zero.",
    );
  }
  const { mean: xBar, deviations: dx } = computeDeviations(x);
  const { mean: yBar, deviations: dy } = computeDeviations(y);
  const [sxx, sxy, tss] = [dotProduct(dx, dx), dotProduct(dx, dy), dotProduct(dy, dy)];
  const b1 = sxy / sxx;
  if (![sxx, tss, b1].every(Number.isFinite)) {
    throw new FitError("These numbers are too large or too small to square. Change their units.");
  }
  const b0 = yBar - b1 * xBar;
  const e = dy.map((value, i) => value - b1 * dx[i]);
  const yHat = dx.map((value) => yBar + b1 * value);
  const rss = dotProduct(e, e);
  const r2 = tss > 0 ? Math.max(0, 1 - rss / tss) : Number.NaN;
  const r = sxy / Math.sqrt(sxx) / Math.sqrt(tss);
  const rse = n > 2 ? Math.sqrt(rss / (n - 2)) : Number.NaN;
  return { n, xBar, yBar, dx, dy, sxx, sxy, b0, b1, yHat, e, rss, tss, r2, r, rse };
}

/**
 * The slope alone, as a weighted sum of y: quick when many samples share their x.
 * @type {(x: number[]) => (y: number[]) => number}
 */
export function createSlopeEstimator(x) {
  const { deviations } = computeDeviations(x);
  const sxx = dotProduct(deviations, deviations);
  return (y) => dotProduct(deviations, y) / sxx;
}

/** @type {(data: Data, predict: (x: number) => number) => number} */
export const computeRss = ({ x, y }, predict) =>
  fsum(y, (value, i) => (value - predict(x[i])) ** 2);

/** @type {(line: Line) => (x: number) => number} */
export const toLineFunction = (line) => (x) => line.b0 + line.b1 * x;

/** @type {(n: number, rss: number, sigma: number) => number} */
export const computeLogLikelihood = (n, rss, sigma) =>
  (-n / 2) * Math.log(2 * Math.PI * sigma ** 2) - rss / (2 * sigma ** 2);

/** @type {(distance: number, sigma: number) => number} */
export const computeNormalDensity = (distance, sigma) =>
  Math.exp(computeLogLikelihood(1, distance ** 2, sigma));

/**
 * One of the lines that share an RSS. As `angle` goes round, they trace that contour.
 * @type {(fit: Fit, rss: number, angle: number) => Line}
 */
export function findLineWithRss(fit, rss, angle) {
  const radius = Math.sqrt(Math.max(0, rss - fit.rss));
  const slopeOffset = (radius * Math.sin(angle)) / Math.sqrt(fit.sxx);
  const heightOffset = (radius * Math.cos(angle)) / Math.sqrt(fit.n);
  return { b0: fit.b0 + heightOffset - slopeOffset * fit.xBar, b1: fit.b1 + slopeOffset };
}

/**
 * The least-squares polynomial, for a degree below the number of distinct x values.
 * It is built from polynomials that are orthogonal on the data (Forsythe's recurrence), because
 * plain powers of x lose their digits at high degree.
 * @type {(data: Data, degree: number) => (x: number) => number}
 */
export function fitPolynomial({ x, y }, degree) {
  /** @type {{weight: number, shift: number, ratio: number}[]} */
  const terms = [];
  let [previous, current, previousNorm] = [x.map(() => 0), x.map(() => 1), 1];
  while (terms.length <= degree) {
    const norm = dotProduct(current, current);
    const shift = fsum(current, (value, i) => x[i] * value ** 2) / norm;
    const ratio = norm / previousNorm;
    terms.push({ weight: dotProduct(y, current) / norm, shift, ratio });
    const next = current.map((value, i) => (x[i] - shift) * value - ratio * previous[i]);
    [previous, current, previousNorm] = [current, next, norm];
  }
  return (input) => {
    let [previousBasis, basis, total] = [0, 1, 0];
    for (const { weight, shift, ratio } of terms) {
      total += weight * basis;
      [previousBasis, basis] = [basis, (input - shift) * basis - ratio * previousBasis];
    }
    return total;
  };
}

/**
 * The least-squares plane, as its height at the means of the predictors and its two slopes.
 * @param {{x1: number[], x2: number[], y: number[]}} data
 */
export function fitPlane({ x1, x2, y }) {
  const [yOnX1, x2OnX1] = [fitLine({ x: x1, y }), fitLine({ x: x1, y: x2 })];
  // The slope of x2 is that of a fit between the two sets of residuals on x1.
  const { b1: b2, rss } = fitLine({ x: x2OnX1.e, y: yOnX1.e });
  const { xBar: x1Bar, yBar, tss } = yOnX1;
  return { x1Bar, x2Bar: x2OnX1.yBar, yBar, b1: yOnX1.b1 - b2 * x2OnX1.b1, b2, rss, tss };
}
