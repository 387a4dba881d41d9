// Gives a section.question its fields and feedback, and keeps the fields equal to the saved draft.

import { createElement, queryAll, queryRequired } from "../site/dom.js";
import { createChoiceControl } from "./choice.js";
import { createButton, createButtonRow } from "./components.js";
import { BLANK_ENTRY } from "./format.js";
import { createNumericControl } from "./numeric.js";
import { createWrittenControl } from "./written.js";

/** @typedef {import("./format.js").Draft} Draft */
/**
 * @typedef {object} Grade
 * @property {"right" | "nearly" | "wrong" | "open" | "unclear"} outcome An answer is open while
 *   the reader marks it, and unclear when it cannot be graded as it stands.
 * @property {string} headline
 * @property {(Node | string)[]} [reply]
 * @property {number} [marks] Those earned, where it is not all or nothing.
 */
/**
 * What differs between the kinds of question.
 * @typedef {object} Control
 * @property {Node[]} fields They go in the question's form.
 * @property {string} submitLabel
 * @property {() => Grade} gradeEntry
 * @property {(grade: Grade) => void} [showGrade] Shows the grade on the fields themselves.
 * @property {() => import("./format.js").Entry} getEntry
 * @property {(entry: import("./format.js").Entry) => void} setEntry
 */

const CONTROL_FACTORIES = {
  choice: createChoiceControl,
  numeric: createNumericControl,
  written: createWrittenControl,
};
const UNSAVED_WARNING = "Not saved: this answer lasts only until you leave the page.";

export class Question {
  /** Called when the reader presses the button or Enter, or ticks the mark scheme. */
  onSubmit = () => {};
  /** The saved draft that the fields last matched, as JSON. */
  #syncedDraft = "null";
  #alternatives = createElement("div", { class: "alternatives" });
  #warning = createElement("p", { class: "unsaved", role: "alert" });

  /** @param {HTMLElement} section @param {import("./progress.js").ProgressStore} store */
  constructor(section, store) {
    this.section = section;
    this.store = store;
    this.id = section.id;
    this.kind = /** @type {keyof typeof CONTROL_FACTORIES} */ (section.dataset.kind);
    this.marks = Number(section.dataset.marks);
    this.title = queryRequired(section, ".question-title");
    this.title.id = `${this.id}--title`;
    this.options = queryAll(section, "ul.options > li");
    this.answer = /** @type {HTMLDetailsElement} */ (queryRequired(section, "details.answer"));
    this.feedback = createElement("div", { class: "feedback", role: "status" });
    this.form = createElement("form", { class: "response" });
    /** @type {Control} */
    this.control = CONTROL_FACTORIES[this.kind](this);

    this.submitButton = createButton(this.control.submitLabel, () => {}, "primary");
    this.submitButton.type = "submit";
    this.form.append(...this.control.fields, this.submitButton);
    this.answer.before(this.form, this.#alternatives, this.feedback);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.onSubmit();
    });
    // Feedback is about one entry, so it goes when the entry changes.
    this.form.addEventListener("input", () => this.showFeedback(null));
    section.addEventListener("input", () => this.saveDraft());
  }

  get isBlank() {
    const { text, ticks } = this.control.getEntry();
    return !text.trim() && !ticks.length;
  }

  /** @returns {Draft | undefined} */
  get draft() {
    return this.store.tables.drafts.get(this.id);
  }

  /** Shows the saved draft if it has changed elsewhere, and returns whether it had. */
  loadDraft() {
    const json = JSON.stringify(this.draft ?? null);
    if (json === this.#syncedDraft) return false;
    this.#syncedDraft = json;
    this.control.setEntry(this.draft ?? BLANK_ENTRY);
    this.showFeedback(null);
    this.#showAlternatives(this.draft?.alternatives ?? []);
    return true;
  }

  /** @param {Partial<Draft>} fields Saved with the entry. */
  saveDraft(fields = {}) {
    const { alternatives } = this.draft ?? {};
    const draft = { ...this.control.getEntry(), time: Date.now(), alternatives, ...fields };
    this.#syncedDraft = JSON.stringify(draft);
    this.store.update(({ drafts }) => drafts.set(this.id, draft));
    this.#warning.textContent = UNSAVED_WARNING;
    if (!this.store.hasUnsavedEdits) this.#warning.remove();
    else if (!this.#warning.isConnected) this.form.after(this.#warning);
  }

  /** Leaves the fields as they are, so that they are blank only on the next visit. */
  deleteDraft() {
    this.#syncedDraft = "null";
    this.store.update(({ drafts }) => drafts.delete(this.id));
  }

  /** Grades the entry, and shows the feedback. */
  grade() {
    const grade = this.control.gradeEntry();
    this.control.showGrade?.(grade);
    this.showFeedback(grade);
    return grade;
  }

  /** @param {Grade | null} grade */
  showFeedback(grade) {
    this.feedback.dataset.outcome = grade?.outcome ?? "";
    if (!grade) return this.feedback.replaceChildren();
    const reply = createElement("div", {}, ...(grade.reply ?? []));
    this.feedback.replaceChildren(createElement("strong", {}, grade.headline), " ", reply);
  }

  /** @param {string[]} texts What an import found for this question, besides the draft's text. */
  #showAlternatives(texts) {
    if (!texts.length) return this.#alternatives.replaceChildren();
    const discard = createButton("Discard", () => {
      this.saveDraft({ alternatives: undefined });
      this.#showAlternatives([]);
    });
    this.#alternatives.replaceChildren(
      createElement("p", { class: "prompt" }, "You also wrote this, before an import:"),
      ...texts.map((text) => createElement("p", { class: "saved-text" }, text)),
      createButtonRow(discard),
    );
  }
}
