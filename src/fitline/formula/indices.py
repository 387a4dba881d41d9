"""Which letters of a formula are indices, and the range of each."""

from collections.abc import Iterator, Sequence, Set

import numpy as np

from fitline.formula.scope import INDEX_LETTERS, Scope
from fitline.formula.tree import Node, get_indices


def get_series_indices(lower: Node) -> list[str]:
    """The letters named under a sum: `i`, `i = 1`, `i, j` or `i < j`."""
    if lower.kind == "clause":
        sides = lower.children[:1] if lower.text in ("=", "∈") else lower.children
        return [side.text for side in sides if side.kind == "name"]
    if lower.kind == "tuple":
        return [name for child in lower.children for name in get_series_indices(child)]
    return [lower.text] if lower.kind == "name" else []


def get_origin_key(index_name: str) -> str:
    """The binding that holds the number of a matrix's first row, for this index."""
    return f"origin of {index_name}"


def find_free_indices(node: Node, scope: Scope, bound: Set[str]) -> list[str]:
    """Indices that no sum binds. A relation must hold for every value of each."""
    return list(dict.fromkeys(_iter_free_indices(node, scope, bound)))


def _iter_free_indices(node: Node, scope: Scope, bound: Set[str]) -> Iterator[str]:
    if node.kind in ("series", "extreme"):
        lower, body = node.children[0], node.children[-1]
        index_names = get_series_indices(lower)
        if lower.kind == "clause" and lower.text not in ("=", "∈"):
            if node.kind == "extreme" or lower.text == "≠":
                index_names = index_names[:1]
        elif not index_names and node.kind == "series":
            body_indices = find_free_indices(body, scope, frozenset())
            yield from (name for name in body_indices[1:] if name not in bound)
            return
        yield from _iter_free_indices(body, scope, {*bound, *index_names})
    elif node.kind == "element" or scope.notation.get_family(node):
        if node.kind == "element":
            yield from _iter_free_indices(node.children[0], scope, bound)
        for subnode in node.children[1].walk():
            if subnode.kind == "name" and subnode.text not in bound and _is_index(subnode, scope):
                yield subnode.text
    elif node.kind != "pick" and (node.key not in scope.notation.symbols or node.kind == "call"):
        if node.kind == "limit":
            bound = {*bound, node.children[0].key}
        for child in node.children:
            yield from _iter_free_indices(child, scope, bound)


def _is_index(letter: Node, scope: Scope) -> bool:
    """In x_n the n is an index, unless the notation gives it a single value."""
    definition = scope.notation.get_definition(letter)
    if not isinstance(definition, str):
        return definition is None and letter.text in INDEX_LETTERS
    if not scope.has_value(definition):
        return letter.text in INDEX_LETTERS
    return np.ndim(scope[definition]) > 0


def get_index_range(index_name: str, node: Node, scope: Scope) -> Sequence[int] | None:
    """The range of the first symbol with this index. It starts at 0 only if all of theirs do."""
    ranges = list(_iter_index_ranges(index_name, node, scope))
    if not ranges:
        return None
    start = max(values[0] for values in ranges)
    return [value for value in ranges[0] if value >= start] if start > ranges[0][0] else ranges[0]


def get_index_origin(index_name: str, node: Node, scope: Scope) -> int:
    """0 if this index numbers a symbol from 0, as in β_j, and otherwise 1."""
    return int(all(values[0] for values in _iter_index_ranges(index_name, node, scope)))


def _iter_index_ranges(index_name: str, node: Node, scope: Scope) -> Iterator[Sequence[int]]:
    if node.kind == "series" and get_series_indices(node.children[0]) == [index_name]:
        return  # the sum has an index of its own with this name
    entry = scope.notation.get_family(node)
    index_keys = [index.key for index in get_indices(node.children[1])] if entry else []
    if entry and index_name in index_keys:
        axis = index_keys.index(index_name)
        if isinstance(entry.definition, Node):
            yield from _iter_index_ranges(entry.parameters[axis].key, entry.definition, scope)
        elif scope.has_value(entry.definition):
            family = scope[entry.definition]
            if isinstance(family, dict) and family:
                yield list(family)
            elif np.ndim(family) > axis and np.size(family):
                yield range(1, np.shape(family)[axis] + 1)
    for child in node.children:
        yield from _iter_index_ranges(index_name, child, scope)
