/** A pair of axes drawn at the size of its container, so that text does not scale with it. */

import { extent, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { select } from "d3-selection";
import { line } from "d3-shape";

/** @typedef {[number, number]} Point */

const MARGIN = { top: 22, right: 12, bottom: 34, left: 18 };
const DIGIT_WIDTH = 7;
/** Above this count, dots snap to a coarser grid, which bounds the paint time. */
const DENSE_POINT_COUNT = 5000;
let plotCount = 0;

/**
 * The range of some values, widened by a fraction of itself on each side.
 * @type {(values: number[], fraction: number) => Point}
 */
export function padExtent(values, fraction) {
  const [low, high] = /** @type {Point} */ (extent(values));
  const padding = (high - low || Math.abs(low) || 1) * fraction;
  return [low - padding, high + padding];
}

/** @type {(domain: number[]) => Point} */
export const roundDomain = (domain) =>
  /** @type {Point} */ (scaleLinear().domain(domain).nice().domain());

/** @type {(domain: number[], stepCount?: number) => number[]} */
export const subdivideRange = ([low, high], stepCount = 120) =>
  range(stepCount + 1).map((step) => low + ((high - low) * step) / stepCount);

/** @type {(data: import("./fit.js").Data) => Point[]} */
export const toPoints = ({ x, y }) => x.map((value, i) => [value, y[i]]);

export class Plot {
  /**
   * @param {HTMLElement} container
   * @param {() => void} redraw Called once the container has a size, and whenever that changes.
   */
  constructor(container, redraw) {
    this.container = container;
    this.x = scaleLinear();
    this.y = scaleLinear();
    this.width = container.clientWidth;
    this.height = container.clientHeight;
    this.axesKey = "";
    this.svg = select(container).select("svg");
    const id = `plot-area-${plotCount++}`;
    this.clipRect = this.svg.append("clipPath").attr("id", id).append("rect");
    this.axes = this.svg.append("g");
    this.dataGroup = this.svg.append("g").attr("clip-path", `url(#${id})`);
    this.labelGroup = this.svg.append("g");
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      if (this.width) redraw();
    }).observe(container);
  }

  /**
   * Set the axes. `yFormat` replaces the plain numbers on the vertical one.
   * @param {[string, number[]]} horizontal Its title and domain.
   * @param {[string, number[]]} vertical
   * @param {string} [yFormat] A d3-format specifier.
   */
  setAxes([xTitle, xDomain], [yTitle, yDomain], yFormat) {
    const key = [xTitle, xDomain, yTitle, yDomain, this.width, this.height].join();
    if (key === this.axesKey) return;
    this.axesKey = key;
    // For print, where the container changes size and no script runs.
    this.svg.attr("viewBox", `0 0 ${this.width} ${this.height}`);
    const [top, bottom, right] = [
      MARGIN.top,
      this.height - MARGIN.bottom,
      this.width - MARGIN.right,
    ];
    this.y.domain(yDomain).range([bottom, top]);
    const yTicks = computeTicks(this.y, bottom - top, () => 30, yFormat);
    const left =
      MARGIN.left + DIGIT_WIDTH * Math.max(2, ...yTicks.map(({ text }) => text.length)) - 6;
    this.x.domain(xDomain).range([left, right]);
    const xTicks = computeTicks(this.x, right - left, (text) => text.length * DIGIT_WIDTH + 18);
    this.clipRect.attr("x", left).attr("width", Math.max(0, right - left));
    this.clipRect.attr("y", top).attr("height", Math.max(0, bottom - top));

    const grid = [
      ...xTicks.map(({ position }) => `M${position},${top}V${bottom}`),
      ...yTicks.map(({ position }) => `M${left},${position}H${right}`),
    ];
    selectLayer(this.axes, "grid").attr("d", grid.join(""));
    selectLayer(this.axes, "axis").attr("d", `M${left},${top}V${bottom}H${right}`);
    const visibleTicks = xTicks.filter(
      ({ position, text }) => position + (text.length * DIGIT_WIDTH) / 2 <= this.width,
    );
    drawText(
      this.axes,
      "x-tick",
      visibleTicks.map(({ position, text }) => [position, bottom + 15, text]),
    );
    drawText(
      this.axes,
      "y-tick",
      yTicks.map(({ position, text }) => [left - 6, position + 4, text]),
    );
    drawText(this.axes, "x-title", [[(left + right) / 2, this.height - 4, xTitle]]);
    drawText(this.axes, "y-title", [[2, 12, yTitle]]);
    this.axes.select(".x-title").style("font-style", xTitle.length === 1 ? "italic" : "");
    this.axes.select(".y-title").style("font-style", yTitle.length === 1 ? "italic" : "");
  }

  /**
   * Draw the layer with this CSS class, from path data in pixels. Layers stack in order of first use.
   * @type {(name: string, path: string) => void}
   */
  drawPath(name, path) {
    selectLayer(this.dataGroup, name).attr("d", path);
  }

  /** @type {(name: string, curves: Point[][]) => void} */
  drawCurves(name, curves) {
    // A high-degree polynomial reaches millions of pixels, which is slow to paint.
    const y = (/** @type {Point} */ point) => Math.max(-1e4, Math.min(1e4, this.y(point[1])));
    const path = line((point) => this.x(point[0]), y).digits(1);
    this.drawPath(name, curves.map((curve) => path(curve)).join(""));
  }

  /** Straight lines from one side to the other. @type {(name: string, lines: ((x: number) => number)[]) => void} */
  drawLines(name, lines) {
    const getEndpoints = (/** @type {(x: number) => number} */ f) =>
      this.x.domain().map((x) => `${this.x(x)},${this.y(f(x))}`);
    this.drawPath(name, lines.map((f) => `M${getEndpoints(f).join("L")}`).join(""));
  }

  /** The vertical segment from each point to a curve. @type {(points: Point[], f: (x: number) => number) => void} */
  drawResiduals(points, f) {
    this.drawCurves(
      "residual",
      points.map(([x, y]) => [
        [x, y],
        [x, f(x)],
      ]),
    );
  }

  /** Each dot is a stroke of no length with round ends, and a pixel gets one at most. @type {(name: string, points: Point[]) => void} */
  drawDots(name, points) {
    const cellSize = points.length > DENSE_POINT_COUNT ? 2 : 1;
    const toCell = (/** @type {number} */ pixel) => Math.round(pixel / cellSize) * cellSize;
    /** @type {Map<number, string>} */
    const commands = new Map();
    for (const point of points) {
      const [x, y] = [toCell(this.x(point[0])), toCell(this.y(point[1]))];
      const key = x * 2 ** 16 + y;
      if (!commands.has(key)) commands.set(key, `M${x},${y}h0`);
    }
    this.drawPath(`dots ${name}`, [...commands.values()].join(""));
  }

  /** @type {(name: string, labels: [number, number, string][]) => void} */
  drawLabels(name, labels) {
    const visibleLabels = labels.filter(([x, y]) => this.containsPoint([x, y]));
    drawText(
      this.labelGroup,
      `note ${name}`,
      visibleLabels.map(([x, y, text]) => [this.x(x), this.y(y), text]),
    );
  }

  /** @param {Point} point */
  containsPoint([x, y]) {
    const [[left, right], [low, high]] = [this.x.domain(), this.y.domain()];
    return left <= x && x <= right && low <= y && y <= high;
  }

  /** Where a pointer is, in the units of the axes. @type {(event: MouseEvent) => Point} */
  getPointerPosition(event) {
    const { left, top } = this.container.getBoundingClientRect();
    return [this.x.invert(event.clientX - left), this.y.invert(event.clientY - top)];
  }
}

