import { queryRequired } from "../site/dom.js";
import { setResult } from "./progress.js";

/** @typedef {import("./question.js").Question} Question */

/**
 * A lesson's question, or a drill's parts, graded as each answer is given. It is done when every
 * part is right at the first try with the answer unseen, and to retry as soon as one is not.
 */
export class Exercise {
  /** Parts whose answer was opened, or that were answered wrongly. @type {Set<Question>} */
  #assistedParts = new Set();
  /** @type {Map<Question, import("./format.js").Result>} */
  #solvedParts = new Map();

  /** @param {string} id @param {Question[]} parts @param {import("./progress.js").ProgressStore} store */
  constructor(id, parts, store) {
    this.id = id;
    this.parts = parts;
    this.store = store;
    for (const part of parts) {
      // Not "toggle": printing opens every answer too.
      const summary = queryRequired(part.answer, "summary");
      summary.addEventListener("click", () => this.#assistedParts.add(part));
      part.onSubmit = () => this.#handleSubmit(part);
    }
  }

  loadDrafts() {
    for (const part of this.parts) {
      if (!part.loadDraft() || !part.draft?.result) continue;
      if (part.grade().outcome === "right") this.#solvedParts.set(part, part.draft.result);
    }
  }

  /** @param {Question} part */
  #handleSubmit(part) {
    const { outcome } = part.grade();
    if (part.kind === "written") {
      return this.store.update(setResult(this.id, outcome === "right" ? "done" : "retry"));
    }
    // Rounding is not a mistake, and other options tried after the right one do not count.
    if (outcome === "unclear" || outcome === "nearly") return;
    if (!this.#solvedParts.has(part)) {
      if (outcome === "wrong") this.#assistedParts.add(part);
      const result = this.#assistedParts.has(part) ? "retry" : "done";
      if (outcome === "right") this.#solvedParts.set(part, result);
      const isDone = this.parts.every((each) => this.#solvedParts.get(each) === "done");
      if (isDone || result === "retry") this.store.update(setResult(this.id, result));
    }
    // A finished exercise starts blank next time, so that it can be practised again.
    if (this.#solvedParts.size === this.parts.length) {
      for (const each of this.parts) each.deleteDraft();
    } else if (outcome === "right") part.saveDraft({ result: this.#solvedParts.get(part) });
  }
}
