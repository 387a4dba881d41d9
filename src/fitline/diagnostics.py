"""Errors, their source locations, and the result of a check."""

from collections import Counter
from dataclasses import dataclass, field

# With its TeX, the key that counts the uses of one declared statement.
DECLARED_PREFIX = "declared: "


@dataclass(frozen=True, order=True)
class SourceLocation:
    """A range in one source line. Lines and columns count from 1."""

    path: str
    line: int
    column: int = 1
    width: int = 0


@dataclass(frozen=True, order=True)
class Diagnostic:
    location: SourceLocation
    message: str
    code: str  # stable, for tools and tests

    def __str__(self) -> str:
        return f"{self.location.path}:{self.location.line}:{self.location.column}: {self.message}"


@dataclass
class CheckResult:
    """Diagnostics, and counts of relations and numerals by how each was accounted for."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, other: CheckResult) -> None:
        self.diagnostics += other.diagnostics
        self.counts += other.counts
