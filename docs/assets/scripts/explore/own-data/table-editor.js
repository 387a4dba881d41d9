/** The table of what was read, a page at a time. Its cells and check boxes can be changed. */

import { range } from "d3-array";
import { select } from "d3-selection";
import { getColumnName, getRowName } from "./input/table.js";

/** @typedef {import("./input/read-data.js").Reading} Reading */
/** @typedef {import("./input/table.js").Row} Row */
/** @typedef {(row: Row, change: Partial<import("./input/table.js").RowEdit>) => void} OnEdit */

const PAGE_ROW_COUNT = 12;
/** The columns of x and y are shown as well, wherever they are. */
const MAX_VISIBLE_COLUMN_COUNT = 20;

/** @param {Event} event */
const getInput = (event) => /** @type {HTMLInputElement} */ (event.target);

export class TableEditor {
  pageIndex = 0;
  /** @type {Reading | undefined} */
  reading;

  /** @param {import("../controls.js").Controls} controls @param {OnEdit} onEdit */
  constructor(controls, onEdit) {
    this.controls = controls;
    this.onEdit = onEdit;
    this.filter = controls.getInput("only-excluded");
    controls.onClick("previous-page", () => this.showPage(this.pageIndex - 1));
    controls.onClick("next-page", () => this.showPage(this.pageIndex + 1));
    this.filter.addEventListener("change", () => this.showPage(0));
  }

  /** @param {Reading} reading */
  show(reading) {
    this.reading = reading;
    this.showPage(this.pageIndex);
  }

  /** @param {number} pageIndex */
  showPage(pageIndex) {
    if (!this.reading) return;
    const { controls, reading } = this;
    const excluded = reading.entries.filter(({ exclusion }) => exclusion);
    const hasFilter = excluded.length > 0 && reading.entries.length > PAGE_ROW_COUNT;
    this.filter.checked &&= hasFilter;
    const entries = this.filter.checked ? excluded : reading.entries;
    const lastPageIndex = Math.max(0, Math.ceil(entries.length / PAGE_ROW_COUNT) - 1);
    // Paging wraps, so the last rows, where totals are, are one step back from the first.
    this.pageIndex = pageIndex < 0 ? lastPageIndex : pageIndex > lastPageIndex ? 0 : pageIndex;
    const start = this.pageIndex * PAGE_ROW_COUNT;
    controls.setVisible({ pager: lastPageIndex > 0, filter: hasFilter });
    controls.setText({
      page: `Page ${(this.pageIndex + 1).toLocaleString("en")} of ${(lastPageIndex + 1).toLocaleString("en")}`,
    });
    this.renderRows(reading, entries.slice(start, start + PAGE_ROW_COUNT));
    document.dispatchEvent(new Event("fitline:content"));
  }

  /**
   * Elements are updated in place, so an edit does not take the focus from the next cell.
   * @type {(reading: Reading, entries: Reading["entries"]) => void}
   */
  renderRows({ table, columns }, entries) {
    const visibleColumns = range(table.names.length).filter(
      (column) => column < MAX_VISIBLE_COLUMN_COUNT || columns.includes(column),
    );
    /** @type {(cells: import("d3-selection").Selection<any, {row: Row, column: number}, any, any>) => void} */
    const renderInputs = (cells) => {
      cells
        .attr("data-axis", ({ column }) => "xy"[columns.indexOf(column)] ?? null)
        .selectAll("input")
        .data((cell) => [cell])
        .join("input")
        .attr("autocomplete", "off")
        .attr("autocapitalize", "off")
        .style("width", ({ row, column }) => `${Math.min(20, row.cells[column]?.length || 4)}ch`)
        .attr(
          "aria-label",
          ({ row, column }) =>
            `${row === table.header ? "Name" : getRowName(table, row)}, ${getColumnName(table, column)}`,
        )
        .attr("placeholder", ({ row }) => (row === table.header ? "name" : null))
        .property("value", ({ row, column }) => row.cells[column] ?? "")
        .on("change", (event, { row, column }) => {
          const cells = range(Math.max(row.cells.length, column + 1)).map(
            (index) => row.cells[index] ?? "",
          );
          this.onEdit(row, { cells: cells.with(column, getInput(event).value.trim()) });
        });
    };
    const getCells = (/** @type {Row} */ row) => visibleColumns.map((column) => ({ row, column }));

    this.controls.setText({ "row-noun": table.rowNoun });
    select(this.controls.getPart("table-names"))
      .selectAll("th.cell")
      .data(getCells(table.header))
      .join("th")
      .attr("class", "cell")
      .attr("scope", "col")
      .call(renderInputs);

    const groups = select(this.controls.getPart("table"))
      .selectAll("tbody")
      .data(entries)
      .join((enter) => {
        const group = enter.append("tbody");
        const label = group.append("tr").append("th").attr("scope", "row").append("label");
        label.append("input").attr("type", "checkbox").attr("autocomplete", "off");
        label.append("span");
        group.append("tr").attr("class", "reason").append("td").append("div");
        return group;
      })
      .classed("excluded", ({ exclusion }) => Boolean(exclusion));
    groups
      .select("[type=checkbox]")
      .attr("aria-label", ({ row }) => `Use ${getRowName(table, row)}`)
      .property("checked", ({ exclusion }) => !exclusion)
      .on("change", (event, { row }) => this.onEdit(row, { isIncluded: getInput(event).checked }));
    groups.select("span").text(({ row }) => row.index + 1);
    groups
      .select(".reason td")
      .attr("colspan", visibleColumns.length + 1)
      .select("div")
      .text(({ exclusion }) => (exclusion ? `Left out: ${exclusion}.` : ""));
    groups
      .select("tr")
      .selectAll("td")
      .data(({ row }) => getCells(row))
      .join("td")
      .call(renderInputs);
  }
}
