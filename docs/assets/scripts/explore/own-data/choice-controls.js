/** The menus that show how the data were read, and the question that an ambiguity raises. */

import { range } from "d3-array";
import { createElement } from "fitline/site/dom.js";
import { getWidth, hasTwoNumbers, quoteCell } from "./input/cells.js";
import { FORMAT_LABELS } from "./input/formats.js";
import { getColumnName } from "./input/table.js";

/** @typedef {import("./input/read-data.js").Choices} Choices */
/** @typedef {import("./input/read-data.js").Reading} Reading */

/** Changing one of these voids every other choice, except those listed. */
const CHOICES_KEPT_AFTER = {
  sheetIndex: [],
  format: [],
  orientation: ["sheetIndex", "format"],
  stacksBlocks: ["sheetIndex", "format", "orientation", "headerIndex"],
  headerIndex: [
    "sheetIndex",
    "format",
    "orientation",
    "stacksBlocks",
    "columns",
    "decimalMark",
    "edits",
  ],
};
const MAX_HEADER_OPTION_COUNT = 100;

/** @type {(choices: Choices, change: Choices) => Choices} */
export function applyChoice(choices, change) {
  const keptNames = Object.entries(CHOICES_KEPT_AFTER).find(([name]) => name in change)?.[1];
  const kept = Object.entries(choices).filter(
    ([name]) => keptNames?.some((kept) => kept === name) ?? true,
  );
  return { ...Object.fromEntries(kept), ...change };
}

/** Rows that could name the columns: those above the data, and the first row of data. @param {Reading} reading */
function listHeaderOptions({ gridRows, headerIndex, table }) {
  const sample = gridRows.slice(0, Math.max(MAX_HEADER_OPTION_COUNT, headerIndex + 2));
  const endIndex = sample.findIndex((cells, index) => index > headerIndex && hasTwoNumbers(cells));
  return range(Math.max(endIndex, headerIndex) + 1)
    .filter((index) => getWidth(sample[index]) > 0)
    .slice(-MAX_HEADER_OPTION_COUNT)
    .map((index) => [
      index,
      `${table.rowNoun} ${index + 1}: ${quoteCell(sample[index].filter(Boolean).join(", "))}`,
    ]);
}

export class ChoiceControls {
  /** @param {import("../controls.js").Controls} controls @param {(change: Choices) => void} onChange */
  constructor(controls, onChange) {
    this.controls = controls;
    this.onChange = onChange;
    const getColumns = () => ["x", "y"].map((name) => Number(controls.getInput(name).value));
    /** By part name, the choice that a menu's value stands for. @type {Record<string, (value: any) => Choices>} */
    const menus = {
      sheet: (value) => ({ sheetIndex: Number(value) }),
      format: (format) => ({ format }),
      orientation: (orientation) => ({ orientation }),
      header: (value) => ({ headerIndex: Number(value) }),
      mark: (value) => ({ decimalMark: value || undefined }),
      x: () => ({ columns: getColumns() }),
      y: () => ({ columns: getColumns() }),
    };
    for (const [name, toChoice] of Object.entries(menus)) {
      const menu = controls.getInput(name);
      menu.addEventListener("change", () => onChange(toChoice(menu.value)));
    }
    controls.onClick("swap", () => onChange({ columns: getColumns().reverse() }));
  }

  /** @type {(name: string, value: string | number, options?: (string | number)[][]) => void} */
  setMenu(name, value, options) {
    const menu = this.controls.getInput(name);
    if (options)
      menu.replaceChildren(...options.map(([key, label]) => new Option(`${label}`, `${key}`)));
    menu.value = `${value}`;
  }

  /** @type {(reading: Reading, choices: Choices, sheets?: import("./input/read-data.js").Sheet[]) => void} */
  show(reading, choices, sheets) {
    const { table, columns, question } = reading;
    const columnOptions = table.names.map((_, column) => [column, getColumnName(table, column)]);
    this.controls.setVisible({
      "sheet-choice": Boolean(sheets),
      "format-choice": !sheets,
      question: Boolean(question),
    });
    this.setMenu(
      "sheet",
      reading.sheetIndex ?? 0,
      sheets?.map(({ name }, index) => [index, name]),
    );
    this.setMenu("format", reading.grid.format, Object.entries(FORMAT_LABELS));
    this.setMenu("orientation", reading.orientation);
    this.setMenu("header", reading.headerIndex, [[-1, "None"], ...listHeaderOptions(reading)]);
    this.setMenu("mark", choices.decimalMark ?? "");
    this.setMenu("x", columns[0], columnOptions);
    this.setMenu("y", columns[1], columnOptions);

    this.controls.setText({ "question-text": question?.text ?? "" });
    const buttons = (question?.answers ?? []).map(([label, change]) => {
      const button = createElement("button", { type: "button" }, label);
      button.addEventListener("click", () => {
        this.onChange(change);
        this.controls.getPart("summary").focus({ preventScroll: true });
      });
      return button;
    });
    this.controls.getPart("answers").replaceChildren(...buttons);
  }
}
