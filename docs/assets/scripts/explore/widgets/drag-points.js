/** Drag, add and remove points, and watch the line, its statistics and its residuals follow. */

import { greatest, min } from "d3-array";
import { DragHandle, getKeyboardStep, roundToStep } from "../drag-handle.js";
import { FitError, fitLine, toLineFunction } from "../fit.js";
import { formatEquation, formatFixed } from "../format.js";
import { Plot, padExtent, roundDomain, subdivideRange, toPoints } from "../plot.js";

/** @typedef {import("../plot.js").Point} Point */
/** @typedef {import("../fit.js").Data} Data */
/** @typedef {Data & {xDomain: number[], yDomain: number[], selectedIndex?: number, message: string}} Preset */

const MAX_POINT_COUNT = 30;
const PRESET_DOMAINS = { xDomain: [0, 10], yDomain: [0, 10] };

/** @type {Record<string, Preset>} */
const PRESETS = {
  outlier: {
    ...PRESET_DOMAINS,
    x: [1, 2.4, 3.7, 5, 6.3, 7.6, 9],
    y: [1.6, 2, 3.3, 9, 4.3, 5.6, 5.9],
    selectedIndex: 3,
    message:
      "An outlier at a middling x lifts the line a little and barely tilts it, but ruins R².",
  },
  leverage: {
    ...PRESET_DOMAINS,
    x: [0.8, 1.7, 2.6, 3.5, 4.4, 9.3],
    y: [1.8, 4, 2.6, 5.5, 4.2, 1.5],
    selectedIndex: 5,
    message:
      "A point with an extreme predictor value has high leverage: move it up or down, and the line follows.",
  },
  curve: {
    ...PRESET_DOMAINS,
    x: [1, 2.3, 3.7, 5, 6.3, 7.7, 9],
    y: [0.8, 1.1, 1.9, 3, 4.6, 6.8, 9.4],
    message: "R² is high, yet the residuals make a U. A straight line is the wrong shape.",
  },
};

/** The fit, or the reason that there is none. @param {Point[]} points */
function tryFitLine(points) {
  try {
    return { fit: fitLine({ x: points.map(([x]) => x), y: points.map(([, y]) => y) }) };
  } catch (error) {
    if (error instanceof FitError) return { errorMessage: error.message };
    throw error;
  }
}

/** @param {import("../fit.js").Fit} fit */
function describeFit(fit) {
  if (fit.n === 2)
    return "A line always fits two points exactly. Nothing is left to estimate the RSE.";
  if (fit.tss === 0)
    return "Every response is the same. With no variation to explain, R² is undefined.";
  if (fit.r2 > 0.995)
    return "The points all but lie on a line: RSS is near zero, and R² is near one.";
  if (fit.r2 < 0.005) return "The line does no better than the mean: RSS is TSS, and R² is zero.";
  return "R² is the share of the TSS that the line explains. What remains is the RSS.";
}

