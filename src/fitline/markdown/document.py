"""A page after conversion, and after its claims have been extracted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fitline.claims import Claim, Figure
from fitline.diagnostics import Diagnostic, SourceLocation

if TYPE_CHECKING:
    from fitline.markdown.lexer import LexedPage
    from fitline.markdown.source_map import PageSource, SourceMap


@dataclass(frozen=True)
class ConvertedPage:
    """The output of the site's Markdown. It depends on no snippet."""

    source: PageSource
    source_map: SourceMap
    lexed: LexedPage
    html: str  # with placeholders
    toc: list[dict[str, Any]]  # Python-Markdown's toc_tokens
    code_tokens: frozenset[int]  # those that were in indented code, and so are restored


@dataclass(frozen=True)
class Document:
    path: str
    html: str = ""  # formulas are empty spans, and links are relative to the source
    title: str = ""
    meta: Mapping[str, Any] = field(default_factory=dict)
    toc: Sequence[dict[str, Any]] = ()
    is_lint_only: bool = False
    claims: Sequence[Claim] = ()
    figures: Sequence[Figure] = ()
    formulas: Mapping[tuple[str, bool], SourceLocation] = field(default_factory=dict)
    questions: Mapping[str, SourceLocation] = field(default_factory=dict)  # by id
    drills: Mapping[str, SourceLocation] = field(default_factory=dict)  # by kind
    listed_snippets: Sequence[str] = ()  # those whose code is shown
    runnable_files: Mapping[str, dict[str, str]] = field(default_factory=dict)  # by snippet
    links: Sequence[tuple[str, SourceLocation]] = ()
    ids: frozenset[str] = frozenset()
    diagnostics: Sequence[Diagnostic] = ()
    # Numerals that need no verification: generated, in cited phrases, and structural.
    counts: Counter[str] = field(default_factory=Counter)
    verification_key: str = ""
