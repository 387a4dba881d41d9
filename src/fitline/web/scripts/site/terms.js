import { queryAll } from "./dom.js";
import { Popup } from "./popup.js";

/**
 * Shows a glossary term's definition on hover, focus or a first tap. A second tap follows the link.
 * @param {AbortSignal} signal
 */
export function enableTermTooltips(signal) {
  const tooltip = new Popup({ role: "tooltip" }, signal);

  for (const term of queryAll(document, "a.term[title]")) {
    const definition = term.title;
    term.removeAttribute("title");
    term.setAttribute("aria-description", definition);
    const showDefinition = () => tooltip.show(term, definition);
    let isFirstTap = false;
    term.onpointerdown = (event) => {
      isFirstTap = event.pointerType !== "mouse" && tooltip.anchor !== term;
    };
    term.onclick = (event) => {
      if (!isFirstTap) return;
      event.preventDefault();
      event.stopPropagation(); // instant navigation ignores preventDefault
      isFirstTap = false;
      showDefinition();
    };
    term.onpointerenter = (event) => event.pointerType === "mouse" && showDefinition();
    term.onfocus = showDefinition;
    term.onblur = () => tooltip.hide();
  }

  // The pointer may move from the term on to its definition.
  /** @param {PointerEvent} event */
  const hideUnlessHovered = ({ target }) => {
    if (target !== tooltip.element && target !== tooltip.anchor) tooltip.hide();
  };
  document.addEventListener("pointerover", hideUnlessHovered, { signal });
}
