/** Tilt a plane through points in three dimensions, and rotate the view to see its residuals. */

import { fsum } from "d3-array";
import { clamp, getKeyboardStep, roundToStep } from "../drag-handle.js";
import { fitPlane } from "../fit.js";
import { formatFixed } from "../format.js";
import { padExtent, roundDomain, subdivideRange } from "../plot.js";
import { Plot3d } from "../plot-3d.js";
import { interpolateLinear, Tween } from "../tween.js";

/** @typedef {{height: number, b1: number, b2: number}} Plane `height` is its value at the means. */

const PLANE_PARAMETERS = /** @type {const} */ (["height", "b1", "b2"]);
const INITIAL_VIEW = { azimuth: -35, elevation: 20 };
const [AZIMUTH_DOMAIN, ELEVATION_DOMAIN] = [
  [-180, 180],
  [0, 90],
];
const DEGREES_PER_PIXEL = 0.6;
const MESH_CELL_COUNT = 4;
/** Above this count, dots and residuals are drawn thinner. */
const DENSE_POINT_COUNT = 30;

/** @type {import("../widgets.entry.js").Mount<{x1: number[], x2: number[], y: number[]}>} */
export function mountRegressionPlane(controls, data, store) {
  const fit = fitPlane(data);
  const points = data.y.map((y, index) => [data.x1[index], data.x2[index], y]);
  const [x1Domain, x2Domain] = [padExtent(data.x1, 0.08), padExtent(data.x2, 0.08)];
  const yDomain = padExtent(data.y, 0.15);
  const container = controls.getPart("scene");
  const axes = /** @type {[string, number[]][]} */ ([
    ["x₁", x1Domain],
    ["x₂", x2Domain],
    ["y", yDomain],
  ]);
  const plot = new Plot3d(container, axes, draw);
  const tween = new Tween();
  container.classList.toggle("dense", points.length > DENSE_POINT_COUNT);

  /** @type {Plane} */
  const bestPlane = { height: fit.yBar, b1: fit.b1, b2: fit.b2 };
  const initialState = { ...bestPlane, b1: 0, b2: 0, ...INITIAL_VIEW, isRevealed: false };
  /** @type {typeof initialState} */
  const state = { ...initialState, ...store.load() };

  /** Asymmetric, so that the middle of a slider is not the answer. @type {(slope: number, domain: number[]) => number[]} */
  function getSlopeDomain(slope, [low, high]) {
    const unit = (yDomain[1] - yDomain[0]) / (high - low);
    return roundDomain([Math.min(0, slope) - 0.5 * unit, Math.max(0, slope) + 0.3 * unit]);
  }
  const domains = {
    height: roundDomain(padExtent(data.y, 0)),
    b1: getSlopeDomain(fit.b1, x1Domain),
    b2: getSlopeDomain(fit.b2, x2Domain),
  };
  /** @type {(name: keyof Plane, value: number) => string} */
  const formatParameter = (name, value) =>
    formatFixed(value, clamp(2 - Math.floor(Math.log10(getSpan(domains[name]))), [0, 8]));

  /** @type {(name: keyof Plane | keyof typeof INITIAL_VIEW, domain: number[], step: number) => (value: number, text: string) => void} */
  const bindState = (name, domain, step) =>
    controls.bindSlider(name, domain, step, (value) => {
      if (name in bestPlane) tween.stop();
      state[name] = value;
      draw();
    });
  const planeSliders = PLANE_PARAMETERS.map((name) =>
    bindState(name, domains[name], getKeyboardStep([0, getSpan(domains[name]) / 2])),
  );
  const setAzimuth = bindState("azimuth", AZIMUTH_DOMAIN, 5);
  const setElevation = bindState("elevation", ELEVATION_DOMAIN, 5);

  /** @param {number[]} point */
  const predict = ([x1, x2]) =>
    state.height + state.b1 * (x1 - fit.x1Bar) + state.b2 * (x2 - fit.x2Bar);
  /** @param {number[]} point */
  const dropToPlane = (point) => [point[0], point[1], predict(point)];

  /** @param {number} rss */
  function describeState(rss) {
    if (PLANE_PARAMETERS.every((name) => state[name] === bestPlane[name]))
      return "This is the least-squares plane. Turn the view until you see it edge on.";
    if (state.isRevealed) return "Every move away from the least-squares plane adds to the RSS.";
    if (rss < 1.05 * fit.rss) return "Very close: within 5% of the least possible RSS.";
    if (Math.abs(rss / fit.tss - 1) < 1e-9)
      return "A level plane at the mean response ignores both predictors, so its RSS is the TSS.";
    if (rss < fit.tss) return "Better than the mean. Tilt towards the longest residuals.";
    return "Worse than predicting the mean response. Tilt the other way, or change the height.";
  }

  function drawScene() {
    plot.setView(state);
    const isViewerAbove = plot.isViewerAbove(state.b1, state.b2);
    /** @type {(name: string, isInFront: boolean) => void} */
    function drawPoints(name, isInFront) {
      const visible = points.filter(
        (point) => (point[2] >= predict(point) === isViewerAbove) === isInFront,
      );
      plot.drawPolylines(
        `residual ${name}`,
        visible.map((point) => [point, dropToPlane(point)]),
      );
      plot.drawDots(`data ${name}`, visible);
    }
    const corners = [0, 1, 1, 0, 0].map((end, index) => [
      x1Domain[end],
      x2Domain[(index >> 1) & 1],
    ]);
    const mesh = [
      ...subdivideRange(x1Domain, MESH_CELL_COUNT).map((x1) => x2Domain.map((x2) => [x1, x2])),
      ...subdivideRange(x2Domain, MESH_CELL_COUNT).map((x2) => x1Domain.map((x1) => [x1, x2])),
    ];
    drawPoints("behind", false);
    plot.drawPolylines("plane", [corners.map(dropToPlane)]);
    plot.drawPolylines(
      "earlier",
      mesh.map((line) => line.map(dropToPlane)),
    );
    drawPoints("in-front", true);
  }

  function draw() {
    store.save(state);
    drawScene();
    PLANE_PARAMETERS.forEach((name, index) => {
      planeSliders[index](state[name], formatParameter(name, state[name]));
    });
    setAzimuth(state.azimuth, `${formatFixed(state.azimuth, 0)}°`);
    setElevation(state.elevation, `${formatFixed(state.elevation, 0)}°`);

    const rss = fsum(points, (point) => (point[2] - predict(point)) ** 2);
    const formatRss = (/** @type {number} */ value) => formatFixed(value, fit.tss < 1e4 ? 2 : 0);
    /** @param {"b1" | "b2"} name */
    const formatTerm = (name) =>
      `${state[name] < 0 ? "−" : "+"} ${formatParameter(name, Math.abs(state[name]))}`;
    controls.setText({
      line: `${formatParameter("height", predict([0, 0]))} ${formatTerm("b1")}x₁ ${formatTerm("b2")}x₂`,
      rss: formatRss(rss),
      least: state.isRevealed ? formatRss(fit.rss) : "?",
      status: describeState(rss),
    });
  }

  let dragStart = { x: 0, y: 0, ...INITIAL_VIEW };
  container.addEventListener("pointerdown", ({ button, pointerId, x, y }) => {
    if (button !== 0) return;
    dragStart = { x, y, azimuth: state.azimuth, elevation: state.elevation };
    container.setPointerCapture(pointerId);
  });
  container.addEventListener("pointermove", ({ pointerId, x, y }) => {
    if (!container.hasPointerCapture(pointerId)) return;
    const azimuth = dragStart.azimuth - (x - dragStart.x) * DEGREES_PER_PIXEL;
    const elevation = dragStart.elevation + (y - dragStart.y) * DEGREES_PER_PIXEL;
    state.azimuth = azimuth - roundToStep(azimuth, 360);
    state.elevation = clamp(elevation, ELEVATION_DOMAIN);
    draw();
  });
  controls.onClick("reveal", () => {
    const start = { ...state };
    state.isRevealed = true;
    tween.start(900, (progress) => {
      for (const name of PLANE_PARAMETERS)
        state[name] = interpolateLinear(start[name], bestPlane[name], progress);
      draw();
    });
  });
  controls.onClick("reset", () => {
    tween.stop();
    Object.assign(state, initialState);
    draw();
  });
}

/** @param {number[]} domain */
const getSpan = ([low, high]) => high - low;
