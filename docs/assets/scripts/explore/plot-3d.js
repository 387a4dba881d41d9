/** Three axes in orthographic projection. The vertical axis is the last coordinate. */

import { scaleLinear } from "d3-scale";
import { select } from "d3-selection";
import { computeTicks, drawText, selectLayer } from "./plot.js";

/** @typedef {number[]} Point3 */
/** @typedef {{azimuth: number, elevation: number}} View In degrees. */

/** Half the height of the axes' box, whose floor spans −1 to 1 in both directions. */
const HALF_HEIGHT = 1;
const LABEL_MARGIN = 30;

export class Plot3d {
  /**
   * @param {HTMLElement} container
   * @param {[string, number[]][]} axes The title and domain of each.
   * @param {() => void} redraw Called once the container has a size, and whenever that changes.
   */
  constructor(container, axes, redraw) {
    this.titles = axes.map(([title]) => title);
    this.scales = axes.map(([, domain], index) =>
      scaleLinear(domain, index === 2 ? [-HALF_HEIGHT, HALF_HEIGHT] : [-1, 1]),
    );
    this.width = container.clientWidth;
    this.height = container.clientHeight;
    this.azimuth = 0;
    this.elevation = 0;
    this.group = select(container).select("svg").append("g");
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      if (this.width) redraw();
    }).observe(container);
  }

  /** Pixels per unit of the box. It does not depend on the azimuth, so turning does not zoom. */
  get unitLength() {
    const { width, height, elevation } = this;
    const diagonal = 2 * Math.SQRT2;
    const boxHeight = 2 * HALF_HEIGHT * Math.cos(elevation) + diagonal * Math.sin(elevation);
    return Math.min((width - 2 * LABEL_MARGIN) / diagonal, (height - LABEL_MARGIN) / boxHeight);
  }

  /** From box coordinates to pixels. @param {Point3} point */
  projectBoxPoint([u, v, w]) {
    const right = u * Math.cos(this.azimuth) + v * Math.sin(this.azimuth);
    const depth = v * Math.cos(this.azimuth) - u * Math.sin(this.azimuth);
    const up = w * Math.cos(this.elevation) + depth * Math.sin(this.elevation);
    return [
      (this.width + LABEL_MARGIN / 2) / 2 + right * this.unitLength,
      (this.height - LABEL_MARGIN / 2) / 2 - up * this.unitLength,
    ];
  }

  /** From data coordinates to pixels. @param {Point3} point */
  projectPoint(point) {
    return this.projectBoxPoint(point.map((value, index) => this.scales[index](value)));
  }

  /** Whether the viewer is above a plane with these slopes. @type {(b1: number, b2: number) => boolean} */
  isViewerAbove(b1, b2) {
    const [uScale, vScale, wScale] = this.scales.map((scale) => scale(1) - scale(0));
    const rise = (b1 / uScale) * Math.sin(this.azimuth) - (b2 / vScale) * Math.cos(this.azimuth);
    return Math.tan(this.elevation) > rise * wScale;
  }

  /** Draw the floor, and label the edges that are nearest to the viewer. @param {View} view */
  setView({ azimuth, elevation }) {
    [this.azimuth, this.elevation] = [azimuth, elevation].map((angle) => (angle * Math.PI) / 180);
    const nearU = Math.sin(this.azimuth) > 0 ? 1 : -1;
    const nearV = Math.cos(this.azimuth) > 0 ? -1 : 1;
    const [leftU, leftV] = [nearV, -nearU];
    const floor = -HALF_HEIGHT;
    /** A point along each axis, `offset` times as far from the centre as its edge. @type {((position: number, offset: number) => Point3)[]} */
    const edges = [
      (position, offset) => [position, nearV * offset, floor],
      (position, offset) => [nearU * offset, position, floor],
      (position, offset) => [leftU * offset, leftV * offset, position],
    ];
    /** @type {Point3[][]} */
    const gridLines = [];
    /** @type {Record<string, [number, number, string][]>} */
    const labels = { "x-tick": [], "y-tick": [], "x-title": [] };
    const axisLines = edges.map((getPoint, index) => {
      const scale = this.scales[index];
      const ends = scale.range().map((position) => getPoint(position, 1));
      const [start, end] = ends.map((point) => this.projectBoxPoint(point));
      const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
      const isVertical = index === 2;
      const specifier = scale.domain().some((value) => Math.abs(value) >= 1e4) ? "~s" : "~f";
      const ticks = computeTicks(
        scale,
        length,
        (text) => 24 + (isVertical ? 6 : 7 * text.length),
        specifier,
      );
      for (const { position, text } of ticks) {
        if (!isVertical) gridLines.push([getPoint(position, 1), getPoint(position, -1)]);
        const [x, y] = this.projectBoxPoint(getPoint(position, isVertical ? 1 : 1.12));
        // An axis that points at the viewer has no room for labels.
        if (length < 50) continue;
        if (isVertical) labels["y-tick"].push([x - 5, y + 2, text]);
        else labels["x-tick"].push([x, y + 10, text]);
      }
      const [x, y] = isVertical ? end : this.projectBoxPoint(getPoint(0, 1.4));
      labels["x-title"].push([x, y + (isVertical ? -8 : 20), this.titles[index]]);
      return ends;
    });
    const farEdges = edges.slice(0, 2).map((getPoint) => [getPoint(-1, -1), getPoint(1, -1)]);
    const project = (/** @type {Point3} */ point) => this.projectBoxPoint(point);
    selectLayer(this.group, "grid").attr("d", toPath([...gridLines, ...farEdges], project));
    selectLayer(this.group, "axis").attr("d", toPath(axisLines, project));
    for (const [name, texts] of Object.entries(labels)) drawText(this.group, name, texts);
  }

  /** Layers stack in order of first use. @type {(name: string, polylines: Point3[][]) => void} */
  drawPolylines(name, polylines) {
    const path = toPath(polylines, (point) => this.projectPoint(point));
    selectLayer(this.group, name).attr("d", path);
  }

  /** @type {(name: string, points: Point3[]) => void} */
  drawDots(name, points) {
    this.drawPolylines(
      `dots ${name}`,
      points.map((point) => [point, point]),
    );
  }
}

/** @type {(polylines: Point3[][], project: (point: Point3) => number[]) => string} */
const toPath = (polylines, project) =>
  polylines.map((points) => `M${points.map((point) => project(point)).join("L")}`).join("");
