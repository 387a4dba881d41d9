"""Find the one small edit that turns a false relation into a true one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from fitline.formula.errors import FormulaError, format_span
from fitline.formula.parser import parse
from fitline.formula.tree import Node, Relation, is_numeral
from fitline.formula.vocabulary import Vocabulary

type EditKind = Literal["sign", "digit", "exponent", "index", "accent"]

# Each candidate is parsed afresh, so their number falls with the length of the formula.
_MAX_PARSED_CHARACTERS = 40_000
_MAX_CANDIDATE_COUNT = 250

_GREEK = r"\\(?:beta|sigma|epsilon|varepsilon|lambda|mu)(?![a-z])"
_LETTER = rf"(?:{_GREEK}|(?<![a-zA-Z\\])[a-zA-Z](?![a-zA-Z]))"
_SUBSCRIPT = r"(?:_(?:\w|\{[^{}]*\}))"
_SYMBOL = rf"(?:{_LETTER}\}}?|\\(?:mathrm|text)\{{\w+\}}|[A-Z]{{3}}){_SUBSCRIPT}?"
_ACCENT = r"\\(?:hat|widehat|bar|overline|tilde)(?![a-z]) ?"
_DIGITS = list("2103456789")

# The kind of edit, what it matches, and each replacement.
_RULES: list[tuple[EditKind, str, list[str]]] = [
    ("sign", r"\+", ["-"]),
    ("sign", r"[-−]", ["+", ""]),
    ("exponent", r"\^(?:\d|\{-?\d\})|²", ["", "^2", "^3", "^{-1}"]),
    ("exponent", rf"(?:{_SYMBOL}|\))(?![\w^²']| *\^)", [r"\g<0>^2"]),
    ("index", r"(?<=_)\w|(?<=_\{)\w(?=\})", list("ij01xy")),
    ("index", r"(?<=_\{)[a-zA-Z]{2}(?=\})", ["xx", "xy", "yy", "ii", "ij"]),
    ("index", r"_(?:\w|\{\w\})", [""]),
    ("index", rf"{_LETTER}(?!\}}?_)", [r"\g<0>_i"]),
    ("accent", _ACCENT, ["", r"\\hat ", r"\\bar "]),
    ("accent", _LETTER, [r"\\hat \g<0>", r"\\bar \g<0>"]),
    ("accent", r"\\bar ?(\w)", [r"\\hat \1_i"]),
    ("accent", r"\\hat ?(\w)_i", [r"\\bar \1"]),
    ("digit", r"(?<![_^])(?<![_^]\{)\d", _DIGITS),
]


@dataclass(frozen=True)
class SingleEdit:
    kind: EditKind
    relation: Relation  # after the edit
    original_side: Node
    edited_side: Node

    def describe(self) -> str:
        """For example, "one sign is changed: write a - b in place of a + b"."""
        new, old = format_span(self.edited_side.span), format_span(self.original_side.span)
        return f"one {self.kind} is changed: write {new} in place of {old}"


def find_single_edit(
    relation: Relation, vocabulary: Vocabulary, is_true: Callable[[Relation], bool]
) -> SingleEdit | None:
    """The first edit to one side of `relation` that `is_true` accepts, right side first.

    Each side must be a whole member of the formula in its span, as parsed with `vocabulary`.
    A FormulaError from `is_true` counts as false. Edits that make the sides identical are skipped.
    """
    for edit in iter_single_edits(relation, vocabulary):
        try:
            if is_true(edit.relation):
                return edit
        except FormulaError:
            continue
    return None


def iter_single_edits(relation: Relation, vocabulary: Vocabulary) -> Iterator[SingleEdit]:
    seen_keys = {relation.left.key, relation.right.key}
    for kind, side in _iter_edited_sides(relation.right, vocabulary):
        if side.key not in seen_keys:
            seen_keys.add(side.key)
            yield SingleEdit(kind, replace(relation, right=side), relation.right, side)
    seen_keys = {relation.left.key, relation.right.key}
    for kind, side in _iter_edited_sides(relation.left, vocabulary):
        if side.key not in seen_keys and not is_numeral(side):
            seen_keys.add(side.key)
            yield SingleEdit(kind, replace(relation, left=side), relation.left, side)


def _iter_edited_sides(side: Node, vocabulary: Vocabulary) -> Iterator[tuple[EditKind, Node]]:
    start, end, tex = side.span
    spans = [member.span for member in _parse_members(tex, vocabulary)]
    if side.span not in spans:
        return
    count = min(_MAX_CANDIDATE_COUNT, _MAX_PARSED_CHARACTERS // len(tex))
    for kind, edited_tex in islice(_iter_edited_texts(tex, start, end), count):
        members = _parse_members(edited_tex, vocabulary)
        if len(members) == len(spans):
            yield kind, members[spans.index(side.span)]


def _iter_edited_texts(tex: str, start: int, end: int) -> Iterator[tuple[EditKind, str]]:
    yield "sign", f"{tex[:start]}-{tex[start:]}"
    for kind, pattern, replacements in _RULES:
        for match in re.compile(pattern).finditer(tex, start, end):
            for replacement in map(match.expand, replacements):
                if replacement != match[0]:
                    yield kind, tex[: match.start()] + replacement + tex[match.end() :]


def _parse_members(tex: str, vocabulary: Vocabulary) -> list[Node]:
    try:
        return [member for chain in parse(tex, vocabulary) for member in chain.members]
    except FormulaError:
        return []
