import { cloneChildren, createElement, queryRequired } from "../site/dom.js";

/**
 * @param {import("./question.js").Question} question
 * @returns {import("./question.js").Control}
 */
export function createChoiceControl({ id, section, title, options }) {
  const list = queryRequired(section, "ul.options");
  list.setAttribute("role", "radiogroup");
  list.setAttribute("aria-labelledby", title.id);
  const radios = options.map((option) => {
    const radio = createElement("input", { type: "radio", name: id, autocomplete: "off" });
    option.setAttribute("role", "none");
    option.prepend(createElement("label", {}, radio, queryRequired(option, ".option")));
    return radio;
  });
  const getSelectedIndex = () => radios.findIndex((radio) => radio.checked);

  return {
    fields: [list],
    submitLabel: "Check",
    gradeEntry() {
      const option = options[getSelectedIndex()];
      if (!option) return { outcome: "unclear", headline: "Choose an option first." };
      const reply = cloneChildren(option.querySelector(".reply"));
      return option.hasAttribute("data-correct")
        ? { outcome: "right", headline: "Right.", reply }
        : { outcome: "wrong", headline: "Not quite.", reply };
    },
    showGrade({ outcome }) {
      options[getSelectedIndex()]?.setAttribute("data-outcome", outcome);
    },
    getEntry: () => ({ text: "", ticks: getSelectedIndex() < 0 ? [] : [getSelectedIndex()] }),
    setEntry({ ticks }) {
      for (const [index, radio] of radios.entries()) radio.checked = ticks.includes(index);
      for (const option of options) option.removeAttribute("data-outcome");
    },
  };
}
