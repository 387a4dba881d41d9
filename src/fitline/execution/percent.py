"""Read a Jupytext notebook in the percent format as a Markdown page and its code cells.

Jupytext itself is slow to import and discards line numbers. A test compares the two parsers.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_CELL_MARKER = re.compile(r"# ?%%(?:\s|$)")
_MARKDOWN_TYPE = re.compile(r"\[(?:markdown|md)\]")
_REMOVE_TAG = re.compile(r"""["']remove-cell["']""")
# What Jupyter adds to the header when it saves the file.
_JUPYTER_HEADER = re.compile(r"^jupyter:\n(?: .*\n)*", re.MULTILINE)


class CodeCell(NamedTuple):
    source: str
    line: int


class _Cell(NamedTuple):
    """A `# %%` line and the lines under it. What precedes the first one has no marker."""

    marker: str
    line: int
    lines: list[str]

    @property
    def code(self) -> CodeCell | None:
        nonblank = [index for index, line in enumerate(self.lines) if line.strip()]
        is_header = not self.marker and all(self.lines[index].startswith("#") for index in nonblank)
        if is_header or not nonblank or _MARKDOWN_TYPE.search(self.marker):
            return None
        return CodeCell("\n".join(self.lines[nonblank[0] :]).rstrip(), self.line + nonblank[0])


def _split_cells(text: str) -> Iterator[_Cell]:
    cell = _Cell("", 1, [])
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), start=1):
        if _CELL_MARKER.match(line):
            yield cell
            cell = _Cell(line, number + 1, [])
        else:
            cell.lines.append(line)
    yield cell


def parse_code_cells(text: str) -> list[CodeCell]:
    return [code for cell in _split_cells(text) if (code := cell.code)]


def convert_to_markdown(text: str, stem: str) -> str:
    """The page, with the same line numbers. Code cell N becomes the snippet `stem:N`.

    An image whose target is `cell` shows what the last code cell drew.
    """
    lines: list[str] = []
    cell_count = visible_number = 0
    for cell in _split_cells(text):
        if cell.code:
            cell_count += 1
            body = [""] * len(cell.lines)
            if not _REMOVE_TAG.search(cell.marker):
                visible_number = cell_count
                body[0] = f"{{{{ snippet {stem}:{cell_count} }}}}"
        else:
            prose = (re.sub(r"^# ?", "", line) for line in cell.lines)
            body = [line.replace("](cell)", f"]({stem}:{visible_number}.py)") for line in prose]
        lines += ["", *body] if cell.marker else body
    return _JUPYTER_HEADER.sub(lambda block: "\n" * block[0].count("\n"), "\n".join(lines), 1)
