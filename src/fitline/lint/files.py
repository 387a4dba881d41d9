"""Lint files on disk."""

from collections.abc import Iterable
from pathlib import Path

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.lint.linter import lint_text
from fitline.lint.results import LintResult
from fitline.markdown.sources import MAX_PAGE_BYTES, SourceError, decode_page
from fitline.parallel import map_in_parallel
from fitline.settings import PageInfo


def lint_files(paths: Iterable[str | Path]) -> LintResult:
    """Lint each distinct path, in parallel. A file that cannot be read gets a diagnostic."""
    total = LintResult()
    for result in map_in_parallel(_lint_file, list(dict.fromkeys(map(str, paths)))):
        total.add(result)
    return total


def _lint_file(path: str) -> LintResult:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_PAGE_BYTES + 1)
        text = decode_page(PageInfo(uri=path, path=path, url=""), data).text
    except OSError as error:
        message = f"this file cannot be read: {error.strerror}"
        return LintResult([Diagnostic(SourceLocation(path, 1), message, "unreadable-file")])
    except SourceError as error:
        return LintResult([error.diagnostic])
    return lint_text(text, path)
