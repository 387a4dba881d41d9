"""Whether a formula's symbols are in the notation, without computing anything."""

import difflib
import re
from collections.abc import Set
from functools import lru_cache

from fitline.formula import lexicon
from fitline.formula.errors import UnknownSymbolError, format_span
from fitline.formula.indices import get_series_indices
from fitline.formula.scope import INDEX_LETTERS, Notation
from fitline.formula.tree import Node, get_items, has_symbols

_ALWAYS_KNOWN = {"π", "e", "ℯ", "∞", "Γ", "Φ", "Σ"} | INDEX_LETTERS | lexicon.MOMENTS
_GLYPHS = {**lexicon.GREEK, r"\hat": "ˆ", r"\widehat": "ˆ", r"\bar": "¯", r"\tilde": "˜"}
_MIN_SIMILARITY = 0.65
_SYMBOL_KINDS = ("name", "accent", "subscript", "prime")


def create_unknown_symbol_error(symbol: Node, notation: Notation) -> UnknownSymbolError:
    source_text = format_span(symbol.span)
    suggestion = _find_similar_symbol(source_text, notation)
    hint = f"Did you mean {suggestion}? If not, add" if suggestion else "Add"
    message = (
        f"{source_text} is not in the notation here. "
        f"{hint} it in snippets/notation/, or {{define}} it"
    )
    return UnknownSymbolError(message, *symbol.span)


@lru_cache(maxsize=1024)
def _find_similar_symbol(tex: str, notation: Notation) -> str | None:
    spellings, typed = _index_spellings(notation), _simplify_spelling(tex)
    candidates = [item for item in spellings if abs(len(item) - len(typed)) <= len(typed) // 4]
    matches = difflib.get_close_matches(typed, candidates, 1, _MIN_SIMILARITY)
    return spellings[matches[0]] if matches else None


@lru_cache(maxsize=64)
def _index_spellings(notation: Notation) -> dict[str, str]:
    spellings = [entry.tex for entry in notation.list_entries()]
    spellings += [rf"\text{{{name}}}".replace("_", " ") for name in sorted(notation.variables)]
    return {_simplify_spelling(tex): tex for tex in reversed(spellings)}


def _simplify_spelling(tex: str) -> str:
    """Roughly the characters that the reader sees, so that markup adds no similarity."""
    visible = re.sub(r"\\[a-zA-Z]+", lambda command: _GLYPHS.get(command[0], ""), tex)
    return re.sub(r"[{}_^\s]", "", visible).lower()


def require_known_symbols(node: Node, notation: Notation, bound: Set[str] = frozenset()) -> None:
    if node.key in bound or notation.get_definition(node):
        return
    children = node.children
    if node.kind in ("series", "extreme"):
        variables = get_items(children[0])
        bound = {*bound, *get_series_indices(children[0]), *(item.key for item in variables)}
    elif node.kind in ("integral", "limit"):
        bound = {*bound, children[0].key}
    elif node.kind == "brace":
        children = children[:1]
    elif notation.get_family(node):
        children = children[1:]
    elif node.kind in _SYMBOL_KINDS and node.text != "bar" and node.kind != "prime":
        if not _is_base_symbol(node, notation):
            raise create_unknown_symbol_error(node, notation)
        return
    for subnode in children:
        require_known_symbols(subnode, notation, bound)


def _is_base_symbol(node: Node, notation: Notation) -> bool:
    """Whether `node` is part of a known symbol, as β is of β₁. Prose may name it alone."""
    parts = (subnode for entry in notation.list_entries() for subnode in entry.pattern.walk())
    return node.key in _ALWAYS_KNOWN or any(part.key == node.key for part in parts)


def is_name(node: Node, notation: Notation) -> bool:
    """Whether this only names something, as σ², log y and (x̄, ȳ) do."""
    if (
        node.kind in _SYMBOL_KINDS
        or node.kind in ("blank", "dots")
        or notation.get_definition(node)
    ):
        return True
    if node.kind == "power":
        is_letter_power = node.children[1].kind == "name"
        return (node.children[1].key == "2" or is_letter_power) and is_name(
            node.children[0], notation
        )
    if node.kind in ("series", "extreme", "limit"):
        return node.children[-1].kind == "blank"
    if node.kind in (
        "tuple",
        "call",
        "function",
        "root",
        "derivative",
        "clause",
        "transpose",
        "norm",
    ):
        is_bare_operator = node.children[0].kind == "blank"
        return is_bare_operator or (
            has_symbols(node) and all(is_name(subnode, notation) for subnode in node.children)
        )
    return False
