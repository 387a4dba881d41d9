"""Diagnostics as a contributor reads them: the message, then the marked source line."""

import json
import os
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from fitline.diagnostics import CheckResult, Diagnostic, SourceLocation

EXCERPT_WIDTH = 96  # of the source shown


def format_diagnostics(diagnostics: Iterable[Diagnostic], root: Path) -> str:
    """Under GitHub Actions, each diagnostic is also an annotation on the diff."""
    is_on_github = os.environ.get("GITHUB_ACTIONS") == "true"
    parts = []

    @cache
    def read_lines(path: str) -> list[str]:
        try:
            text = (root / path).read_text("utf-8-sig", "replace")
        except OSError:
            return []
        return [
            "".join(character if character.isprintable() else " " for character in line).rstrip()
            for line in text.split("\n")
        ]

    for diagnostic in diagnostics:
        parts += [
            str(diagnostic).replace("\n", "\n    "),
            *format_excerpt(diagnostic.location, read_lines(diagnostic.location.path)),
        ]
        if is_on_github:
            parts.append(format_github_annotation(diagnostic, root))
    return "\n".join(parts)


def format_check_report(result: CheckResult, page_count: int, root: Path) -> str:
    pages, counts = format_count(page_count, "page"), result.counts
    if result.diagnostics:
        errors = format_count(len(result.diagnostics), "error")
        return f"{format_diagnostics(result.diagnostics, root)}\n\n{errors} in {pages}."
    numbers = format_count(counts["typed"] + counts["generated"] + counts["cited"], "number")
    relations = format_count(counts["executed"], "relation")
    skipped_count = _count_relations(result)["skipped"]
    skipped = f", {format_count(skipped_count, 'relation')} skipped" if skipped_count else ""
    return f"No errors in {pages}: {relations} executed, {numbers} checked{skipped}."


def format_lint_report(result: CheckResult, skips: Iterable[Diagnostic], file_count: int) -> str:
    lines = [str(replace(skip, message=f"skipped: {skip.message}")) for skip in skips]
    if result.diagnostics:
        lines += [format_diagnostics(result.diagnostics, Path()), ""]
    counts = ", ".join(f"{count:,} {name}" for name, count in _count_relations(result).items())
    return "\n".join([*lines, f"Relations in {format_count(file_count, 'file')}: {counts}."])


def format_json(result: CheckResult, skips: Iterable[Diagnostic] | None = None) -> str:
    report: dict[str, object] = {
        "diagnostics": list(map(_convert_to_json, result.diagnostics)),
        "counts": _count_relations(result),
    }
    if skips is not None:
        report["skips"] = list(map(_convert_to_json, skips))
    return json.dumps(report, indent=2)


def _convert_to_json(diagnostic: Diagnostic) -> dict[str, object]:
    location = diagnostic.location
    position = {"path": location.path, "line": location.line, "column": location.column}
    return position | {"code": diagnostic.code, "message": diagnostic.message}


def _count_relations(result: CheckResult) -> dict[str, int]:
    counts = result.counts
    skipped = counts["declared"] + counts["unchecked"] + counts["skipped"]
    return {"verified": counts["executed"], "refuted": counts["refuted"], "skipped": skipped}


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_excerpt(location: SourceLocation, lines: list[str]) -> list[str]:
    """The source line, cut to fit a terminal, and a row of carets under the location."""
    line = lines[location.line - 1] if 0 < location.line <= len(lines) else ""
    if not line:
        return []
    indent = len(line) - len(line.lstrip())
    start, width = location.column - 1, location.width
    if start >= len(line) or (not width and start <= indent):
        start, width = indent, len(line) - indent
    left = max(min(indent, start), min(start - EXCERPT_WIDTH // 3, len(line) - EXCERPT_WIDTH))
    before = "…" * (left > indent) + line[left:start]
    after = line[start : left + EXCERPT_WIDTH] + "…" * (len(line) > left + EXCERPT_WIDTH)
    gap = sum(not unicodedata.combining(character) for character in before)
    return [f"    {before}{after}", "    " + " " * gap + "^" * max(1, min(width, len(after)))]


def format_github_annotation(diagnostic: Diagnostic, root: Path) -> str:
    def escape_property(text: str, special: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in text)

    location = diagnostic.location
    path = os.path.relpath(root / location.path, os.environ.get("GITHUB_WORKSPACE", root))
    file = escape_property(path, "%\r\n:,")
    columns = f"col={location.column},endColumn={location.column + max(location.width - 1, 0)}"
    return f"::error file={file},line={location.line},{columns}::" + escape_property(
        diagnostic.message, "%\r\n"
    )


def show_progress(step: str) -> None:
    """Keep one line of a terminal up to date. An empty step clears it."""
    if sys.stderr.isatty():
        print(f"\r\033[K{step}", end="", file=sys.stderr, flush=True)
