"""Whether a relation in an example is really a general claim, and so must hold beyond it."""

from dataclasses import replace

import numpy as np

from fitline.formula.environment import Environment
from fitline.formula.indices import find_free_indices, get_index_range, get_series_indices
from fitline.formula.tree import BLANK, Node, Relation, has_symbols, iter_numbers


def generalize_relation(relation: Relation, example: Environment) -> Relation | None:
    """The relation as a general claim, or None if it contains the example's numbers."""
    if relation.operator not in "=≈":
        return None
    left, right = (
        _drop_full_range_limits(side, example) for side in (relation.left, relation.right)
    )
    is_symbolic = _is_symbolic(left, example) and _is_symbolic(right, example)
    return replace(relation, left=left, operator="=", right=right) if is_symbolic else None


def _drop_full_range_limits(node: Node, example: Environment) -> Node:
    """With five points, a sum from 1 to 5 is a sum over all of them."""
    node = node.with_children(
        *(_drop_full_range_limits(subnode, example) for subnode in node.children)
    )
    if node.kind == "series" and node.children[0].text == "=":
        lower, upper, body = node.children
        points = get_index_range("".join(get_series_indices(lower)), body, example.scope)
        if points and [lower.children[1].key, upper.key] == [str(points[0]), str(points[-1])]:
            return node.with_children(lower.children[0], BLANK, body)
    return node


def _is_symbolic(side: Node, example: Environment) -> bool:
    """The 2 of n − 2 is not one of the example's numbers, and nor is the 1 of 1/n."""
    if not has_symbols(side) or any(
        _depends_on_sample_size(subnode, example) for subnode in side.walk()
    ):
        return False
    numbers = set(iter_numbers(side))
    if numbers and (
        find_free_indices(side, example.scope, set()) or np.ndim(example.evaluate_all(side))
    ):
        return False
    for subnode in side.walk():
        if subnode.kind == "quotient" and subnode.children[0].key == "1":
            numbers.discard(subnode.children[0])
        if subnode.kind == "sum" and has_symbols(subnode):
            terms = [
                item.children[0] if item.kind == "minus" else item for item in subnode.children
            ]
            numbers -= {term for term in terms if term.key in ("1", "2")}
    return not numbers


def _depends_on_sample_size(subnode: Node, example: Environment) -> bool:
    """Whether this picks a point by its number, or a table's row, or sums up to a fixed count."""
    is_element = example.scope.notation.get_family(subnode) and not has_symbols(subnode.children[1])
    is_fixed_sum = subnode.kind == "series" and subnode.children[1].kind == "number"
    return bool(is_element) or is_fixed_sum or subnode.kind in ("pick", "variable")
