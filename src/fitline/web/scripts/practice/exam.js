// A mock exam: nothing is graded or revealed until the whole paper is handed in.

import { cloneChildren, createElement, queryAll } from "../site/dom.js";
import {
  createButtonRow,
  createSingleClickButton,
  formatCount,
  formatScore,
} from "./components.js";
import { BLANK_ENTRY, getCurrentSitting } from "./format.js";
import { setResult } from "./progress.js";
import { Question } from "./question.js";

/** @typedef {{question: Question, marks: number}} GradedQuestion */

const FIELDS = ".response :is(input, textarea)";

/** The page is a view of the store, so every open tab shows the same paper. */
export class Exam {
  /** @type {boolean | undefined} */
  #isHandedIn;
  /** The saved state that the summary last showed, as JSON. */
  #renderedState = "";

  /** @param {HTMLElement} paper @param {import("./progress.js").ProgressStore} store @param {AbortSignal} signal */
  constructor(paper, store, signal) {
    this.paper = paper;
    this.store = store;
    this.questions = queryAll(paper, "section.question").map((each) => new Question(each, store));
    this.questionIds = this.questions.map((question) => question.id);
    this.id = this.questionIds[0] ?? "";
    this.outOf = this.questions.reduce((sum, question) => sum + question.marks, 0);
    const attributes = { class: "exam-summary", tabindex: "-1", "aria-label": "Your paper" };
    this.summary = createElement("section", attributes);
    this.questions.at(-1)?.section.after(this.summary);

    for (const question of this.questions) {
      question.submitButton.hidden = true;
      question.onSubmit = () => (this.#isHandedIn ? this.#saveScore() : flagIfUnclear(question));
    }
    store.subscribe(() => this.#render());
    const confirmLeaving = (/** @type {Event} */ event) => {
      if (store.hasUnsavedEdits && !this.#isHandedIn) event.preventDefault();
    };
    addEventListener("beforeunload", confirmLeaving, { signal });
  }

  #render() {
    const { exams, sittings } = this.store.tables;
    const drafts = this.questions.map((question) => question.draft);
    const state = JSON.stringify([exams.get(this.id), sittings.get(this.id), drafts]);
    if (state === this.#renderedState) return;
    this.#renderedState = state;

    for (const question of this.questions) question.loadDraft();
    if (this.#isHandedIn !== exams.has(this.id)) this.#setHandedIn(exams.has(this.id));
    if (this.#isHandedIn) this.#showScore();
    else this.#showHandIn();
  }

  /** @param {boolean} isHandedIn */
  #setHandedIn(isHandedIn) {
    this.#isHandedIn = isHandedIn;
    this.paper.dataset.state = isHandedIn ? "marked" : "sitting";
    for (const field of queryAll(this.paper, FIELDS)) {
      field.toggleAttribute(field.matches("[type=radio]") ? "disabled" : "readonly", isHandedIn);
    }
    for (const question of this.questions) {
      question.showFeedback(null);
      question.answer.open = false;
    }
  }

  /** @param {string} heading @param {...(Node | string)} children */
  #showSummary(heading, ...children) {
    const title = createElement("p", { class: "exam-heading" }, heading);
    this.summary.replaceChildren(title, ...children, ...this.#renderEarlierSittings());
  }

  /** @param {HTMLElement[]} warnings Questions to look at again before handing in. */
  #showHandIn(warnings = []) {
    const answeredCount = this.questions.filter((question) => !question.isBlank).length;
    const total = formatCount(this.questions.length, "question");
    const button = warnings.length
      ? createSingleClickButton("Hand in anyway", () => this.#handIn(), "primary")
      : createSingleClickButton("Hand in", () => this.#requestHandIn(), "primary");
    this.#showSummary(
      "Finished?",
      createElement("p", {}, `You have answered ${answeredCount} of ${total}.`),
      warnings.length ? createElement("ul", {}, ...warnings) : "",
      createButtonRow(button),
    );
  }

  #requestHandIn() {
    const warnings = this.questions.flatMap((question) => {
      if (!flagIfUnclear(question) && !question.isBlank) return [];
      const onPaper = question.kind === "written" ? ", unless it is on paper" : "";
      const reason = question.isBlank ? `no answer${onPaper}` : "the number is not clear";
      return [createElement("li", {}, createQuestionLink(question), `: ${reason}`)];
    });
    if (!warnings.length) return this.#handIn();
    this.#showHandIn(warnings);
    this.summary.focus();
  }

  #handIn() {
    this.#saveScore();
    this.summary.focus();
    this.summary.scrollIntoView({ block: "start" }); // the answers above have just opened
  }

  #saveScore() {
    this.store.refresh();
    const graded = this.questions.map(gradeQuestion);
    const resultEdits = graded.map(({ question, marks }) =>
      setResult(question.id, marks === question.marks ? "done" : "retry"),
    );
    const { time } = this.store.tables.exams.get(this.id) ?? { time: Date.now() };
    const score = { marks: sumMarks(graded), outOf: this.outOf, time };
    this.store.update((tables) => {
      tables.exams.set(this.id, score);
      for (const edit of resultEdits) edit(tables);
    });
  }

  #showScore(isConfirmingResit = false) {
    const graded = this.questions.map(gradeQuestion);
    const advice =
      "Mark your written answers (shown as ?) against their schemes, and this total will follow.";
    const warning =
      "Start again with a blank paper? This score and your typed answers " +
      "will be kept under “Earlier sittings”.";
    /** @param {boolean} isConfirming */
    const setConfirming = (isConfirming) => () => {
      this.#showScore(isConfirming);
      this.summary.querySelector("button")?.focus();
    };
    const buttons = isConfirmingResit
      ? [
          createSingleClickButton("Keep this paper", setConfirming(false)),
          createSingleClickButton("Start again", () => this.#resit(), "primary"),
        ]
      : [createSingleClickButton("Sit it again", setConfirming(true))];
    this.#showSummary(
      `${sumMarks(graded)} out of ${this.outOf}`,
      graded.some(isUnmarked) ? createElement("p", {}, advice) : "",
      createElement("ol", { class: "exam-marks" }, ...graded.map(renderMarksRow)),
      isConfirmingResit ? createElement("p", { role: "alert" }, warning) : "",
      createButtonRow(...buttons),
    );
  }

