"""Read the source file of a snippet or a notebook."""

from dataclasses import dataclass
from functools import lru_cache
from importlib.util import decode_source

from fitline.cache import compute_digest
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution.dependencies import Dependencies, Input
from fitline.execution.jobs import Job
from fitline.execution.percent import CodeCell, parse_code_cells


@dataclass(frozen=True)
class SourceFile:
    text: str
    job: Job
    dependencies: Dependencies
    diagnostic: Diagnostic | None


@lru_cache(maxsize=1024)
def parse_source_file(path: str, data: bytes, is_notebook: bool) -> SourceFile:
    """Decode `data` as Python does: by its coding line, or else as UTF-8."""
    diagnostic = None
    try:
        text = decode_source(data)
    except SyntaxError, UnicodeDecodeError:
        text = data.decode("utf-8-sig", "replace")
        line = text.partition("\ufffd")[0].count("\n") + 1 if "\ufffd" in text else 1
        message = "this file is not UTF-8, and has no valid coding line: save it as UTF-8"
        diagnostic = Diagnostic(SourceLocation(path, line), message, "source-encoding")
    cells = parse_code_cells(text) if is_notebook else [CodeCell(text, 1)]
    dependencies = Dependencies(frozenset([Input("content", path, compute_digest(data))]))
    return SourceFile(text, Job(path, tuple(cells), is_notebook), dependencies, diagnostic)
