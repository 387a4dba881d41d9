"""The rule for tables."""

import re
from dataclasses import dataclass

from fitline.markup import Element
from fitline.pdf.formulas import render_inline_formula
from fitline.pdf.pagination import estimate_height
from fitline.pdf.renderer import Rule, TypstRenderer, insert_breaks
from fitline.pdf.syntax import (
    EMPTY_CONTENT,
    format_argument,
    format_call,
    join_content,
    quote_string,
)
from fitline.pdf.tree import contains_only, get_classes, get_integer, get_text

MAX_UNBREAKABLE_HEIGHT = 16
# A table of numbers with this many rows is set tightly, so that it is looked up on one page.
COMPACT_ROW_COUNTS = range(16, 41)
MAX_COLUMN_SPAN = 100
NUMBER = re.compile(r"[-−+]?[\d,]*\.?\d+(e[-+]\d+)?%?")
ROW_GROUP_TAGS = ("thead", "tbody", "tfoot")


@dataclass
class Cell:
    element: Element | None  # None fills a gap in a short row
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1


def render_table(renderer: TypstRenderer, table: Element) -> str:
    groups = [child for child in table if child.tag in ROW_GROUP_TAGS]
    rows = [row for parent in [table, *groups] for row in parent if row.tag == "tr"]
    is_regular = (
        contains_only(table, ["caption", "colgroup", "col", "tr", *ROW_GROUP_TAGS])
        and all(contains_only(group, ["tr"]) for group in groups)
        and all(contains_only(row, ["td", "th"]) for row in rows)
    )
    if not is_regular or not any(map(len, rows)):
        return renderer.render_blocks(table)
    rows = [row for row in rows if len(row)] if not table.findall(".//*[@rowspan]") else rows
    header_rows = table.findall("thead/tr")
    if not header_rows and len(rows) > 1 and contains_only(rows[0], ["th"]):
        header_rows = rows[:1]
    header = _position_cells([row for row in rows if row in header_rows])
    body = _position_cells([row for row in rows if row not in header_rows])
    if not any(get_text(row).strip() or row.findall("*/*") for row in header_rows):
        header = []
    if not body:
        header, body = [], header or _position_cells(rows)
    column_count = max(cell.column + cell.column_span for cell in header + body)
    columns = [
        [cell.element for cell in header + body if cell.column == index and cell.column_span == 1]
        for index in range(column_count)
    ]
    elements = [[cell for cell in column if cell is not None] for column in columns]
    # The header is repeated on each page of a long table, so it must hold no label.
    labelled = [*groups, *rows, *(element for row in header_rows for element in row.iter())]
    anchors = list(map(renderer.render_anchor, labelled))
    captions = [renderer.render_line(caption) for caption in table.findall("caption")]
    header_cells = [_render_cell(renderer, cell) for cell in _fill_gaps(header, column_count)]
    alignments = list(map(_choose_alignment, elements))
    is_compact = (
        set(alignments) == {"right"}
        and len(rows) in COMPACT_ROW_COUNTS
        and estimate_height(table) < 2 * len(rows)
    )
    source = format_call(
        "data-table",
        header_cells,
        [_render_cell(renderer, cell) for cell in _fill_gaps(body, column_count)],
        # PDF/UA allows no link in a repeated header, and a footnote's mark is a link.
        repeats_header=not re.search(r"(link|footnote)\(", format_argument(header_cells)),
        caption=join_content(captions) if captions else None,
        alignments=alignments,
        atoms=[_list_atoms(renderer, column) for column in elements],
        is_compact=is_compact,
        breakable=not is_compact and estimate_height(table) > MAX_UNBREAKABLE_HEIGHT,
    )
    return join_content([*anchors, source])


def _list_positions(cell: Cell) -> list[tuple[int, int]]:
    rows = range(cell.row, cell.row + cell.row_span)
    return [(row, cell.column + offset) for row in rows for offset in range(cell.column_span)]


def _position_cells(rows: list[Element]) -> list[Cell]:
    cells: list[Cell] = []
    occupied: set[tuple[int, int]] = set()
    for row_index, row in enumerate(rows):
        column = 0
        for element in row:
            while (row_index, column) in occupied:
                column += 1
            row_span = min(get_integer(element, "rowspan", 1) or len(rows), len(rows) - row_index)
            limit = min(get_integer(element, "colspan", 1), MAX_COLUMN_SPAN)
            column_span = 1
            while column_span < limit and (row_index, column + column_span) not in occupied:
                column_span += 1
            cells.append(Cell(element, row_index, column, row_span, column_span))
            occupied.update(_list_positions(cells[-1]))
    return cells


def _fill_gaps(cells: list[Cell], column_count: int) -> list[Cell]:
    occupied = {position for cell in cells for position in _list_positions(cell)}
    row_count = max((row + 1 for row, _ in occupied), default=0)
    positions = ((row, column) for row in range(row_count) for column in range(column_count))
    gaps = [Cell(None, *position) for position in positions if position not in occupied]
    return sorted(cells + gaps, key=lambda cell: (cell.row, cell.column))


def _render_cell(renderer: TypstRenderer, cell: Cell) -> list[str | int]:
    if cell.element is None:
        return [EMPTY_CONTENT, cell.column, 1, 1]
    body = renderer.render_compactly(cell.element)
    if cell.element.tag == "th":
        body = format_call("title-text", body)
    return [body, cell.column, cell.column_span, cell.row_span]


def _choose_alignment(column: list[Element]) -> str:
    for cell in column[:1]:
        declared = f"{cell.get('style', '')};text-align:{cell.get('align', '')}"
        if match := re.search(r"text-align:\s*(left|right|center)", declared):
            return match[1]
    # Digits line up on the right. A column of numbers may end with a word, such as Sum.
    texts = [get_text(cell).strip() for cell in column if cell.tag == "td"]
    number_count = sum(NUMBER.fullmatch(text) is not None for text in texts)
    return "right" if 2 * number_count > sum(map(bool, texts)) else "left"


def _list_atoms(renderer: TypstRenderer, column: list[Element]) -> list[str]:
    """The longest pieces of a column that cannot break, which set its minimum width."""

    def quote_longest_word(text: str) -> str:
        return quote_string(max(re.split("[ \n\u200b]", insert_breaks(text)), key=len))

    atoms = [quote_longest_word(" ".join(str(text) for cell in column for text in cell.itertext()))]
    for node in (node for cell in column for node in cell.iter("span", "code", "img")):
        if node.tag == "code":
            atoms.append(format_call("raw", quote_longest_word(get_text(node))))
        elif node.tag == "img":
            atoms.append("box(width: 20mm)")
        elif "maths" in get_classes(node):
            atoms.append(render_inline_formula(renderer, node))
    return list(dict.fromkeys(atoms))


RULES: dict[str, Rule] = {"table": render_table}
