"""Classify the nodes of a formula as its author wrote it, and record what the text defines."""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import cached_property

from fitline.formula.bold import is_bold, to_plain
from fitline.formula.lexicon import MOMENTS
from fitline.formula.tree import Node, is_matrix_operation
from fitline.lint.conventions import COUNT_LETTERS, INDEX_LETTERS

_MAX_DEFINITION_COUNT = 2  # kept for each symbol
_SUBSCRIPT_LETTERS = INDEX_LETTERS | COUNT_LETTERS | set("nNm")


def get_plain_key(node: Node) -> str:
    return to_plain(node.key)


def get_root_letter(node: Node) -> str:
    while node.children:
        node = node.children[0]
    return to_plain(node.text)


def is_moment(node: Node) -> bool:
    return node.kind == "call" and get_plain_key(node.children[0]) in MOMENTS


def is_plain_symbol(node: Node) -> bool:
    """Whether this is a name, with any accents and subscripts."""
    if node.kind in ("accent", "subscript"):
        return is_plain_symbol(node.children[0])
    return node.kind == "name"


def is_definable(node: Node) -> bool:
    """Whether this is a symbol, the square of one, or a function applied to something."""
    if node.kind == "power":
        return node.children[1].key == "2" and is_definable(node.children[0])
    if node.kind == "call":
        return node.children[0].kind != "prime"
    return is_plain_symbol(node)


def split_indices(node: Node, bound: Container[str] = ()) -> tuple[Node, tuple[Node, ...]]:
    """A symbol's stem and its indices. A label, such as the xx of S_xx, stays in the stem."""
    if node.kind != "subscript":
        return node, ()
    stem, subscript = node.children
    indices = subscript.children if subscript.kind in ("tuple", "product") else (subscript,)
    if subscript.kind == "number" and len(subscript.text) == 2:
        indices = tuple(Node("number", digit) for digit in subscript.text)
    is_index = len(indices) <= 2 and all(
        item.kind in ("sum", "minus")
        or (item.kind == "number" and item.text.isdigit())
        or item.key in _SUBSCRIPT_LETTERS
        or item.key in bound
        for index in indices
        for item in index.walk()
    )
    return (stem, indices) if is_index else (node, ())


def find_free_indices(node: Node) -> list[str]:
    """The index letters in subscripts that no sum within `node` binds, in source order."""
    if node.kind in ("subscript", "element"):
        letters = [item.key for item in node.children[1].walk() if item.key in INDEX_LETTERS]
        is_indexed = node.kind == "element" or split_indices(node)[1]
        return find_free_indices(node.children[0]) + (letters if is_indexed else [])
    if node.kind == "series":
        letters = find_free_indices(node.children[2])
        lower = node.children[0]
        index = (lower.children[0] if lower.children else lower).key
        bound = index if index in INDEX_LETTERS else next(iter(letters), "")
        return [letter for letter in letters if letter != bound]
    return [letter for child in node.children for letter in find_free_indices(child)]


def has_matrix_notation(node: Node) -> bool:
    return is_bold(node.key) or any(
        is_matrix_operation(item)
        or (
            item.kind == "power"
            and item.children[1].key == "minus<1>"
            and item.children[0].key.isupper()
        )
        for item in node.walk()
    )


@dataclass(frozen=True)
class Definition:
    """`parameters` are the keys of a function's arguments, or of a symbol's indices."""

    body_key: str
    parameters: tuple[str, ...]
    is_function: bool
    body: Node = field(compare=False)

    @cached_property
    def is_matrix(self) -> bool:
        return has_matrix_notation(self.body)


@dataclass
class SymbolTable:
    """What the text has said about its symbols so far."""

    definitions: dict[str, tuple[Definition, ...]] = field(default_factory=dict)  # newest first
    row_counts: set[str] = field(default_factory=set)  # letters such as the m of a sum up to m

    def add_definition(self, symbol: Node, body: Node) -> set[str]:
        """Record `symbol = body`, and return the keys that it defines."""
        if symbol.kind == "power":
            root = Node("root", "2", (body,))
            return self.add_definition(symbol.children[0], root) | self._store_definition(
                symbol, (), body
            )
        if symbol.kind == "call":
            head, *arguments = symbol.children
            parameters = tuple(map(get_plain_key, arguments))
            is_used = any(get_plain_key(item) in parameters for item in body.walk())
            is_function = is_used or len(get_root_letter(head)) == 1
            if is_function and not is_moment(symbol) and all(map(is_definable, arguments)):
                return self._store_definition(head, parameters, body, is_function=True)
        stem, indices = split_indices(symbol)
        if indices and all(index.key in INDEX_LETTERS | {"k", "n"} for index in indices):
            return self._store_definition(stem, tuple(index.key for index in indices), body)
        return self._store_definition(symbol, (), body)

    def _store_definition(
        self, symbol: Node, parameters: tuple[str, ...], body: Node, is_function: bool = False
    ) -> set[str]:
        key, definition = get_plain_key(symbol), Definition(body.key, parameters, is_function, body)
        older = (item for item in self.definitions.get(key, ()) if item != definition)
        self.definitions[key] = (definition, *older)[:_MAX_DEFINITION_COUNT]
        return {key}

    def record_row_counts(self, node: Node) -> None:
        for item in node.walk():
            if item.kind == "series" and item.children[1].key in ("m", "M", "T"):
                self.row_counts.add(item.children[1].key)