/** @typedef {import("d3-selection").Selection<SVGGElement, unknown, null, undefined>} Group */

/** @type {(name: string) => string} */
const toClassSelector = (name) => `[class="${name}"]`;

/** @param {Group} group @param {string} name */
export const selectLayer = (group, name) =>
  group.selectAll(toClassSelector(name)).data([name]).join("path").attr("class", name);

/** @type {(group: Group, name: string, labels: [number, number, string][]) => void} */
export function drawText(group, name, labels) {
  group
    .selectAll(toClassSelector(name))
    .data(labels)
    .join("text")
    .attr("class", name)
    .attr("x", ([x]) => x)
    .attr("y", ([, y]) => y)
    .text(([, , text]) => text);
}

/**
 * As many round tick values as fit along an axis.
 * @param {import("d3-scale").ScaleLinear<number, number>} scale
 * @param {number} length
 * @param {(text: string) => number} getLabelWidth The pixels that a label needs.
 * @param {string} [specifier]
 */
export function computeTicks(scale, length, getLabelWidth, specifier = ",~f") {
  const magnitude = Math.max(...scale.domain().map(Math.abs));
  for (let count = 10; ; count--) {
    const format = scale.tickFormat(count, magnitude > 1e13 || magnitude < 1e-5 ? "~e" : specifier);
    const labels = scale
      .ticks(count)
      .map((value) => ({ position: scale(value), text: format(value) }));
    // One label alone gives no scale.
    const isMinimum = count === 2 || scale.ticks(count - 1).length < 2;
    if (
      isMinimum ||
      labels.every(({ text }) => getLabelWidth(text) * (labels.length - 1) <= length)
    )
      return labels;
  }
}
