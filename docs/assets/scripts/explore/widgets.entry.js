/** Mount each widget on its figure, with the values that the figure's snippet computed. */

import { queryAll } from "fitline/site/dom.js";
import { initializePage } from "fitline/site/lifecycle.js";
import { Controls } from "./controls.js";
import { SessionStore } from "./session-store.js";
import { mountBeatTheLine } from "./widgets/beat-the-line.js";
import { mountDragPoints } from "./widgets/drag-points.js";
import { mountDrawSamples } from "./widgets/draw-samples.js";
import { mountLikelihood } from "./widgets/likelihood.js";
import { mountPolynomialDegree } from "./widgets/polynomial-degree.js";
import { mountRegressionPlane } from "./widgets/regression-plane.js";

/**
 * @template Values
 * @typedef {(controls: Controls, values: Values, store: SessionStore) => void} Mount
 */

const WIDGETS = {
  "beat-the-line": mountBeatTheLine,
  "drag-points": mountDragPoints,
  "polynomial-degree": mountPolynomialDegree,
  "draw-samples": mountDrawSamples,
  likelihood: mountLikelihood,
  "regression-plane": mountRegressionPlane,
};

initializePage(() => {
  for (const [name, mount] of Object.entries(WIDGETS)) {
    queryAll(document, `[data-widget="${name}"] .widget`).forEach((root, index) => {
      const values = root.dataset.values ?? "";
      // The key includes the values, so state saved for other data is not restored.
      mount(new Controls(root), JSON.parse(values), new SessionStore(`${name}:${index}:${values}`));
    });
  }
});
