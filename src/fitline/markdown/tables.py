"""Tables: a header that names a quantity binds the cells of its column, row by row."""

import re
from itertools import chain
from typing import Literal

from fitline.markdown.inline import (
    InlineText,
    has_only_text_of,
    list_nodes,
    scan_inline,
    split_blocks,
)
from fitline.markdown.prose import Binding, read_prose
from fitline.markdown.questions import BlockReader
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markdown.tokens import has_relation
from fitline.markup import Element

_SUMMARY = re.compile(r"\W*(?:(?P<sum>sums?|totals?|sigma|Σ)|means?|averages?)[\W_]*", re.I)


def read_table(
    state: ExtractionState, table: Element, context: ClaimContext, read_blocks: BlockReader
) -> None:
    header_cells = table.xpath("thead/tr/th")
    body_rows = [row.findall("td") for row in table.xpath("tbody/tr")]
    is_regular = all(len(row) == len(header_cells) for row in body_rows)
    # Only a table as Markdown writes it has columns to bind.
    if not (is_regular and has_only_text_of(table, chain(header_cells, *body_rows))):
        read_blocks(state, split_blocks(table), context)
        return
    headers = [_scan_cell(state, cell, "table header") for cell in header_cells]
    rows = [[_scan_cell(state, cell) for cell in row] for row in body_rows]
    summaries = [_classify_summary(row[0]) if row else None for row in rows]
    columns = []
    for index, header in enumerate(headers):
        inner = state.apply_given(context, header.annotations.get("given"), header.location)
        columns.append((inner, _find_quantity(state, header, [row[index] for row in rows], inner)))
        read_prose(state, header, inner)
    row_number, row_count = 0, summaries.count(None)
    for row, summary in zip(rows, summaries, strict=True):
        row_number += summary is None
        for cell, (inner, quantity) in zip(row, columns, strict=True):
            binding, span = None, cell.find_sole_quantity(max_unit_words=1)
            if quantity and span and not (summary and cell is row[0]):
                binding = Binding(span, quantity, summary or row_number, row_count)
            read_prose(state, cell, inner, binding)


def _scan_cell(state: ExtractionState, cell: Element, owner: str | None = None) -> InlineText:
    text = scan_inline(state, [cell] if cell.get("title") else list_nodes(cell), owner)
    for span in text.spans:
        if span.kind == "formula":
            # GitHub needs each bar in a cell escaped, even in maths. The space keeps the columns.
            span.text = span.text.replace(r"\|", " |")
    return text


def _classify_summary(first_cell: InlineText) -> Literal["sum", "mean"] | None:
    formulas = "".join(span.text for span in first_cell.spans if span.kind == "formula")
    match = _SUMMARY.fullmatch(first_cell.plain + formulas)
    return None if match is None else "sum" if match["sum"] else "mean"


def _find_quantity(
    state: ExtractionState, header: InlineText, cells: list[InlineText], context: ClaimContext
) -> str | None:
    """What the column's cells must equal, if anything."""
    if "is" in header.annotations:
        return header.annotations["is"]
    formula = header.find_sole_quantity()
    if formula is None or formula.kind != "formula" or context.is_printed:
        return None
    if not state.is_in_example(context.given) or has_relation(formula.text):
        return None
    if not any(cell.find_sole_quantity() for cell in cells) or formula.annotations.keys() - {"is"}:
        return None
    # The cells test the header, so it need not also repeat a relation from the page.
    return formula.annotations.setdefault("is", formula.text)
