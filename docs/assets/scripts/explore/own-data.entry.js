/** Fit your own data: from pasted text or a file to the line and its working. Nothing is sent. */

import { queryAll } from "fitline/site/dom.js";
import { initializePage } from "fitline/site/lifecycle.js";
import { Controls } from "./controls.js";
import { FitError } from "./fit.js";
import { formatCount } from "./format.js";
import { applyChoice, ChoiceControls } from "./own-data/choice-controls.js";
import { getWidth } from "./own-data/input/cells.js";
import { readFile } from "./own-data/input/files.js";
import { TextSource } from "./own-data/input/formats.js";
import { DataError } from "./own-data/input/limits.js";
import { readData } from "./own-data/input/read-data.js";
import { editRow, getRowName } from "./own-data/input/table.js";
import { Results } from "./own-data/results.js";
import { TableEditor } from "./own-data/table-editor.js";
import { SessionStore } from "./session-store.js";

/** @typedef {import("./own-data/input/files.js").Input} Input */
/** @typedef {import("./own-data/input/read-data.js").Choices} Choices */
/** @typedef {import("./own-data/input/read-data.js").Reading} Reading */

const SCRIPT_URL = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const TYPING_DEBOUNCE_MS = 250;
/** A text area is slow to lay out more than this, so a longer paste is treated as a file. */
const MAX_TEXT_AREA_LENGTH = 50_000;
const LISTED_EXCLUSION_COUNT = 3;
const SETTING_NAMES = ["level", "new-x"];