/** @type {import("../widgets.entry.js").Mount<Data>} */
export function mountDragPoints(controls, data, store) {
  const plot = new Plot(controls.getPart("data"), draw);
  const residualPlot = new Plot(controls.getPart("residuals"), draw);
  /** @type {Record<string, Preset>} */
  const presets = {
    example: {
      ...data,
      xDomain: padExtent(data.x, 0.25),
      yDomain: roundDomain(padExtent(data.y, 0.6)),
      message: "",
    },
    ...PRESETS,
  };
  /** @type {Map<DragHandle, Point>} */
  const points = new Map();
  /** @type {DragHandle | undefined} */
  let selectedHandle;
  let preset = presets.example;
  let presetName = "example";
  let message = "";

  /** @type {(point: Point) => Point} */
  const snapToGrid = ([x, y]) => [
    roundToStep(x, getKeyboardStep(preset.xDomain)),
    roundToStep(y, getKeyboardStep(preset.yDomain)),
  ];

  /** @param {Point} point */
  function addPoint(point) {
    const handle = new DragHandle(
      plot,
      { name: "Point", className: "on-point", axes: "xy" },
      (target) => {
        points.set(handle, snapToGrid(target));
        message = "";
        draw();
      },
    );
    handle.element.addEventListener("focus", () => {
      selectedHandle = handle;
      draw();
    });
    handle.element.addEventListener("keydown", ({ key }) => {
      if (key === "Delete" || key === "Backspace")
        (removeSelectedPoint()?.element ?? controls.getPart("add")).focus();
    });
    points.set(handle, point);
    return handle;
  }

  /** @param {Point} point */
  function addAndSelectPoint(point) {
    if (points.size < MAX_POINT_COUNT)
      addPoint(snapToGrid(point)).element.focus({ preventScroll: true });
    message =
      points.size < MAX_POINT_COUNT ? "" : `This plot holds ${MAX_POINT_COUNT} points at most.`;
    draw();
  }

  /** Remove the selected point, or else the newest, and return the newest that is left. */
  function removeSelectedPoint() {
    const handle = selectedHandle ?? [...points.keys()].at(-1);
    if (handle) points.delete(handle);
    handle?.element.remove();
    [selectedHandle, message] = [undefined, ""];
    draw();
    return [...points.keys()].at(-1);
  }

  /** The grid position that is farthest from the other points. */
  function findEmptyPosition() {
    const getInteriorValues = (/** @type {number[]} */ domain) =>
      subdivideRange(domain, 8).slice(1, -1);
    const candidates = getInteriorValues(preset.xDomain).flatMap((x) =>
      getInteriorValues(preset.yDomain).map((y) => /** @type {Point} */ ([x, y])),
    );
    const getNearestDistance = (/** @type {Point} */ [x, y]) =>
      min(points.values(), (p) => Math.hypot(p[0] - x, p[1] - y)) ?? 0;
    return greatest(candidates, getNearestDistance) ?? candidates[0];
  }

  /** @type {(name: string, saved?: {points: Point[], selectedIndex: number, message: string}) => void} */
  function loadPreset(name, saved) {
    for (const handle of points.keys()) handle.element.remove();
    points.clear();
    [presetName, preset] = [name, presets[name]];
    const state = saved ?? { ...preset, points: toPoints(preset) };
    message = state.message;
    selectedHandle = state.points.map(addPoint)[state.selectedIndex ?? -1];
    for (const other of Object.keys(presets))
      controls.getPart(other).ariaPressed = `${other === name}`;
    draw();
  }

  function draw() {
    const coordinates = [...points.values()];
    const selectedIndex = selectedHandle ? [...points.keys()].indexOf(selectedHandle) : -1;
    store.save({ presetName, points: coordinates, selectedIndex, message });
    const { fit, errorMessage } = tryFitLine(coordinates);
    const fitWithoutSelected =
      selectedHandle &&
      tryFitLine(
        coordinates.filter(
          (point) => point !== points.get(/** @type {DragHandle} */ (selectedHandle)),
        ),
      ).fit;

    plot.setAxes(["x", preset.xDomain], ["y", preset.yDomain]);
    plot.drawLines("reference", fit ? [() => fit.yBar] : []);
    plot.drawLines("secondary", fitWithoutSelected ? [toLineFunction(fitWithoutSelected)] : []);
    plot.drawResiduals(fit ? coordinates : [], (x) => (fit ? toLineFunction(fit)(x) : 0));
    plot.drawLines("fitted", fit ? [toLineFunction(fit)] : []);
    [...points].forEach(([handle, point], i) => {
      handle.setPosition(point, `x ${formatFixed(point[0], 1)}, y ${formatFixed(point[1], 1)}`);
      handle.element.ariaLabel = `Point ${i + 1}`;
      handle.element.classList.toggle("selected", handle === selectedHandle);
    });

    const residuals = fit ? toPoints({ x: coordinates.map(([x]) => x), y: fit.e }) : [];
    const minimumLimit = 0.25 * (preset.yDomain[1] - preset.yDomain[0]);
    const residualLimit = Math.max(minimumLimit, ...residuals.map(([, e]) => 1.15 * Math.abs(e)));
    residualPlot.setAxes(["x", preset.xDomain], ["residual", [-residualLimit, residualLimit]]);
    residualPlot.drawResiduals(residuals, () => 0);
    residualPlot.drawLines("fitted", [() => 0]);
    residualPlot.drawDots("data", residuals);

    const formatStatistic = (/** @type {"rss" | "tss" | "r2" | "rse"} */ name) =>
      formatFixed(fit?.[name] ?? Number.NaN);
    controls.getPart("share").style.setProperty("--share", `${fit?.r2 || 0}`);
    controls.setText({
      line: fit ? formatEquation(fit) : "–",
      rss: formatStatistic("rss"),
      tss: formatStatistic("tss"),
      r2: formatStatistic("r2"),
      rse: formatStatistic("rse"),
      status: fit ? message || describeFit(fit) : (errorMessage ?? ""),
    });
  }

  plot.svg.on("click", (event) => {
    if (plot.containsPoint(plot.getPointerPosition(event)))
      addAndSelectPoint(plot.getPointerPosition(event));
  });
  for (const name of Object.keys(presets)) controls.onClick(name, () => loadPreset(name));
  controls.onClick("add", () => addAndSelectPoint(findEmptyPosition()));
  controls.onClick("remove", removeSelectedPoint);
  controls.onClick("reset", () => loadPreset("example"));
  const saved = store.load();
  loadPreset(saved?.presetName ?? "example", saved);
}
