import { createElement } from "./dom.js";

const VIEWPORT_MARGIN = 12;

/** A box that opens below an element. Escape, a resize or `hide` closes it. */
export class Popup {
  /** @type {Element | null} */
  anchor = null;

  /** @param {Record<string, string>} attributes @param {AbortSignal} signal */
  constructor(attributes, signal) {
    this.element = createElement("div", { class: "fitline-popup", hidden: "", ...attributes });
    document.body.append(this.element);
    signal.addEventListener("abort", () => this.element.remove());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.hide(), { signal });
    addEventListener("resize", () => this.hide(), { signal });
  }

  /** @param {Element} anchor @param {...(Node | string)} children */
  show(anchor, ...children) {
    const { element } = this;
    element.replaceChildren(...children);
    element.hidden = false;
    element.style.left = "0";
    const bounds = anchor.getBoundingClientRect();
    const maxLeft = document.documentElement.clientWidth - element.offsetWidth - VIEWPORT_MARGIN;
    const fitsBelow = bounds.bottom + element.offsetHeight <= innerHeight;
    element.style.left = `${Math.max(VIEWPORT_MARGIN, Math.min(bounds.left, maxLeft))}px`;
    element.style.top = `${scrollY + (fitsBelow ? bounds.bottom : bounds.top - element.offsetHeight)}px`;
    this.anchor = anchor;
  }

  hide() {
    this.element.hidden = true;
    this.anchor = null;
  }
}
