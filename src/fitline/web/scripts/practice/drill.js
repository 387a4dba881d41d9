// Shows one drill of a kind at a time, and loads the others on request.

import { createElement, queryAll, queryRequired } from "../site/dom.js";
import { loadData } from "../site/files.js";
import { updateScrollerTabStops } from "../site/scrollers.js";
import { createBadge, createButton, createButtonRow } from "./components.js";
import { Exercise } from "./exercise.js";
import { Question } from "./question.js";

/** @typedef {import("./progress.js").ProgressStore} ProgressStore */

/** @param {string} kind @param {number} number Counted from 1. */
export function formatDrillId(kind, number) {
  return `drill-${kind}-${number}`;
}

export class Drill {
  #shownNumber = 1;
  #requestedNumber = 1;

  /**
   * @param {HTMLElement} root @param {ProgressStore} store
   * @param {URL | undefined} directory Where the other drills are. Without it, the first is the only one.
   * @param {AbortSignal} signal
   */
  constructor(root, store, directory, signal) {
    this.store = store;
    this.directory = directory;
    this.kind = root.dataset.drill ?? "";
    this.count = directory ? Number(root.dataset.count) : 1;
    this.body = queryRequired(root, ".drill-body");
    this.position = createElement("span", { role: "status" });
    this.badge = createBadge();
    this.header = createElement("p", { class: "drill-bar", tabindex: "-1" });
    this.header.append(this.position, this.badge.element);
    this.error = createElement("p", { class: "drill-error", role: "alert" });
    const next = createButton("Fresh numbers", () => this.#advance(1), "primary");
    const previous = createButton("Previous", () => this.#advance(-1));
    root.prepend(this.header);
    if (this.count > 1) root.append(createButtonRow(next, previous), this.error);

    this.exercise = this.#createExercise();
    store.subscribe(() => this.#render());
    addEventListener("hashchange", () => this.#followLink(), { signal });
    const lastNumber = store.tables.drills.get(this.kind) ?? 1;
    if (!this.#followLink() && lastNumber > 1 && lastNumber <= this.count) this.#load(lastNumber);
  }

  /** The drill of this kind that the URL names, as the progress page's links do. */
  #getLinkedNumber() {
    const [, kind, digits] = /^#drill-(.+?)-(\d+)$/.exec(location.hash) ?? [];
    const number = Number(digits);
    return kind === this.kind && number >= 1 && number <= this.count ? number : undefined;
  }

  #followLink() {
    const number = this.#getLinkedNumber();
    if (number) this.#select(number);
    return Boolean(number);
  }

  /** @param {number} offset */
  #advance(offset) {
    this.#select(((this.#requestedNumber - 1 + offset + this.count) % this.count) + 1);
  }

  /** @param {number} number */
  async #select(number) {
    if (!(await this.#load(number))) return;
    this.store.update(({ drills }) => drills.set(this.kind, number));
    if (this.#getLinkedNumber()) {
      history.replaceState(history.state, "", `#${formatDrillId(this.kind, number)}`);
    }
    this.header.focus();
  }

  /** Returns whether the drill is now shown. @param {number} number */
  async #load(number) {
    this.#requestedNumber = number;
    const url = new URL(`${this.kind}-${number}.js`, this.directory);
    const html = await loadData(url).catch(() => null);
    if (this.#requestedNumber !== number) return false; // superseded by a later request
    this.error.textContent = html ? "" : "That drill did not load. Check your connection.";
    if (!html) {
      this.#requestedNumber = this.#shownNumber;
      return false;
    }
    this.#shownNumber = number;
    this.body.innerHTML = html; // written by the build, never by a reader
    updateScrollerTabStops(this.body);
    this.exercise = this.#createExercise();
    this.#render();
    return true;
  }

  #createExercise() {
    const sections = queryAll(this.body, "section.question");
    const parts = sections.map((section) => new Question(section, this.store));
    return new Exercise(formatDrillId(this.kind, this.#shownNumber), parts, this.store);
  }

  #render() {
    this.exercise.loadDrafts();
    const text = `Drill ${this.#shownNumber} of ${this.count}`;
    // A screen reader announces each assignment to a status.
    if (this.position.textContent !== text) this.position.textContent = text;
    this.badge.showResult(this.store.tables.results.get(this.exercise.id));
  }
}
