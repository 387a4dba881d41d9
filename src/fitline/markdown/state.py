"""What the parts of claim extraction share: the page's results so far, and each claim's context."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fitline.claims import Claim, Figure, Given
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution import ExecutionResult, SnippetError, SnippetRunner
from fitline.markdown.annotations import parse_annotation
from fitline.markdown.document import ConvertedPage
from fitline.markdown.source_map import PageSource, SourceCursor
from fitline.markdown.tokens import Token
from fitline.suggestions import format_unknown_name_error

GENERAL = "general"


@dataclass(frozen=True)
class ClaimContext:
    """What the surroundings say about each claim in a part of the page."""

    given: Given = ()
    premises: tuple[Claim, ...] = ()
    question: str | None = None
    is_printed: bool = False  # by a snippet, so its bare numerals were computed
    has_note_markers: bool = False  # in Material's .annotate, where (1) points to a note

    def add_premises(self, premises: Sequence[Claim]) -> ClaimContext:
        return replace(self, premises=(*self.premises, *premises)) if premises else self


@dataclass(frozen=True)
class ExtractionServices:
    snippets: SnippetRunner
    facts: Mapping[str, Any]
    format_value: Callable[[Given, str, str], str]  # raises ValueFormatError
    convert_markdown: Callable[[PageSource], ConvertedPage]
    render_cell_outputs: Callable[[ExecutionResult], str]
    macros: Mapping[str, Any]  # site-wide, in MathJax's configuration format
    widgets: Mapping[str, Mapping[str, Any]]


class Fragment:
    """A converted text that is being read: the page, or Markdown that a snippet printed."""

    def __init__(self, page: ConvertedPage) -> None:
        self.tokens = page.lexed.tokens
        self.cursor = SourceCursor(page.source_map, page.lexed.prose)
        self.fences = list(page.lexed.fences)
        # What each token that has been read becomes, by index.
        self.html: dict[int, str] = {}
        self.text: dict[int, str] = {}


@dataclass
class ExtractionState:
    services: ExtractionServices
    fragment: Fragment
    # Reads printed Markdown, and returns its HTML.
    read_fragment: Callable[[ExtractionState, ConvertedPage, ClaimContext], str]
    claims: list[Claim] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    formulas: dict[tuple[str, bool], SourceLocation] = field(default_factory=dict)
    questions: dict[str, SourceLocation] = field(default_factory=dict)
    drills: dict[str, SourceLocation] = field(default_factory=dict)
    links: list[tuple[str, SourceLocation]] = field(default_factory=list)
    headings: list[tuple[str, str, str]] = field(default_factory=list)  # tag, id and text
    diagnostics: list[Diagnostic] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    listed_snippets: list[str] = field(default_factory=list)
    listings: list[str] = field(default_factory=list)  # the code and output that the page shows
    # Each must occur in `listings`: its text, its location, and "fence" or "code span".
    quotations: list[tuple[str, SourceLocation, str]] = field(default_factory=list)
    macros: Mapping[str, Any] | None = None  # those in force, once a formula has needed them
    failed_names: set[str] = field(default_factory=set)  # examples that already have a diagnostic
    phrases: list[str] = field(init=False)

    def __post_init__(self) -> None:
        entries = self.services.facts.values()
        self.phrases = [phrase for entry in entries for phrase in entry.get("phrases", [])]

    def report_error(self, location: SourceLocation, code: str, message: str) -> None:
        self.diagnostics.append(Diagnostic(location, message, code))

    def read_annotation(self, index: int, target: str) -> dict[str, str]:
        token = self.consume_token(index)
        annotations, errors = parse_annotation(token.text, target)
        for error in errors:
            self.report_error(token.location, "invalid-annotation", error)
        return annotations

    def consume_token(self, index: int, html: str = "", text: str = "") -> Token:
        self.fragment.html[index], self.fragment.text[index] = html, text
        return self.fragment.tokens[index]

    def run_snippet(self, name: str, location: SourceLocation) -> ExecutionResult | None:
        snippets = self.services.snippets
        if snippets.get_path(name) is None:
            message = format_unknown_name_error("snippet", name, snippets.list_names())
            self.report_error(location, "unknown-snippet", message)
            return None
        try:
            return snippets.run(name)
        except SnippetError as error:
            self.diagnostics.append(error.diagnostic)
            return None

    def apply_given(
        self, context: ClaimContext, given: str | None, location: SourceLocation
    ) -> ClaimContext:
        if given is None:
            return context
        snippets, facts = self.services.snippets, self.services.facts
        names = tuple(re.findall(r"[^\s,]+", given))
        for name in names:
            if name == GENERAL or name in facts:
                continue
            if snippets.get_path(name) is None:
                known = [GENERAL, *facts, *snippets.list_names()]
                message = format_unknown_name_error("example or notation", name, known)
                self.report_error(location, "unknown-example", message)
                self.failed_names.add(name)
            elif self.run_snippet(name, location) is None:
                self.failed_names.add(name)
        return replace(context, given=(*context.given, names))

    def is_verifiable(self, given: Given) -> bool:
        """If not, the cause has one diagnostic, and its claims have none."""
        return not any(name in self.failed_names for names in given for name in names)

    def is_in_example(self, given: Given) -> bool:
        notations = self.services.snippets.list_notations()
        examples = [name for names in given for name in names if name not in notations]
        return bool(examples) and examples[-1] != GENERAL

    def add_claim(self, claim: Claim) -> None:
        if self.is_verifiable(claim.given):
            self.claims.append(claim)

    def list_claims_since(self, claim_count: int, key: str) -> list[Claim]:
        return [claim for claim in self.claims[claim_count:] if key in claim.annotations]
