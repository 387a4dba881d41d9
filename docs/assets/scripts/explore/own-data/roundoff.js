/** Show round-off error as the zero that a hand calculation gives. */

/** @typedef {import("../fit.js").Fit} Fit */

/** @type {(value: number, scale: number) => number} */
export const zeroIfNegligible = (value, scale) => (Math.abs(value) < 1e-12 * scale ? 0 : value);

/** @type {(fit: Fit) => Fit} */
export function zeroRoundoffErrors(fit) {
  const sxy = zeroIfNegligible(fit.sxy, Math.sqrt(fit.sxx * fit.tss));
  const residualScale = Math.sqrt(fit.tss) + Math.abs(fit.yBar) / 1e3;
  const isPerfect = zeroIfNegligible(Math.sqrt(fit.rss), residualScale) === 0;
  return {
    ...fit,
    xBar: zeroIfNegligible(fit.xBar, Math.sqrt(fit.sxx / fit.n)),
    yBar: zeroIfNegligible(fit.yBar, Math.sqrt(fit.tss / fit.n)),
    b0: zeroIfNegligible(fit.b0, Math.abs(fit.yBar) + Math.sqrt(fit.tss / fit.n)),
    ...(sxy === 0 && fit.tss > 0 && { sxy, b1: 0, r: 0, r2: 0 }),
    ...(isPerfect && { e: fit.e.map(() => 0), rss: 0, rse: 0 * fit.rse }),
  };
}
