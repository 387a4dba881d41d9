// The progress page. The build lists every question and kind of drill; this adds the results.

import { cloneChildren, createElement, queryAll, queryRequired } from "../site/dom.js";
import {
  createBadge,
  createButtonRow,
  createSingleClickButton,
  formatCount,
} from "./components.js";
import { formatDrillId } from "./drill.js";
import { createTransferControls } from "./transfer.js";

/** @typedef {import("./progress.js").ProgressStore} ProgressStore */
/** @typedef {import("./format.js").Result | undefined} Result */

/** @param {HTMLElement} root @param {ProgressStore} store */
export function renderOverview(root, store) {
  const questions = queryAll(root, "[data-question]");
  const drills = queryAll(root, "[data-drills]");
  const pages = queryAll(root, "details");
  const summary = createElement("div", { class: "progress-summary" });
  const retryList = createElement("div", { class: "progress-retry" });
  root.prepend(summary, retryList);
  root.append(
    createElement("h2", {}, "Back up, move or reset"),
    createTransferControls(store, pages.map(listQuestionIds)),
    createResetControl(store),
  );

  /** @param {HTMLElement} item */
  const getResult = (item) => store.tables.results.get(item.dataset.question ?? "");
  /** @param {HTMLElement} item */
  const getDrillResults = ({ dataset }) =>
    Array.from({ length: Number(dataset.count) }, (_, index) =>
      store.tables.results.get(formatDrillId(dataset.drills ?? "", index + 1)),
    );

  for (const item of questions) {
    const badge = createBadge();
    item.append(" ", badge.element);
    store.subscribe(() => badge.showResult(getResult(item)));
  }
  for (const page of pages) {
    const ids = listQuestionIds(page);
    const tally = createElement("span", { class: "progress-tally" });
    queryRequired(page, "summary").append(tally);
    store.subscribe(() => {
      const results = ids.map((id) => store.tables.results.get(id));
      tally.replaceChildren(...renderTally(results, formatExamScores(store.tables, ids[0])));
    });
  }
  for (const item of drills) {
    const tally = item.appendChild(createElement("span", { class: "progress-tally" }));
    store.subscribe(() => tally.replaceChildren(...renderTally(getDrillResults(item))));
  }

  store.subscribe(() => {
    const results = questions.map(getResult);
    const total = formatCount(results.length, "question");
    const headline = createElement("strong", {}, `${countOf(results, "done")} of ${total} done`);
    const drillCount = countOf(drills.flatMap(getDrillResults), "done");
    const suffix = drillCount ? `, and ${formatCount(drillCount, "drill")}` : "";
    summary.replaceChildren(createElement("p", {}, headline, suffix), renderBar(results));

    const items = [
      ...questions.filter((item) => getResult(item) === "retry").map(renderQuestionToRetry),
      ...drills.flatMap((item) => renderDrillsToRetry(item, getDrillResults(item))),
    ];
    retryList.replaceChildren(
      createElement("h2", {}, "To retry"),
      items.length
        ? createElement("ul", {}, ...items)
        : createElement("p", {}, "Nothing at the moment."),
    );
  });
}

/** @param {HTMLElement} page */
function listQuestionIds(page) {
  return queryAll(page, "[data-question]").map((item) => item.dataset.question ?? "");
}

/** @param {Result[]} results @param {Result} expected */
function countOf(results, expected) {
  return results.filter((result) => result === expected).length;
}

/** @param {import("./format.js").Tables} tables @param {string} paperId */
function formatExamScores({ exams, sittings }, paperId) {
  /** @param {import("./format.js").Score} score */
  const formatMarks = ({ marks, outOf }) => `${marks} out of ${outOf}`;
  const current = exams.get(paperId);
  const earlier = sittings.get(paperId)?.map(formatMarks).join(", ");
  return (
    (current ? `, scored ${formatMarks(current)}` : "") + (earlier ? ` (earlier: ${earlier})` : "")
  );
}

/** @param {Result[]} results @param {string} suffix */
function renderTally(results, suffix = "") {
  const retryCount = countOf(results, "retry");
  const toRetry = retryCount ? `, ${retryCount} to retry` : "";
  const text = `${countOf(results, "done")} of ${results.length} done${toRetry}${suffix}`;
  return [text, renderBar(results)];
}

/** @param {Result[]} results */
function renderBar(results) {
  const segments = /** @type {const} */ (["done", "retry"]).map((result) => {
    const style = `width: ${(100 * countOf(results, result)) / results.length}%`;
    return createElement("span", { "data-result": result, style });
  });
  return createElement("span", { class: "progress-bar", "aria-hidden": "true" }, ...segments);
}

/** @param {HTMLElement} item */
function renderQuestionToRetry(item) {
  const pageTitle = cloneChildren(item.closest("details")?.querySelector(".progress-page"));
  const link = queryRequired(item, "a").cloneNode(true);
  return createElement("li", {}, link, " ", createElement("small", {}, ...pageTitle));
}

/** @param {HTMLElement} item @param {Result[]} results */
function renderDrillsToRetry(item, results) {
  const link = /** @type {HTMLAnchorElement} */ (queryRequired(item, "a"));
  return results.flatMap((result, index) => {
    if (result !== "retry") return [];
    const { href } = new URL(`#${formatDrillId(item.dataset.drills ?? "", index + 1)}`, link.href);
    const label = [...cloneChildren(link), `, drill ${index + 1}`];
    return [createElement("li", {}, createElement("a", { href }, ...label))];
  });
}

/** Asks for confirmation first. @param {ProgressStore} store */
function createResetControl(store) {
  const status = createElement("p", { role: "status" });
  const row = createButtonRow();
  /** @param {string} message @param {HTMLElement} first @param {...HTMLElement} others */
  const showStep = (message, first, ...others) => {
    status.textContent = message;
    row.replaceChildren(first, ...others);
    first.focus();
  };
  const cancel = createSingleClickButton("Keep it", () => showStep("", reset));
  const confirm = createSingleClickButton("Forget it all", () => {
    store.reset();
    showStep(store.state === "newer" ? "" : "Your progress has been reset.", reset);
  });
  const reset = createSingleClickButton("Reset my progress", () =>
    showStep("Forget every result, score and answer? This cannot be undone.", cancel, confirm),
  );
  row.append(reset);
  store.subscribe(() => {
    reset.disabled = store.state === "newer";
  });
  return createElement("div", { class: "progress-reset" }, status, row);
}
