import { createElement } from "../site/dom.js";
import { createButtonRow } from "./components.js";
import { createExportButton } from "./transfer.js";

const MESSAGES = {
  saved: "",
  blocked:
    "This browser’s storage is blocked or full, so your work cannot be saved. Questions are " +
    "still marked, but your answers are lost when you reload or leave this page.",
  damaged:
    "Some of your saved progress was damaged. All that could be read is kept, " +
    "and new work will be saved as usual.",
  newer:
    "Your progress was saved by a newer version of this course, so this version neither reads " +
    "nor changes it. Your work here cannot be saved: open the newer version.",
};

/** Empty while storage works. @param {import("./progress.js").ProgressStore} store */
export function createStorageNotice(store) {
  const notice = createElement("div", { class: "progress-notice", role: "status" });
  const message = createElement("p");
  const exportRow = createButtonRow(createExportButton(store));
  store.subscribe(() => {
    exportRow.hidden = !store.hasUnsavedEdits;
    if (message.textContent === MESSAGES[store.state]) return;
    message.textContent = MESSAGES[store.state];
    notice.replaceChildren(...(message.textContent ? [message, exportRow] : []));
  });
  return notice;
}
