"""The result for one relation, and the totals for some files."""

from dataclasses import dataclass, field
from typing import Literal

from fitline.diagnostics import CheckResult, Diagnostic, SourceLocation


@dataclass(frozen=True)
class RelationResult:
    outcome: Literal["executed", "refuted", "skipped"]
    code: str = ""
    message: str = ""
    location: SourceLocation | None = None  # by default, that of the relation's right side


VERIFIED = RelationResult("executed")


def create_skip(code: str, reason: str) -> RelationResult:
    return RelationResult("skipped", code, reason)


@dataclass
class LintResult(CheckResult):
    """`counts` is keyed by executed (verified), refuted and skipped, and counts relations."""

    skips: list[Diagnostic] = field(default_factory=list)

    def add(self, other: CheckResult) -> None:
        super().add(other)
        if isinstance(other, LintResult):
            self.skips += other.skips

    def record_relation(self, relation_result: RelationResult, location: SourceLocation) -> None:
        self.counts[relation_result.outcome] += 1
        if relation_result.outcome != "executed":
            target = self.diagnostics if relation_result.outcome == "refuted" else self.skips
            target.append(
                Diagnostic(
                    relation_result.location or location,
                    relation_result.message,
                    relation_result.code,
                )
            )
