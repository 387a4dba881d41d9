/**
 * A line that the reader moves in three ways: by its ends, by sliders, and as one point on a map
 * whose axes are the intercept and the slope.
 */

import { clamp, DragHandle, roundToStep } from "../drag-handle.js";
import { computeRss, findLineWithRss, fitLine, toLineFunction } from "../fit.js";
import { formatFixed } from "../format.js";
import { Plot, padExtent, roundDomain, subdivideRange } from "../plot.js";
import { interpolateLinear, Tween } from "../tween.js";

/** @typedef {import("../fit.js").Line} Line */

const STEP = 0.01;

export class LineEditor {
  /**
   * @param {import("../controls.js").Controls} controls
   * @param {import("../fit.js").Data} data
   * @param {() => void} redraw
   */
  constructor(controls, data, redraw) {
    this.data = data;
    this.redraw = redraw;
    this.fit = fitLine(data);
    this.tween = new Tween();
    this.meanLine = { b0: this.fit.yBar, b1: 0 };
    /** @type {Line} */
    this.line = this.meanLine;

    const { b1, xBar, yBar, tss, sxx } = this.fit;
    const slopeScale = Math.sqrt(tss / sxx);
    // Asymmetric, so that the middle of a slider is not the answer.
    this.slopeDomain = roundDomain([b1 - 1.5 * slopeScale, b1 + 1.2 * slopeScale]);
    this.interceptDomain = roundDomain(
      padExtent(
        this.slopeDomain.map((slope) => yBar - slope * xBar),
        0.02,
      ),
    );
    this.xDomain = padExtent(data.x, 0.25);
    this.yDomain = roundDomain(padExtent(data.y, 0.6));
    this.handleXs = padExtent(data.x, 0.175);

    this.plot = new Plot(controls.getPart("data"), redraw);
    this.parameterPlot = new Plot(controls.getPart("map"), redraw);
    this.endHandles = ["Left", "Right"].map((side, end) => {
      const options = {
        name: `${side} end of the line`,
        className: "on-line",
        axes: /** @type {const} */ ("y"),
      };
      return new DragHandle(this.plot, options, (target) =>
        this.rotateAbout(this.handleXs[1 - end], target),
      );
    });
    this.parameterHandle = new DragHandle(
      this.parameterPlot,
      { name: "Intercept and slope", className: "on-line", axes: "xy" },
      ([b0, b1]) => this.moveTo({ b0, b1 }),
    );
    this.setIntercept = controls.bindSlider("intercept", this.interceptDomain, STEP, (b0) =>
      this.moveTo({ ...this.line, b0 }),
    );
    this.setSlope = controls.bindSlider("slope", this.slopeDomain, STEP, (b1) =>
      this.moveTo({ ...this.line, b1 }),
    );
  }

  /** The line as its sliders print it, so that every number shown can be checked by hand. */
  get roundedLine() {
    return { b0: roundToStep(this.line.b0, STEP), b1: roundToStep(this.line.b1, STEP) };
  }

  get rss() {
    return computeRss(this.data, toLineFunction(this.roundedLine));
  }

  /** @param {Line} line */
  moveTo({ b0, b1 }) {
    this.tween.stop();
    this.line = { b0: clamp(b0, this.interceptDomain), b1: clamp(b1, this.slopeDomain) };
    this.redraw();
  }

  /** Turn the line about its point above `anchor`. @type {(anchor: number, target: number[]) => void} */
  rotateAbout(anchor, [x, y]) {
    const height = toLineFunction(this.line)(anchor);
    const b1 = clamp((y - height) / (x - anchor), this.slopeDomain);
    this.moveTo({ b0: height - b1 * anchor, b1 });
  }

  /** @param {(fraction: number) => void} [onFrame] */
  animateToFit(onFrame) {
    const from = this.line;
    this.tween.start(900, (progress) => {
      this.line = {
        b0: interpolateLinear(from.b0, this.fit.b0, progress),
        b1: interpolateLinear(from.b1, this.fit.b1, progress),
      };
      onFrame?.(progress);
      this.redraw();
    });
  }

  /** The points of the map whose lines have this RSS. @type {(rss: number) => import("../plot.js").Point[]} */
  computeContour(rss) {
    return subdivideRange([0, 2 * Math.PI], 72).map((angle) => {
      const { b0, b1 } = findLineWithRss(this.fit, rss, angle);
      return [b0, b1];
    });
  }

  /** Set both pairs of axes, and put the handles and sliders where the line is. */
  drawAxesAndControls() {
    this.plot.setAxes(["x", this.xDomain], ["y", this.yDomain]);
    this.parameterPlot.setAxes(["intercept", this.interceptDomain], ["slope", this.slopeDomain]);
    this.handleXs.forEach((x, end) => {
      const y = toLineFunction(this.line)(x);
      this.endHandles[end].setPosition(
        [x, y],
        `height ${formatFixed(y)}, RSS ${formatFixed(this.rss)}`,
      );
    });
    const { b0, b1 } = this.roundedLine;
    const description = `intercept ${formatFixed(b0)}, slope ${formatFixed(b1)}, RSS ${formatFixed(this.rss)}`;
    this.parameterHandle.setPosition([this.line.b0, this.line.b1], description);
    this.setIntercept(b0, formatFixed(b0));
    this.setSlope(b1, formatFixed(b1));
  }
}
