"""The messages between the runner and the worker process."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution.dependencies import UNCACHEABLE, Dependencies
from fitline.execution.percent import CodeCell
from fitline.execution.results import ExecutionResult


class Job(NamedTuple):
    path: str
    cells: tuple[CodeCell, ...]  # a snippet has one
    is_notebook: bool = False
    entropy_seed: int = 0

    @property
    def location(self) -> SourceLocation:
        return SourceLocation(self.path, self.cells[0].line if self.cells else 1)


@dataclass(frozen=True)
class JobOutcome:
    results: tuple[ExecutionResult, ...] = ()  # one for each cell
    diagnostic: Diagnostic | None = None
    # The first call that may have drawn from an unseeded random number generator.
    entropy_location: SourceLocation | None = None

    @property
    def dependencies(self) -> Dependencies:
        if self.diagnostic:
            return UNCACHEABLE
        return self.results[0].dependencies if self.results else Dependencies()


@dataclass(frozen=True)
class Batch:
    root: Path
    jobs: list[Job]
    snippet_time_limit: float
    notebook_time_limit: float

    def get_time_limit(self, job: Job) -> float:
        return self.notebook_time_limit if job.is_notebook else self.snippet_time_limit
