"""The result of running a snippet or a notebook cell."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution.dependencies import Dependencies


class SnippetError(Exception):
    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


@dataclass(frozen=True)
class ExecutionResult:
    # What it printed or displayed as plain text, without terminal escape sequences.
    output: str = ""
    svg: str | None = None
    # The text in the figure, except the tick labels that Matplotlib generates.
    labels: Sequence[str] = ()
    # `values` as JSON, so that a result can be loaded without NumPy.
    numbers: str = "{}"
    # The variables that are missing from `values` because they exceed MAX_ARRAY_SIZE.
    oversized_names: Sequence[str] = ()
    # A cell's outputs in order, as (MIME type, data). Binary images are in base64.
    rich_outputs: Sequence[tuple[str, str]] = ()
    dependencies: Dependencies = field(default_factory=Dependencies)
    location: SourceLocation = field(default_factory=lambda: SourceLocation("", 1))

    @cached_property
    def values(self) -> dict[str, Any]:
        """Its top-level numbers as floats, and its numeric arrays and lists as arrays."""
        import numpy as np

        return {
            name: np.array(value, float) if isinstance(value, list) else value
            for name, value in json.loads(self.numbers).items()
        }
