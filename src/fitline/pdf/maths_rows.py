"""Finds a formula's rows and their numbers, and where a wide formula may break into more."""

from math import inf

from lxml import etree

from fitline.markup import Element
from fitline.pdf.maths import (
    RELATIONS,
    convert_aligned_rows,
    convert_row,
    get_alignment,
    get_cells,
    parse_mathml,
)
from fitline.pdf.syntax import quote_string
from fitline.pdf.tree import get_text

SIZING_ATTRIBUTES = {"style", "mathbackground", "minsize"}


def split_display(mathml: str) -> list[Element]:
    """The display, or each of its rows if they are numbered and have no alignment points."""
    root = parse_mathml(mathml)
    table = get_alignment(root)
    if table is None or not list_row_numbers(root) or any(len(get_cells(r)) > 1 for r in table):
        return [root]
    roots = [root.makeelement("math") for _ in table]
    for row_root, row in zip(roots, list(table), strict=True):
        etree.SubElement(row_root, "mtable", displaystyle="true").append(row)
    return roots


def extract_number(root: Element) -> str | None:
    """Remove the number from a display that is one numbered row, and return its text."""
    table = get_alignment(root)
    if table is None or len(table) != 1 or table[0].tag != "mlabeledtr":
        return None
    row = table[0]
    row.tag, label = "mtr", row[0]
    row.remove(label)
    if len(row) == 1:
        root[:] = list(row[0])
    return get_text(label)


def list_row_numbers(root: Element) -> list[str]:
    table = get_alignment(root)
    return [] if table is None else [get_text(row[0]) for row in table.findall("mlabeledtr")]


def convert_numbered_rows(root: Element) -> str:
    """The rows of an alignment, with a last column that calls `row-number` with each number."""
    table = root[0]
    numbers = [get_text(row[0]) if row.tag == "mlabeledtr" else None for row in table]
    for row in table.findall("mlabeledtr"):
        row.tag = "mtr"
        row.remove(row[0])
    column_count = max(map(len, table))
    return r" \ ".join(
        f"{source}{'&' * (column_count - max(len(row), 1))}&#row-number({quote_string(number)});"
        for source, row, number in zip(convert_aligned_rows(table), table, numbers, strict=True)
    )


def stack_relations(root: Element) -> str | None:
    """A chain of relations with one relation to a row, for when it is too wide for one line."""
    rows: list[list[Element]] = [[]]
    depth = 0
    for node in root:
        if node.tag == "mo":
            depth += (node.text in ("(", "[", "{")) - (node.text in (")", "]", "}"))
            if node.text in RELATIONS and depth == 0:
                rows.append([])
        rows[-1].append(node)
    if len(rows) < 3:
        return None
    return convert_row(rows[0]) + "&" + r" \ &".join(map(convert_row, rows[1:]))


def compute_max_width(node: Element) -> float:
    """An upper bound on the width in ems. It is infinite for an unusual construct."""
    widths = [compute_max_width(child) for child in node]
    if not SIZING_ATTRIBUTES.isdisjoint(node.attrib):
        return inf
    match node.tag:
        case "mo" if node.text in tuple("()[],."):
            return 0.8
        case "mi" | "mn" | "mo" | "mtext":
            return sum(_get_max_advance(node.tag, character) for character in node.text or "")
        case "mfrac" | "mover" | "munder" | "munderover" if widths:
            return max(widths) + 0.3
        case "msub" | "msup" | "msubsup" if len(widths) > 1:
            return widths[0] + 0.8 * max(widths[1:])
        case "math" | "mrow" | "msqrt":
            return sum(widths) + (1.2 if node.tag == "msqrt" else 0)
    return inf


def _get_max_advance(tag: str, character: str) -> float:
    if tag == "mo":
        return 1.4 if character in "=≈+−×/^¯" else 2.6
    return 0.65 if character in "0123456789., " else 1.2 if character <= "ϵ" else 2.6


def measure_longest_term(root: Element) -> int:
    """The most characters between two of the operators at which a line may break."""
    lengths = [0]
    for node in root:
        if node.tag == "mo" and node.text in RELATIONS | {"+", "−", "×"}:
            lengths.append(0)
        lengths[-1] += len(get_text(node))
    return max(lengths)
