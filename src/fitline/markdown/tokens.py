"""What the lexer takes out of a page, and the placeholders that it leaves."""

import re
from dataclasses import dataclass
from typing import Literal

from fitline.diagnostics import SourceLocation

# Unicode reserves these noncharacters for internal use. They survive every extension.
PLACEHOLDER = re.compile(r"\ufdd0(\d+)\ufdd1")
# A formula where only plain text can go: in an attribute, a title or the table of contents.
TEXT_FORMULA = re.compile(r"\ufdd2([^\ufdd3]*)\ufdd3")
# An admonition's first line has no room for a placeholder, so its annotation becomes a class.
CLASS_PREFIX = "fitline-annotation-"
# Word processors and web pages substitute these for the ASCII characters.
ASCII_PUNCTUATION = str.maketrans("\u00a0\u202f\u2009\u201c\u201d\u2018\u2019", "   \"\"''")

type TokenKind = Literal["formula", "value", "directive", "annotation", "literal"]


@dataclass(frozen=True)
class Token:
    kind: TokenKind
    text: str  # without delimiters
    source: str  # as typed, for restoring inside code
    offset: int  # of `source` in the lexer's input
    location: SourceLocation  # of `text`
    is_display: bool = False


@dataclass(frozen=True)
class Fence:
    language: str
    code: str
    location: SourceLocation  # of the opening line
    annotation: str = ""
    expected_output: Fence | None = None


def format_placeholder(index: int) -> str:
    return f"\ufdd0{index}\ufdd1"


def format_text_formula(tex: str) -> str:
    return f"\ufdd2{' '.join(tex.split())}\ufdd3"


def get_class_annotation(class_attribute: str) -> int | None:
    """The index of the annotation token that an admonition's classes name."""
    match = re.search(rf"{CLASS_PREFIX}(\d+)", class_attribute)
    return int(match[1]) if match else None


def has_relation(tex: str) -> bool:
    outside_subscripts = re.sub(r"_\{[^{}]*\}", "", tex)
    return bool(
        re.search(r"[=<>≈≤≥]|\\(?:approx|leq?|geq?|sim|in|neq?)(?![a-z])", outside_subscripts)
    )
