import { queryAll } from "../site/dom.js";
import { initializePage } from "../site/lifecycle.js";
import { createBadge } from "./components.js";
import { Drill } from "./drill.js";
import { Exam } from "./exam.js";
import { Exercise } from "./exercise.js";
import { createStorageNotice } from "./notice.js";
import { renderOverview } from "./overview.js";
import { ProgressStore } from "./progress.js";
import { Question } from "./question.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
// Undefined when this script is inline in a page, which then has no files beside it.
const drillDirectory = script.src ? new URL("../../drills/", script.src) : undefined;

initializePage((signal) => {
  const store = new ProgressStore(signal);
  const firstTask = document.querySelector("div.drill, section.question, [data-app=progress]");
  firstTask?.before(createStorageNotice(store));

  for (const section of queryAll(document, "section.question:not(.exam *, .drill *)")) {
    const question = new Question(section, store);
    const exercise = new Exercise(question.id, [question], store);
    const badge = createBadge();
    question.title.append(" ", badge.element);
    store.subscribe(() => {
      exercise.loadDrafts();
      badge.showResult(store.tables.results.get(question.id));
    });
  }
  for (const paper of queryAll(document, "div.exam")) new Exam(paper, store, signal);
  for (const root of queryAll(document, "div.drill"))
    new Drill(root, store, drillDirectory, signal);
  for (const root of queryAll(document, "[data-app=progress]")) renderOverview(root, store);
});
