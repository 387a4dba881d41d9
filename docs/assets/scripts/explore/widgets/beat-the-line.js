/** Move a line to shrink the squares on its residuals, then see the line that cannot be beaten. */

import { findLineWithRss, toLineFunction } from "../fit.js";
import { formatEquation, formatFixed } from "../format.js";
import { toPoints } from "../plot.js";
import { LineEditor } from "./line-editor.js";

/** The direction in which the contours are far enough apart to be labelled. */
const LABEL_ANGLE = -0.4;

/** @type {import("../widgets.entry.js").Mount<import("../fit.js").Data>} */
export function mountBeatTheLine(controls, data, store) {
  const editor = new LineEditor(controls, data, draw);
  const { fit, plot, parameterPlot } = editor;
  const points = toPoints(data);
  const levels = [1.25, 2, 4, 8, 20].map((factor) => Number((factor * fit.rss).toPrecision(1)));
  const saved = store.load();
  let lowestRss = saved?.lowestRss ?? Number.POSITIVE_INFINITY;
  let isRevealed = saved?.isRevealed ?? false;
  editor.line = saved?.line ?? editor.meanLine;

  /** The square on a residual, on the side away from the line. @param {number[]} point */
  function buildSquarePath([x, y]) {
    const [left, top] = [plot.x(x), plot.y(y)];
    const side = plot.y(toLineFunction(editor.line)(x)) - top;
    return `M${left},${top}v${side}h${editor.line.b1 > 0 ? -side : side}v${-side}z`;
  }

  /** @param {number} rss */
  function describeState(rss) {
    if (formatFixed(rss) === formatFixed(fit.rss)) {
      return `ŷ = ${formatEquation(fit)} is the least-squares line. No line beats it.`;
    }
    if (isRevealed) return "Every move away from the least-squares line adds to the RSS.";
    if (rss < 1.05 * fit.rss) return "Very close: within 5% of the least possible RSS.";
    if (rss < 1.5 * fit.rss)
      return "Getting close. Try small moves along the long axis of the rings.";
    if (rss < fit.tss)
      return "Better than predicting the mean response. The squares can shrink further.";
    if (formatFixed(rss) === formatFixed(fit.tss))
      return "This line does no better than predicting the mean response.";
    return "Worse than predicting the mean response. Reduce the largest residual first.";
  }

  function draw() {
    const { rss } = editor;
    if (!isRevealed) lowestRss = Math.min(lowestRss, rss);
    store.save({ line: editor.line, lowestRss, isRevealed });
    editor.drawAxesAndControls();

    plot.drawPath("square", points.map(buildSquarePath).join(""));
    plot.drawResiduals(points, toLineFunction(editor.line));
    plot.drawLines("reference", isRevealed ? [toLineFunction(fit)] : []);
    plot.drawLines("fitted", [toLineFunction(editor.line)]);
    plot.drawDots("data", points);

    levels.forEach((level, i) => {
      parameterPlot.drawCurves(`contour level-${i}`, [editor.computeContour(level)]);
    });
    parameterPlot.drawCurves("current-contour", [editor.computeContour(rss)]);
    parameterPlot.drawDots("best", isRevealed ? [[fit.b0, fit.b1]] : []);
    parameterPlot.drawLabels(
      "contour-label",
      levels.map((level) => {
        const { b0, b1 } = findLineWithRss(fit, level, LABEL_ANGLE);
        return [b0, b1, `${level}`];
      }),
    );

    controls.setText({
      rss: formatFixed(rss),
      record: formatFixed(lowestRss),
      least: isRevealed ? formatFixed(fit.rss) : "?",
      status: describeState(rss),
    });
  }

  controls.onClick("reveal", () => {
    isRevealed = true;
    editor.animateToFit();
  });
  controls.onClick("reset", () => {
    [lowestRss, isRevealed] = [Number.POSITIVE_INFINITY, false];
    editor.moveTo(editor.meanLine);
  });
}