/** @type {(reading: Reading, input: Input) => string} */
function describeReading({ table, entries, data, grid, gridRows, headerIndex }, input) {
  const excluded = entries.filter(({ exclusion }) => exclusion);
  const skippedCount = gridRows.slice(0, Math.max(0, headerIndex)).filter(getWidth).length;
  const noun = table.rowNoun.toLowerCase();
  const reasons = excluded
    .slice(0, LISTED_EXCLUSION_COUNT)
    .map(({ row, exclusion }) => `${getRowName(table, row)}: ${exclusion}.`);
  const sentences = [
    `${formatCount(data.x.length, "point")} read${input.fileName ? ` from ${input.fileName}` : ""}.`,
    skippedCount && `${formatCount(skippedCount, noun)} before the names skipped.`,
    excluded.length && `${formatCount(excluded.length, noun)} left out.`,
    ...reasons,
    excluded.length > reasons.length && "The table gives the other reasons.",
    ...(grid.notes ?? []),
    input.note,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(controls: Controls, example: import("./fit.js").Data) => void} */
function mountOwnData(controls, example) {
  const [textArea, filePicker] = [controls.getInput("text"), controls.getInput("file")];
  const exampleText = ["x, y", ...example.x.map((x, index) => `${x}, ${example.y[index]}`)].join(
    "\n",
  );
  const [inputStore, choiceStore] = [new SessionStore("input"), new SessionStore("choices")];
  const results = new Results(controls);
  const choiceControls = new ChoiceControls(controls, changeChoices);
  const tableEditor = new TableEditor(controls, (row, change) =>
    changeChoices({ edits: editRow(choices.edits ?? {}, row, change) }),
  );
  /** @type {Input} */
  let input = {};
  /** @type {Choices} */
  let choices = {};
  /** @type {TextSource | undefined} */
  let textSource;
  /** What the current choices were made about. */
  let layoutKey = "";
  let typingTimer = 0;

  /** @param {unknown} error */
  function showError(error) {
    if (!(error instanceof DataError || error instanceof FitError)) throw error;
    controls.setVisible({ results: false });
    controls.setText({ problem: error.message });
  }

  function saveChoices() {
    const settings = SETTING_NAMES.map((name) => controls.getInput(name).value);
    choiceStore.save({ choices, layoutKey, settings });
  }

  /** @param {boolean} [hasNewText] */
  function readInput(hasNewText) {
    if (!input.sheets) textSource ??= new TextSource(input.text ?? "");
    const source = input.sheets ?? /** @type {TextSource} */ (textSource);
    if (!hasNewText) return readData(source, choices);
    // Correcting a value keeps the reader's choices. Text with another layout does not.
    const inferred = readData(source, {});
    const previousKey = layoutKey;
    layoutKey = JSON.stringify([
      inferred.grid.format,
      inferred.orientation,
      inferred.headerIndex,
      inferred.table.names,
    ]);
    if (layoutKey !== previousKey) choices = {};
    return Object.keys(choices).length ? readData(source, choices) : inferred;
  }

  /** @param {boolean} [hasNewText] */
  function updateView(hasNewText) {
    const hasInput = Boolean(input.sheets ?? input.text?.trim());
    controls.setText({ problem: "" });
    if (hasNewText) controls.setVisible({ reading: false });
    try {
      const reading = hasInput ? readInput(hasNewText) : undefined;
      controls.setVisible({ reading: hasInput, results: Boolean(reading && !reading.question) });
      if (reading) showReading(reading);
    } catch (error) {
      showError(error);
    }
    saveChoices();
  }

  /** @param {Reading} reading */
  function showReading(reading) {
    const { table, columns, data, question } = reading;
    const description = describeReading(reading, input);
    controls.setText({ summary: question ? "Nothing is fitted until you answer." : description });
    choiceControls.show(reading, choices, input.sheets);
    tableEditor.show(reading);
    if (question) return;
    if (columns[0] === columns[1])
      throw new DataError("x and y are the same variable. Choose another for one of them.");
    results.showFit(
      data,
      columns.map((column, axis) => table.names[column] || "xy"[axis]),
      description,
    );
  }

  /** @param {Choices} change */
  function changeChoices(change) {
    choices = applyChoice(choices, change);
    updateView();
  }

  /** @param {Input} newInput */
  function setInput(newInput) {
    clearTimeout(typingTimer);
    [input, textSource] = [newInput, undefined];
    const text = input.fileName ? "" : (input.text ?? "");
    if (textArea.value !== text) textArea.value = text;
    textArea.placeholder = input.fileName
      ? `Using the data from ${input.fileName}. Paste or type here to start again.`
      : `Like this:\n${exampleText}`;
    controls.setVisible({ unsaved: !inputStore.save(input) });
  }

  /** Choices made about other data say nothing about these. @param {Input} newInput */
  function replaceInput(newInput) {
    [choices, tableEditor.pageIndex] = [{}, 0];
    setInput(newInput);
    updateView(true);
  }

  /** @param {File | undefined} file */
  async function openFile(file) {
    if (!file) return;
    try {
      replaceInput(await readFile(file, new URL("own-data/workbook.js", SCRIPT_URL)));
    } catch (error) {
      controls.setVisible({ reading: false });
      showError(error);
    }
  }

  const isAllSelected = () =>
    textArea.selectionStart === 0 && textArea.selectionEnd === textArea.value.length;
  textArea.addEventListener("beforeinput", () => {
    if (isAllSelected()) choices = {};
  });
  textArea.addEventListener("input", () => {
    setInput({ text: textArea.value });
    typingTimer = window.setTimeout(() => updateView(true), TYPING_DEBOUNCE_MS);
  });
  textArea.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length <= MAX_TEXT_AREA_LENGTH) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = textArea;
    const text = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
    replaceInput({ text, fileName: "the clipboard" });
  });
  textArea.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });
  filePicker.addEventListener("change", () => {
    openFile(filePicker.files?.[0]);
    filePicker.value = ""; // so that the same file, once corrected, can be opened again
  });
  controls.onClick("open", () => filePicker.click());
  controls.onClick("example", () => replaceInput({ text: exampleText }));
  controls.onClick("clear", () => replaceInput({}));

  const saved = choiceStore.load();
  SETTING_NAMES.forEach((name, index) => {
    const field = controls.getInput(name);
    field.value = saved?.settings[index] ?? field.value;
    field.addEventListener("input", () => {
      results.showInference();
      saveChoices();
    });
  });
  [choices, layoutKey] = [saved?.choices ?? {}, saved?.layoutKey ?? ""];
  // Text typed before this script arrived takes precedence.
  setInput(textArea.value ? { text: textArea.value } : (inputStore.load() ?? {}));
  updateView(true);
}

initializePage(() => {
  for (const root of queryAll(document, ".own-data"))
    mountOwnData(new Controls(root), JSON.parse(root.dataset.values ?? ""));
});
