"""What a page asserts: the input of verification."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from fitline.diagnostics import SourceLocation

Given = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Claim:
    """A formula or numeral that a reader can see, with all that its surroundings say about it."""

    kind: Literal["formula", "numeral"]
    # TeX without its delimiters, or a numeral as typed, with any sign, exponent or per cent sign.
    text: str
    # Where `text` starts. A formula keeps its line breaks, so that offsets map to locations.
    location: SourceLocation
    # An annotation with no value, such as {label}, maps to "". Inherited ones are included.
    annotations: Mapping[str, str] = field(default_factory=dict)
    # The names in each `given` that applies, outermost first, the claim's own included.
    given: tuple[tuple[str, ...], ...] = ()
    # The earlier {suppose} and {define} formulas whose passage this lies in.
    premises: tuple[Claim, ...] = ()
    # The `is=` of the question around it.
    question: str | None = None
    # For a cell tied by its column: its row (from 1), or the summary that it shows.
    row: int | Literal["sum", "mean"] | None = None
    # For a cell tied by its column: how many rows of data the table has.
    rows: int = 0
    # The text calls this numeral approximate, so an integer's trailing zeros may be padding.
    is_approximate: bool = False
    # A displayed formula, and not an inline one.
    is_display: bool = False
    # Set if this claim is the value of an option of `question`.
    option: Literal["key", "distractor"] | None = None


@dataclass(frozen=True)
class Figure:
    name: str  # of the snippet that draws it
    alt: str
    widget: str | None
    given: Given
    location: SourceLocation


class PageClaims(Protocol):
    """The part of a parsed page that verification reads."""

    @property
    def claims(self) -> Sequence[Claim]: ...
    @property
    def figures(self) -> Sequence[Figure]: ...
    @property
    def verification_key(self) -> str: ...


class ValueFormatError(Exception):
    """A {{ value }} cannot be printed."""
