import { createElement } from "../site/dom.js";

/** @param {string} label @param {() => void} onClick @param {"plain" | "primary"} variant */
export function createButton(label, onClick, variant = "plain") {
  const attributes = { type: "button", class: `practice-button ${variant}` };
  const button = createElement("button", attributes, label);
  button.addEventListener("click", onClick);
  return button;
}

/** @param {...(Node | string)} buttons */
export function createButtonRow(...buttons) {
  return createElement("div", { class: "practice-buttons" }, ...buttons);
}

/**
 * A button whose action changes what is under the pointer. The rest of a double click is dropped.
 * @type {typeof createButton}
 */
export function createSingleClickButton(label, onClick, variant) {
  const button = createButton(label, onClick, variant);
  button.addEventListener("click", () => {
    const controller = new AbortController();
    /** @param {Event} event */
    const dropRepeat = (event) => {
      if (/** @type {MouseEvent} */ (event).detail < 2) return controller.abort();
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ["mousedown", "click"]) {
      addEventListener(type, dropRepeat, { capture: true, signal: controller.signal });
    }
  });
  return button;
}

/** @param {number} count @param {string} noun */
export function formatCount(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A label that says "Done" or "To retry", and is hidden before any attempt. */
export function createBadge() {
  const element = createElement("span", { class: "practice-badge", hidden: "" });
  /** @param {import("./format.js").Result | undefined} result */
  const showResult = (result) => {
    element.hidden = !result;
    element.dataset.result = result ?? "";
    element.textContent = result === "done" ? "Done" : "To retry";
  };
  return { element, showResult };
}

/** @param {import("./format.js").Score} score */
export function formatScore({ marks, outOf, time }) {
  const date = time ? ` on ${new Date(time).toLocaleDateString([], { dateStyle: "medium" })}` : "";
  return `${marks} out of ${outOf}${date}`;
}
