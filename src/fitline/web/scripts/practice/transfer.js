// Progress as a file: a backup, or the way to another device.

import { createElement } from "../site/dom.js";
import { downloadText } from "../site/files.js";
import { createButton, createButtonRow, formatCount } from "./components.js";
import { parseProgress, serializeProgress } from "./format.js";
import { mergeProgress } from "./merge.js";

/** @typedef {import("./progress.js").ProgressStore} ProgressStore */

const MAX_FILE_MEGABYTES = 5; // no browser's localStorage holds more

/** @param {ProgressStore} store */
export function createExportButton(store) {
  const button = createButton("Export to a file", () => {
    store.refresh();
    const fileName = `progress-${new Date().toISOString().slice(0, 10)}.json`;
    downloadText(fileName, serializeProgress(store.tables), "application/json");
  });
  store.subscribe(() => {
    button.disabled = store.state === "newer" && !store.hasUnsavedEdits;
  });
  return button;
}

/** @param {ProgressStore} store @param {string[][]} pages The question ids of each page. */
export function createTransferControls(store, pages) {
  const status = createElement("p", { role: "status" });
  const input = createElement("input", { type: "file", accept: ".json", hidden: "" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    status.textContent = await importFile(file, store, pages);
    input.value = ""; // so that the same file can be chosen again
  });
  const importButton = createButton("Import a file", () => input.click());
  const buttons = createButtonRow(createExportButton(store), importButton, input);
  return createElement("div", { class: "progress-transfer" }, buttons, status);
}

/** Returns a message for the reader. @param {File} file @param {ProgressStore} store @param {string[][]} pages */
async function importFile(file, store, pages) {
  /** @param {string} reason */
  const formatRefusal = (reason) => `“${file.name}” ${reason}. Nothing was changed.`;
  if (file.size > MAX_FILE_MEGABYTES * 1e6) {
    return formatRefusal(`is over ${MAX_FILE_MEGABYTES} MB, so it is not a progress file`);
  }
  const json = await file.text().catch(() => null);
  if (json === null) return formatRefusal("could not be read");
  const { tables, validity } = parseProgress(json);
  if (validity === "newer") return formatRefusal("comes from a newer version of this course");
  if (validity === "unrecognised") {
    return formatRefusal("is not a progress file, or is cut short or no longer in UTF-8");
  }
  if (!store.updateAtomically((local) => mergeProgress(local, tables, pages))) {
    return formatRefusal("could not be saved in this browser");
  }
  const counts = `${formatCount(tables.results.size, "result")} and ${formatCount(tables.drafts.size, "answer")}`;
  const skipped = validity === "damaged" ? " Its damaged entries were left out." : "";
  return `Merged ${counts} from “${file.name}”.${skipped}`;
}
