import { cloneChildren, createElement, queryRequired } from "../site/dom.js";
import { parseAnswer } from "./answer.js";
import { createButton, createButtonRow } from "./components.js";
import { describePrecision, gradeNumericAnswer, isRounded, parseTarget } from "./grading.js";

/** @typedef {import("./question.js").Grade} Grade */

/** @param {HTMLElement} option */
const getTarget = (option) => parseTarget(option.dataset.value ?? "", option.dataset.exact);

/**
 * @param {import("./question.js").Question} question
 * @returns {import("./question.js").Control}
 */
export function createNumericControl({ id, section, title, options, form }) {
  const keyOption = queryRequired(section, "ul.options > [data-correct]");
  const mistakes = options.filter((option) => option !== keyOption);
  const key = getTarget(keyOption);
  const acceptedRange = section.dataset.accept?.trim().split(/\s+/).map(Number);
  // Not type="number" or inputmode="decimal": some phones then offer no minus sign or slash.
  const input = createElement("input", {
    id: `${id}--answer`,
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    "aria-describedby": title.id,
  });
  const prompt = isRounded(key) ? `Your answer, to ${describePrecision(key)}` : "Your answer";

  /** @param {import("./number.js").Reading} reading */
  const createReadingButton = ({ canonical }) =>
    createButton(canonical, () => {
      input.value = canonical;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.focus();
      form.requestSubmit();
    });

  return {
    fields: [createElement("label", { for: input.id, class: "prompt" }, prompt), input],
    submitLabel: "Check",
    gradeEntry() {
      const { readings, error } = parseAnswer(input.value);
      if (error) return { outcome: "unclear", headline: error };
      if (readings.length > 1) {
        const headline = `“${input.value.trim()}” can be read in more than one way. Which do you mean?`;
        const reply = [createButtonRow(...readings.map(createReadingButton))];
        return { outcome: "unclear", headline, reply };
      }
      const match = gradeNumericAnswer(readings[0], key, mistakes.map(getTarget), acceptedRange);
      if (typeof match === "number") return gradeWrong(...cloneReply(mistakes[match]));
      switch (match) {
        case "right":
          return { outcome: "right", headline: "Right.", reply: cloneReply(keyOption) };
        case "accepted": {
          const note = `That is within rounding of the answer, ${key.canonical}.`;
          return { outcome: "right", headline: "Right.", reply: [note] };
        }
        case "coarse":
          return gradeNearly(
            "Right, but rounded too coarsely.",
            `Give it to ${describePrecision(key)}.`,
          );
        case "close":
          return gradeNearly(
            "Very close.",
            "Keep every digit until the last step, and round only then.",
          );
        case "sign":
          return gradeWrong("The size is right. Check the sign.");
        default:
          return gradeWrong("Go through your working again, or compare it with the answer below.");
      }
    },
    getEntry: () => ({ text: input.value, ticks: [] }),
    setEntry({ text }) {
      input.value = text;
    },
  };
}

/** @param {HTMLElement} option */
function cloneReply(option) {
  return cloneChildren(option.querySelector(".reply"));
}

/** @param {...(Node | string)} reply @returns {Grade} */
function gradeWrong(...reply) {
  return { outcome: "wrong", headline: "Not quite.", reply };
}

/** @param {string} headline @param {string} advice @returns {Grade} */
function gradeNearly(headline, advice) {
  return { outcome: "nearly", headline, reply: [advice] };
}
