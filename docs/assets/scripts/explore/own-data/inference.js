/** Tests, intervals and diagnostics for a fitted line with at least three points. */

import { range } from "d3-array";
import { normal, studentt } from "jstat";

/** @typedef {import("../fit.js").Fit} Fit */
/** @typedef {ReturnType<typeof computeInference>} Inference */
/** @typedef {ReturnType<typeof predictAt>} Prediction */

/** @type {(fit: Fit, level: number) => number} */
const computeCriticalValue = ({ n }, level) => studentt.inv((1 + level) / 2, n - 2);

/** @type {(fit: Fit, deviation: number) => number} */
const computeLeverage = ({ n, sxx }, deviation) => 1 / n + deviation ** 2 / sxx;

/** @param {Fit} fit @param {number} level Such as 0.95. */
export function computeInference(fit, level) {
  const { n, b0, b1, sxx, xBar, rss, rse, r2 } = fit;
  const df = n - 2;
  const criticalValue = computeCriticalValue(fit, level);
  /** @param {number} estimate @param {number} se */
  function testCoefficient(estimate, se) {
    const t = estimate / se;
    const margin = criticalValue * se;
    const p = 2 * studentt.cdf(-Math.abs(t), df);
    return { estimate, se, t, p, interval: [estimate - margin, estimate + margin] };
  }
  // TSS − RSS would lose the digits of a weak fit.
  const ess = b1 ** 2 * sxx;
  const mse = rss / df;
  return {
    level,
    df,
    criticalValue,
    intercept: testCoefficient(b0, rse * Math.sqrt(computeLeverage(fit, xBar))),
    slope: testCoefficient(b1, rse / Math.sqrt(sxx)),
    ess,
    mse,
    f: ess / mse,
    adjustedR2: 1 - ((1 - r2) * (n - 1)) / df,
  };
}

/** @param {Fit} fit @param {number} criticalValue @param {number} x0 */
export function predictAt(fit, criticalValue, x0) {
  const yHat = fit.yBar + fit.b1 * (x0 - fit.xBar);
  const leverage = computeLeverage(fit, x0 - fit.xBar);
  const [confidence, prediction] = [leverage, 1 + leverage].map((factor) => {
    const margin = criticalValue * fit.rse * Math.sqrt(factor);
    return [yHat - margin, yHat + margin];
  });
  return { x0, yHat, leverage, confidence, prediction };
}

/** For each point. A point with leverage 1 has no standardised residual, and gets NaN. @param {Fit} fit */
export function computeInfluence(fit) {
  const leverages = fit.dx.map((deviation) => computeLeverage(fit, deviation));
  const standardized = fit.e.map((residual, index) =>
    leverages[index] > 1 - 1e-12
      ? Number.NaN
      : residual / fit.rse / Math.sqrt(1 - leverages[index]),
  );
  const cooksDistances = standardized.map(
    (residual, index) => (residual ** 2 * leverages[index]) / (2 * (1 - leverages[index])),
  );
  return { leverages, standardized, cooksDistances };
}

/** The horizontal positions of a normal Q–Q plot, as R's ppoints() sets them. @param {number} count */
export function computeNormalQuantiles(count) {
  const offset = count <= 10 ? 3 / 8 : 1 / 2;
  return range(1, count + 1).map((rank) =>
    normal.inv((rank - offset) / (count + 1 - 2 * offset), 0, 1),
  );
}
