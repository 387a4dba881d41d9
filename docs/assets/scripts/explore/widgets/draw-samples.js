/** Draw sample after sample from one true line, and watch the slopes accumulate against σ²/Sxx. */

import { extent, max, range, variance } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { getKeyboardStep, roundToStep } from "../drag-handle.js";
import { computeNormalDensity, createSlopeEstimator, fitLine, toLineFunction } from "../fit.js";
import { formatCount, formatFixed } from "../format.js";
import { Plot, padExtent, roundDomain, subdivideRange, toPoints } from "../plot.js";
import { Tween } from "../tween.js";

/** @typedef {import("../plot.js").Point} Point */

const [INITIAL_SAMPLE_COUNT, MAX_SAMPLE_COUNT, VISIBLE_LINE_COUNT, BIN_COUNT] = [10, 1000, 40, 35];

/** @type {import("../widgets.entry.js").Mount<{x: number[], beta0: number, beta1: number, sigma: number}>} */
export function mountDrawSamples(controls, values, store) {
  const plot = new Plot(controls.getPart("data"), draw);
  const histogram = new Plot(controls.getPart("slopes"), draw);
  const tween = new Tween();
  const trueLine = toLineFunction({ b0: values.beta0, b1: values.beta1 });
  const [low, high] = /** @type {Point} */ (extent(values.x));
  const defaults = { n: values.x.length, sigma: values.sigma, spread: high - low };
  const maxPointCount = Math.max(30, defaults.n);
  const settings = { ...defaults };

  const [xDomain, maxSpread] = [padExtent(values.x, 0.3), 1.5 * defaults.spread];
  const yDomain = roundDomain(
    padExtent(
      xDomain.flatMap((x) => [trueLine(x) - 2 * defaults.sigma, trueLine(x) + 2 * defaults.sigma]),
      0,
    ),
  );
  // The axis of slopes stays fixed, so that the histogram is seen to narrow and widen.
  const slopeHalfRange =
    (5.5 * defaults.sigma) / Math.sqrt(fitLine({ x: values.x, y: values.x }).sxx);
  const slopeDomain = [values.beta1 - slopeHalfRange, values.beta1 + slopeHalfRange];
  const binWidth = (2 * slopeHalfRange) / BIN_COUNT;

  /** Each sample keeps its standard normal draws, so a slider reshapes the same histogram. @type {number[][]} */
  let noise = [];
  let drawNormal = randomNormal();
  let targetCount = 0;

  /** @type {(name: keyof typeof defaults, limits: number[], step: number) => (value: number, text: string) => void} */
  const bindSetting = (name, limits, step) =>
    controls.bindSlider(
      name,
      limits.map((limit) => roundToStep(limit, step)),
      step,
      (value) => {
        settings[name] = value;
        draw();
      },
    );
  const setN = bindSetting("n", [3, maxPointCount], 1);
  const setSigma = bindSetting(
    "sigma",
    [defaults.sigma / 4, 2 * defaults.sigma],
    getKeyboardStep([0, 3 * defaults.sigma]),
  );
  const setSpread = bindSetting(
    "spread",
    [defaults.spread / 4, maxSpread],
    getKeyboardStep([0, maxSpread]),
  );

  /** @param {number} count */
  function generateSamples(count) {
    while (noise.length < count) noise.push(range(maxPointCount).map(drawNormal));
    draw();
  }

  /** @param {number} count */
  function addSamples(count) {
    const from = noise.length;
    targetCount = Math.min(MAX_SAMPLE_COUNT, targetCount + count);
    tween.start(count > 1 ? 1200 : 1, (progress) =>
      generateSamples(from + progress * (targetCount - from)),
    );
  }

  /** @type {(slopes: number[], sd: number) => number} Returns how many slopes are off the axis. */
  function drawHistogram(slopes, sd) {
    const counts = range(BIN_COUNT).map(() => 0);
    const bins = slopes.map((slope) => Math.floor((slope - slopeDomain[0]) / binWidth));
    const visibleBins = bins.filter((bin) => bin in counts);
    for (const bin of visibleBins) counts[bin]++;
    const getExpectedCount = (/** @type {number} */ slope) =>
      slopes.length * binWidth * computeNormalDensity(slope - values.beta1, sd);
    const top =
      1.1 * Math.max(6, max(counts) ?? 0, Math.min(slopes.length, getExpectedCount(values.beta1)));

    /** @type {(bin: number, from: number, to: number) => Point[]} */
    const buildBar = (bin, from, to) => {
      const [left, right] = [bin + 0.06, bin + 0.94].map(
        (edge) => slopeDomain[0] + edge * binWidth,
      );
      return [
        [left, from],
        [left, to],
        [right, to],
        [right, from],
      ];
    };
    const newestBin = bins[bins.length - 1];
    histogram.setAxes(["fitted slope", slopeDomain], ["samples", [0, top]]);
    histogram.drawCurves(
      "bar",
      counts.map((count, bin) => buildBar(bin, 0, count)),
    );
    histogram.drawCurves(
      "bar newest",
      newestBin in counts ? [buildBar(newestBin, counts[newestBin] - 1, counts[newestBin])] : [],
    );
    histogram.drawCurves("reference", [
      [
        [values.beta1, 0],
        [values.beta1, top],
      ],
    ]);
    histogram.drawCurves("theory", [
      subdivideRange(slopeDomain, 240).map((slope) => [slope, getExpectedCount(slope)]),
    ]);
    return bins.length - visibleBins.length;
  }

  /** @param {number} hiddenCount */
  function describeState(hiddenCount) {
    if (hiddenCount > 0.02 * noise.length)
      return "The slopes now vary so much that some fall off the axis.";
    if (noise.length === MAX_SAMPLE_COUNT)
      return `That is ${formatCount(MAX_SAMPLE_COUNT, "sample")}, the most that this figure keeps.`;
    if (noise.length < 100)
      return "Each sample gives a different slope. Draw more to see the pattern.";
    return "The histogram centres on the true slope. Compare its variance with the formula’s.";
  }

  function draw() {
    store.save({ settings, sampleCount: targetCount });
    const { n, sigma, spread } = settings;
    const x = subdivideRange([(low + high - spread) / 2, (low + high + spread) / 2], n - 1);
    const means = x.map(trueLine);
    const buildSample = (/** @type {number[]} */ z) => ({
      x,
      y: means.map((mean, i) => mean + sigma * z[i]),
    });
    const fits = noise.slice(-VISIBLE_LINE_COUNT).map((z) => fitLine(buildSample(z)));
    const estimateSlope = createSlopeEstimator(x);
    const slopes = noise.map((z) => estimateSlope(buildSample(z).y));
    const { sxx } = fits[0];

    plot.setAxes(["x", xDomain], ["y", yDomain]);
    plot.drawLines("earlier", fits.map(toLineFunction));
    plot.drawLines("reference strong", [trueLine]);
    plot.drawLines("fitted", fits.slice(-1).map(toLineFunction));
    plot.drawDots("data small", toPoints(buildSample(noise[noise.length - 1])));
    const hiddenCount = drawHistogram(slopes, sigma / Math.sqrt(sxx));

    setN(n, `${n}`);
    setSigma(sigma, formatFixed(sigma));
    setSpread(spread, formatFixed(spread, 1));
    controls.setText({
      count: noise.length.toLocaleString("en"),
      sxx: formatFixed(sxx, 1),
      formula: formatFixed(sigma ** 2 / sxx, 4),
      observed: formatFixed(variance(slopes) ?? Number.NaN, 4),
      status: describeState(hiddenCount),
    });
  }

  /** The generator is seeded, so a count is enough to restore the samples. */
  function restore(state = { settings: defaults, sampleCount: INITIAL_SAMPLE_COUNT }) {
    tween.stop();
    Object.assign(settings, state.settings);
    [noise, targetCount, drawNormal] = [
      [],
      state.sampleCount,
      randomNormal.source(randomLcg(0.5))(),
    ];
    generateSamples(targetCount);
  }

  controls.onClick("one", () => addSamples(1));
  controls.onClick("many", () => addSamples(100));
  controls.onClick("reset", () => restore());
  restore(store.load());
}
