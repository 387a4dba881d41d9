import { enableNotebookDownloads } from "./files.js";
import { enableFormulaCopying } from "./formulas.js";
import { initializePage } from "./lifecycle.js";
import { updateScrollerTabStops } from "./scrollers.js";
import { enableTermTooltips } from "./terms.js";

initializePage((signal) => {
  updateScrollerTabStops();
  enableTermTooltips(signal);
  enableFormulaCopying(signal);
  enableNotebookDownloads(signal);
  // The preview server replaces a page's content in place.
  document.addEventListener("fitline:content", () => updateScrollerTabStops(), { signal });
});
