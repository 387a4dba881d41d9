/** A control on a plot that moves by mouse, touch or arrow keys. */

import { tickStep } from "d3-array";

/** @typedef {import("./plot.js").Point} Point */

/** @type {Record<string, Point>} */
const ARROW_DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** @type {(value: number, domain: number[]) => number} */
export const clamp = (value, [low, high]) => Math.max(low, Math.min(high, value));

/** @type {(value: number, step: number) => number} */
export const roundToStep = (value, step) =>
  Number((Math.round(value / step) * step).toPrecision(12));

/** The round distance that one key press covers on an axis. @param {number[]} domain */
export const getKeyboardStep = ([low, high]) => tickStep(low, high, 80);

export class DragHandle {
  /**
   * @param {import("./plot.js").Plot} plot
   * @param {{name: string, className: string, axes: "x" | "y" | "xy"}} options
   * @param {(to: Point) => void} onMove
   */
  constructor(plot, { name, className, axes }, onMove) {
    this.plot = plot;
    this.axis = axes === "x" ? 0 : 1;
    /** @type {Point} */
    this.position = [0, 0];
    // An HTML element over the drawing, because browsers ignore touch-action inside an SVG.
    const element = plot.container.appendChild(document.createElement("div"));
    this.element = Object.assign(element, { tabIndex: 0, role: "slider", ariaLabel: name });
    element.className = `handle ${className} moves-${axes}`;

    const moveTo = (/** @type {Point} */ [x, y]) =>
      onMove([
        axes === "y" ? this.position[0] : clamp(x, plot.x.domain()),
        axes === "x" ? this.position[1] : clamp(y, plot.y.domain()),
      ]);

    let grabOffset = [0, 0];
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      grabOffset = plot.getPointerPosition(event).map((value, i) => value - this.position[i]);
      element.setPointerCapture(event.pointerId);
      element.focus({ preventScroll: true });
    });
    element.addEventListener("pointermove", (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const [x, y] = plot.getPointerPosition(event);
      moveTo([x - grabOffset[0], y - grabOffset[1]]);
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in ARROW_DIRECTIONS) || event.altKey || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      const [right, up] = ARROW_DIRECTIONS[event.key].map(
        (sign) => sign * (event.shiftKey ? 5 : 1),
      );
      const [dx, dy] = axes === "xy" ? [right, up] : [right + up, right + up];
      moveTo([
        this.position[0] + dx * getKeyboardStep(plot.x.domain()),
        this.position[1] + dy * getKeyboardStep(plot.y.domain()),
      ]);
    });
  }

  /** Move to a point, clamped to the axes. @type {(point: Point, description: string) => void} */
  setPosition([x, y], description) {
    const domains = [this.plot.x.domain(), this.plot.y.domain()];
    this.position = [clamp(x, domains[0]), clamp(y, domains[1])];
    this.element.style.translate = `${this.plot.x(this.position[0])}px ${this.plot.y(this.position[1])}px`;
    Object.assign(this.element, {
      ariaValueMin: `${domains[this.axis][0]}`,
      ariaValueMax: `${domains[this.axis][1]}`,
      ariaValueNow: this.position[this.axis].toFixed(2),
      ariaValueText: description,
    });
  }
}
