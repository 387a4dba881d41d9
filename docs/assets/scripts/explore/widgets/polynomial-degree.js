/** Raise the degree of a polynomial, and watch training error fall while test error turns up. */

import { minIndex, range } from "d3-array";
import { DragHandle } from "../drag-handle.js";
import { computeRss, fitPolynomial } from "../fit.js";
import { formatFixed } from "../format.js";
import { Plot, padExtent, roundDomain, subdivideRange, toPoints } from "../plot.js";

/** @typedef {import("../fit.js").Data} Data */
/** @typedef {import("../plot.js").Point} Point */

const INITIAL_DEGREE = 1;

/** @type {(data: Data, curve: (x: number) => number) => number} */
const computeRmse = (data, curve) => Math.sqrt(computeRss(data, curve) / data.x.length);

/** @type {import("../widgets.entry.js").Mount<Data & {x_test: number[], y_test: number[]}>} */
export function mountPolynomialDegree(controls, values, store) {
  const plot = new Plot(controls.getPart("data"), draw);
  const errorPlot = new Plot(controls.getPart("errors"), draw);
  const training = { x: values.x, y: [...values.y] };
  const test = { x: values.x_test, y: values.y_test };
  const degrees = range(new Set(values.x).size);
  const maxDegree = degrees.length - 1;
  const [xDomain, yDomain] = [padExtent(values.x, 0.04), roundDomain(padExtent(values.y, 0.4))];
  const errorDomain = roundDomain([0, 1.25 * computeRmse(test, fitPolynomial(training, 0))]);
  const saved = store.load();
  let degree = saved?.degree ?? INITIAL_DEGREE;
  training.y = saved?.y ?? training.y;

  /** @param {number} value */
  function selectDegree(value) {
    degree = Math.max(0, Math.min(maxDegree, Math.round(value)));
    draw();
  }
  const setDegree = controls.bindSlider("degree", [0, maxDegree], 1, selectDegree);
  const handles = values.x.map((_, i) => {
    const name = `Training point ${i + 1}`;
    return new DragHandle(plot, { name, className: "on-point", axes: "y" }, ([, y]) => {
      training.y[i] = y;
      draw();
    });
  });

  /** @param {number[]} testErrors */
  function describeState(testErrors) {
    const bestDegree = minIndex(testErrors);
    if (degree === maxDegree)
      return "As many parameters as points: no training error, and no promise for new data.";
    if (degree === bestDegree)
      return "This degree has the lowest test error: it follows the trend and ignores most noise.";
    if (testErrors[degree] < 1.1 * testErrors[bestDegree])
      return "About right: the test error is close to its lowest.";
    if (degree < bestDegree)
      return "Underfitting: too inflexible for the trend, so both errors are high. This is bias.";
    return "Overfitting: the training error is lower, but the test error is higher. This is variance.";
  }

  function draw() {
    store.save({ degree, y: training.y });
    const curves = degrees.map((candidate) => fitPolynomial(training, candidate));
    const [trainingErrors, testErrors] = [training, test].map((data) =>
      curves.map((curve) => computeRmse(data, curve)),
    );
    const curve = curves[degree];
    const points = toPoints(training);

    plot.setAxes(["x", xDomain], ["y", yDomain]);
    plot.drawDots("test", toPoints(test));
    plot.drawResiduals(points, curve);
    plot.drawCurves("fitted", [subdivideRange(xDomain, 200).map((x) => [x, curve(x)])]);
    points.forEach((point, i) => {
      handles[i].setPosition(point, `y ${formatFixed(point[1])}`);
    });

    /** @type {(errors: number[]) => Point[]} */
    const toErrorPoints = (errors) => toPoints({ x: degrees, y: errors });
    errorPlot.setAxes(
      ["degree", padExtent(degrees, 0.05)],
      ["error (RMSE)", [-0.04 * errorDomain[1], errorDomain[1]]],
    );
    errorPlot.drawCurves("cursor", [
      [
        [degree, -errorDomain[1]],
        [degree, errorDomain[1]],
      ],
    ]);
    errorPlot.drawCurves("secondary", [toErrorPoints(testErrors)]);
    errorPlot.drawCurves("training", [toErrorPoints(trainingErrors)]);
    errorPlot.drawDots("extra", [[degree, Math.min(testErrors[degree], errorDomain[1])]]);
    errorPlot.drawDots("data", [[degree, trainingErrors[degree]]]);

    setDegree(degree, `${degree}`);
    controls.setText({
      parameters: `${degree + 1}`,
      training: formatFixed(trainingErrors[degree]),
      test: formatFixed(testErrors[degree]),
      status: describeState(testErrors),
    });
  }

  errorPlot.svg.on("click", (event) => selectDegree(errorPlot.getPointerPosition(event)[0]));
  controls.onClick("reset", () => {
    training.y = [...values.y];
    selectDegree(INITIAL_DEGREE);
  });
}