  #resit() {
    // Blank drafts with a time, so that a merge knows that this sitting is the later one.
    const blank = { ...BLANK_ENTRY, time: Date.now() };
    this.store.update((tables) => {
      const sitting = getCurrentSitting(tables, this.questionIds);
      if (!sitting) return; // another tab has already started again
      tables.sittings.set(this.id, [...(tables.sittings.get(this.id) ?? []), sitting]);
      tables.exams.delete(this.id);
      for (const id of this.questionIds) {
        tables.drafts.set(id, { ...blank, alternatives: tables.drafts.get(id)?.alternatives });
      }
    });
    queryAll(this.paper, FIELDS)[0]?.focus();
  }

  #renderEarlierSittings() {
    const sittings = this.store.tables.sittings.get(this.id) ?? [];
    const items = sittings.map((sitting) => {
      const texts = new Map(sitting.answers);
      const answers = this.questions
        .filter((question) => texts.has(question.id))
        .flatMap(({ id, title }) => [
          createElement("p", { class: "prompt" }, ...cloneChildren(title)),
          createElement("p", { class: "saved-text" }, texts.get(id) ?? ""),
        ]);
      const summary = createElement("summary", {}, formatScore(sitting));
      const body = answers.length ? answers : [createElement("p", {}, "Nothing was typed.")];
      return createElement("details", {}, summary, ...body);
    });
    const heading = createElement("p", {}, createElement("strong", {}, "Earlier sittings"));
    return items.length
      ? [createElement("div", { class: "exam-sittings" }, heading, ...items)]
      : [];
  }
}

/** Asks about a number that cannot be read, which reveals nothing. @param {Question} question */
function flagIfUnclear(question) {
  const grade = question.control.gradeEntry();
  const isUnclear = grade.outcome === "unclear" && !question.isBlank;
  question.showFeedback(isUnclear ? grade : null);
  return isUnclear;
}

/** @param {Question} question @returns {GradedQuestion} */
function gradeQuestion(question) {
  const { outcome, marks = outcome === "right" ? question.marks : 0 } = question.grade();
  if (outcome === "unclear") {
    const headline = question.isBlank ? "Not answered." : "This is not one clear number.";
    question.showFeedback({ outcome: "wrong", headline });
  }
  return { question, marks };
}

/** @param {GradedQuestion[]} graded */
function sumMarks(graded) {
  return graded.reduce((sum, { marks }) => sum + marks, 0);
}

/** @param {GradedQuestion} graded */
function isUnmarked({ question, marks }) {
  return question.kind === "written" && !marks;
}

/** @param {Question} question */
function createQuestionLink(question) {
  return createElement("a", { href: `#${question.id}` }, ...cloneChildren(question.title));
}

/** @param {GradedQuestion} graded */
function renderMarksRow(graded) {
  const { question, marks } = graded;
  const hasFullMarks = marks === question.marks;
  const score = `${isUnmarked(graded) ? "?" : marks} of ${question.marks}`;
  const review = question.section.querySelector(".review");
  return createElement(
    "li",
    { "data-outcome": hasFullMarks ? "right" : isUnmarked(graded) ? "open" : "wrong" },
    createQuestionLink(question),
    createElement("span", { class: "score" }, score),
    review && !hasFullMarks ? review.cloneNode(true) : "",
  );
}
