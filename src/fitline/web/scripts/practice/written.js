import { createElement, queryRequired } from "../site/dom.js";
import { formatCount } from "./components.js";

/**
 * @param {import("./question.js").Question} question
 * @returns {import("./question.js").Control}
 */
export function createWrittenControl({ id, section, title, options, answer, form, feedback }) {
  const textarea = createElement("textarea", {
    id: `${id}--answer`,
    rows: "4",
    autocomplete: "off", // or Back could restore older text than the saved draft
    "aria-describedby": title.id,
  });
  const checkboxes = options.map((point) => {
    const checkbox = createElement("input", { type: "checkbox", autocomplete: "off" });
    point.prepend(createElement("label", {}, checkbox, queryRequired(point, ".option")));
    checkbox.addEventListener("change", () => form.requestSubmit());
    return checkbox;
  });
  const getTicks = () => checkboxes.flatMap(({ checked }, index) => (checked ? [index] : []));
  const scheme = queryRequired(section, "ul.options");
  const prompt = "Your answer, here or on paper";

  return {
    fields: [createElement("label", { for: textarea.id, class: "prompt" }, prompt), textarea],
    submitLabel: "Mark my answer",
    gradeEntry() {
      const marks = getTicks().length;
      const headline = `${marks} of ${formatCount(checkboxes.length, "mark")}.`;
      if (marks === checkboxes.length) return { outcome: "right", headline, marks };
      const advice = marks ? "Work the other points into your next try." : "Nothing is ticked yet.";
      return { outcome: "open", headline, marks, reply: [advice] };
    },
    showGrade() {
      answer.open = true;
      // Below the scheme, so that the checkboxes do not move as the feedback changes.
      if (scheme.nextElementSibling !== feedback) scheme.after(feedback);
    },
    getEntry: () => ({ text: textarea.value, ticks: getTicks() }),
    setEntry({ text, ticks }) {
      textarea.value = text;
      for (const [index, checkbox] of checkboxes.entries())
        checkbox.checked = ticks.includes(index);
    },
  };
}
