// Fills the dialog of overrides/partials/search-dialog.html, which loads this script on first use.

import { createElement, findClosest, queryAll, queryRequired } from "fitline/site/dom.js";
import { loadData } from "fitline/site/files.js";
import { SearchEngine } from "./engine.js";
import { renderExcerpt } from "./excerpt.js";

const MAX_RESULTS = 15;

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const siteRoot = new URL("../../../", script.src);
const dialog = /** @type {HTMLDialogElement} */ (queryRequired(document, "#search-dialog"));
const input = /** @type {HTMLInputElement} */ (queryRequired(dialog, "input"));
const status = queryRequired(dialog, "[role=status]");
const list = queryRequired(dialog, "ol");

/** @type {Promise<SearchEngine> | undefined} */
let enginePromise;

async function updateResults() {
  enginePromise ??= loadData(new URL("search/sections.js", siteRoot)).then(
    (json) => new SearchEngine(JSON.parse(json)),
  );
  const engine = await enginePromise.catch(() => null);
  if (!engine) {
    enginePromise = undefined; // the next keystroke tries again
    status.textContent = "Search did not load. Check your connection.";
    return;
  }
  const { hits, correction } = engine.search(input.value);
  list.replaceChildren(...hits.slice(0, MAX_RESULTS).map(renderHit));
  list.scrollTop = 0;
  if (!input.value.trim()) status.textContent = "Type a term, a symbol or a “quoted phrase”.";
  else if (!hits.length) status.textContent = "Nothing found. Try other words.";
  else status.textContent = correction ? `Showing results for: ${correction}` : "Best matches";
}

async function openFirstResult() {
  await updateResults();
  list.querySelector("a")?.click();
}

/** @param {import("./engine.js").Hit} hit */
function renderHit({ section: { url, title, pageTitle, text }, tokens }) {
  const link = createElement(
    "a",
    { href: new URL(url, siteRoot).href },
    createElement("strong", {}, title || pageTitle),
    createElement("small", {}, title && title !== pageTitle ? pageTitle : ""),
    createElement("span", {}, ...renderExcerpt(text, tokens)),
  );
  return createElement("li", {}, link);
}

input.addEventListener("input", updateResults);
dialog.addEventListener("click", ({ target }) => findClosest(target, "a") && dialog.close());
dialog.addEventListener("keydown", (event) => {
  const stops = [input, ...queryAll(list, "a")];
  const index = stops.indexOf(/** @type {HTMLElement} */ (event.target));
  if (event.isComposing) return;
  if (event.key === "Enter" && event.target === input) openFirstResult();
  else if (event.key === "ArrowDown") stops[index + 1]?.focus();
  else if (event.key === "ArrowUp") stops[index - 1]?.focus();
  else return;
  event.preventDefault();
});
updateResults();
