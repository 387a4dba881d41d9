"""Map offsets in the text that Markdown converts to locations in the file on disk."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from fitline.diagnostics import SourceLocation


@dataclass(frozen=True)
class PageSource:
    path: str  # from the project root, for diagnostics
    text: str  # the whole file
    is_lint_only: bool = False
    column_offset: int = 0  # each line of a notebook's prose starts with "# "
    fixed_line: int | None = None  # for generated text, the line that asked for it
    is_excerpt: bool = False  # shown on another page, by a plugin that resolves its links


class SourceMap:
    """`text` may differ from the file: front matter is gone, and includes and hooks add lines."""

    def __init__(self, source: PageSource, text: str) -> None:
        self.path, self.text, self._column_offset = source.path, text, source.column_offset
        lines = text.split("\n")
        self._line_offsets = [0, *accumulate(len(line) + 1 for line in lines[:-1])]
        self._line_numbers, self._added_lines = _align_lines(source.text.split("\n"), lines)
        if source.fixed_line:
            self._line_numbers = [source.fixed_line] * len(lines)
            self._added_lines = set(range(len(lines)))

    @property
    def has_added_lines(self) -> bool:
        return bool(self._added_lines)

    def is_added(self, start: int, end: int) -> bool:
        first, last = (bisect_right(self._line_offsets, offset) - 1 for offset in (start, end))
        return not self._added_lines.isdisjoint(range(first, last + 1))

    def locate(self, start: int, end: int) -> SourceLocation:
        """An added line is located at the line that it replaced, such as its `--8<--`."""
        index = bisect_right(self._line_offsets, start) - 1
        if index in self._added_lines:
            return SourceLocation(self.path, self._line_numbers[index])
        is_last = index + 1 == len(self._line_offsets)
        line_end = len(self.text) if is_last else self._line_offsets[index + 1] - 1
        column = start - self._line_offsets[index] + 1 + self._column_offset
        return SourceLocation(
            self.path, self._line_numbers[index], column, min(end, line_end) - start
        )


class SourceCursor:
    """Locates text of the converted page by following it through the source, in order."""

    def __init__(self, source_map: SourceMap, prose: str) -> None:
        self.source_map, self._prose, self.offset = source_map, prose, 0

    def move_to_line(self, offset: int) -> None:
        self.offset = self.source_map.text.rfind("\n", 0, offset) + 1

    def locate_prose(self, text: str) -> SourceLocation:
        """Find `text` outside maths, code and markup, and move past it."""
        start = _find_word(self._prose, text, self.offset)
        if start < 0:
            return self.locate_markup(text)
        self.offset = start + len(text)
        return self.source_map.locate(start, self.offset)

    def locate_markup(self, text: str) -> SourceLocation:
        """Find `text` anywhere, without moving."""
        start = _find_word(self.source_map.text, text, self.offset)
        if start < 0:
            return self.source_map.locate(self.offset, self.offset)
        return self.source_map.locate(start, start + len(text))


def _find_word(source: str, word: str, offset: int) -> int:
    # Footnotes and link definitions are shown out of order, hence the second start.
    for start in (offset, 0) if word else ():
        while (start := source.find(word, start)) >= 0:
            before, after = (
                source[start - 1 : start],
                source[start + len(word) : start + len(word) + 2],
            )
            joins_before = word[0].isalnum() and before.isalnum()
            if not (joins_before or (word[-1].isdigit() and re.match(r"\.?\d", after))):
                return start
            start += 1
    return -1


def _align_lines(file_lines: list[str], lines: list[str]) -> tuple[list[int], set[int]]:
    """The file's line number for each of `lines`, and the indices of those not in the file."""
    skipped = len(file_lines) - len(lines)
    if skipped >= 0 and file_lines[skipped:] == lines:
        return list(range(skipped + 1, len(file_lines) + 1)), set()
    from difflib import SequenceMatcher

    numbers: list[int] = []
    added: set[int] = set()
    for operation, first, last, start, end in SequenceMatcher(
        None, file_lines, lines
    ).get_opcodes():
        numbers += [max(min(first + 1 + step, last), 1) for step in range(end - start)]
        if operation != "equal":
            added.update(range(start, end))
    return numbers, added
