"""Iteration over an index: sums, products, ellipses and the columns of a table."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from fitline.formula.ellipsis import create_counter, infer_general_term
from fitline.formula.errors import MAX_TERMS, FormulaError, RefutedError
from fitline.formula.indices import (
    find_free_indices,
    get_index_range,
    get_origin_key,
    get_series_indices,
)
from fitline.formula.scope import Value
from fitline.formula.tree import Node, get_indices, get_items
from fitline.formula.vectorized import create_index_grid, evaluate_on_grid

if TYPE_CHECKING:
    from fitline.formula.evaluator import Evaluator

_ORDERS: dict[str, np.ufunc] = {
    "≠": np.not_equal,
    "<": np.less,
    ">": np.greater,
    "≤": np.less_equal,
}


def _iter_items(evaluator: Evaluator, children: tuple[Node, ...]) -> Iterator[Value]:
    for index, subnode in enumerate(children):
        if subnode.kind != "dots":
            yield evaluator.evaluate(subnode)
            continue
        if index in (0, len(children) - 1) or "dots" in [
            item.kind for item in children[index + 1 : index + 3]
        ]:
            raise FormulaError("dots need a term on each side", *subnode.span)
        term, first, last = infer_general_term(children[index - 1], children[index + 1], subnode)
        for counter in _evaluate_range(evaluator, first, last)[1:-1]:
            yield evaluator.with_bindings(
                {create_counter(subnode).key: np.float64(counter)}
            ).evaluate(term)


def expand_items(evaluator: Evaluator, node: Node) -> list[Value]:
    """The terms of a sum, product or list. In 1, …, p with p = 1, both ends are one."""
    children = node.children
    for index, subnode in enumerate(children[1:-1], 1):
        if subnode.kind == "dots":
            _, first, last = infer_general_term(children[index - 1], children[index + 1], subnode)
            overlap = evaluator.evaluate_integer(first) - evaluator.evaluate_integer(last) + 1
            if 0 < overlap <= index:
                return list(
                    _iter_items(evaluator, children[: index - overlap] + children[index + 1 :])
                )
    return list(_iter_items(evaluator, children))


def _evaluate_range(evaluator: Evaluator, first: Node, last: Node) -> range:
    index_values = range(evaluator.evaluate_integer(first), evaluator.evaluate_integer(last) + 1)
    if index_values.stop - index_values.start > MAX_TERMS:
        raise FormulaError(f"this runs over more than {MAX_TERMS:,} terms", *last.span)
    return index_values


def iter_index_bindings(
    evaluator: Evaluator, index_names: list[str], node: Node
) -> Iterator[Evaluator]:
    """The evaluator, once for every combination of these indices."""
    return bind_index_ranges(evaluator, resolve_index_ranges(evaluator, index_names, node), node)


def resolve_index_ranges(
    evaluator: Evaluator, index_names: list[str], node: Node
) -> dict[str, Sequence[int]]:
    return {name: _resolve_index_range(evaluator, name, node) for name in index_names}


def bind_index_ranges(
    evaluator: Evaluator, ranges: Mapping[str, Sequence[int]], node: Node
) -> Iterator[Evaluator]:
    evaluator.state.budget.check_step_limit(math.prod(map(len, ranges.values())), node)
    for index_values in product(*ranges.values()):
        yield evaluator.with_bindings(dict(zip(ranges, map(np.float64, index_values), strict=True)))


def _resolve_index_range(evaluator: Evaluator, index_name: str, node: Node) -> Sequence[int]:
    index_values = get_index_range(index_name, node, evaluator.scope)
    if index_values:
        return index_values
    first_point = evaluator.with_bindings({index_name: np.float64(1)})
    for element in (subnode for subnode in node.walk() if subnode.kind == "element"):
        keys = [index.key for index in get_indices(element.children[1])]
        if index_name in keys:
            shape = np.shape(first_point.evaluate(element.children[0])) or (1,)
            return range(
                1, 1 + (shape[keys.index(index_name)] if len(keys) == len(shape) else max(shape))
            )
    for subnode in node.walk():  # a symbol that has no value is the more useful error
        entry = evaluator.notation.get_family(subnode)
        if entry and isinstance(entry.definition, str):
            evaluator.get_variable(entry.definition, subnode)
    definition = evaluator.notation.get_definition(Node("name", index_name))
    if (
        isinstance(definition, str)
        and np.ndim(column := evaluator.get_variable(definition, node)) == 1
    ):
        return list(range(1, len(column) + 1))
    for operand in get_items(node):  # likewise an unknown symbol
        first_point.evaluate(operand)
    raise RefutedError(f"nothing here says what {index_name} runs over", *node.span)


def evaluate_terms(
    evaluator: Evaluator, lower: Node, upper: Node, body: Node
) -> list[Value] | np.ndarray:
    index_names = get_series_indices(lower)
    is_condition = lower.kind == "clause" and lower.text in _ORDERS
    if is_condition:
        index_names = [
            item for item in index_names if item not in evaluator.bindings
        ] or index_names[:1]
    elif lower.kind == "clause" and lower.text != "=":
        return [evaluator.evaluate(lower)]
    elif not index_names:
        free_indices = find_free_indices(body, evaluator.scope, frozenset())
        index_names = (
            [item for item in free_indices if item not in evaluator.bindings] or free_indices
        )[:1]
    if not index_names:
        column = evaluator.evaluate(body)
        if np.ndim(column) != 1 or upper.kind != "blank":
            raise RefutedError("nothing in this sum has an index", *body.span)
        return np.asarray(column)
    first = lower.children[1] if lower.kind == "clause" else lower
    if upper.kind != "blank":
        index_values = _evaluate_range(
            evaluator, Node("number", "1") if first.kind == "name" else first, upper
        )
        ranges: dict[str, Sequence[int]] = {index_names[0]: index_values}
    elif lower.text == "=" or lower.kind == "number":
        raise FormulaError("this sum has a lower limit but no upper one", *lower.span)
    else:
        ranges = resolve_index_ranges(evaluator, index_names, body)
    origins = {get_origin_key(name): int(0 not in values[:1]) for name, values in ranges.items()}
    evaluator = evaluator.with_bindings(origins)
    if grid := create_index_grid(ranges):
        operands = [body, *lower.children] if is_condition else [body]
        values, *sides = arrays = [evaluate_on_grid(evaluator, grid, item) for item in operands]
        if values is not None and all(array is not None for array in arrays):
            return values[_ORDERS[lower.text](*sides)] if is_condition else values
    points = list(bind_index_ranges(evaluator, ranges, body))
    if is_condition:
        points = [
            point for point in points if _ORDERS[lower.text](*map(point.evaluate, lower.children))
        ]
    initial_steps = evaluator.state.budget.steps
    terms = [point.evaluate(body) for point in points[:1]]
    evaluator.state.budget.check_step_limit(
        (evaluator.state.budget.steps - initial_steps) * (len(points) - 1), body
    )
    terms += [point.evaluate(body) for point in points[1:]]
    if terms and np.ndim(terms[0]) == 1:
        raise RefutedError(f"a symbol in this sum lacks its index {index_names[0]}", *body.span)
    return terms


def evaluate_table_cell(evaluator: Evaluator, node: Node) -> Value:
    """One row of a table's column, or the column's sum or mean."""
    expression = node.children[0]
    index_names = find_free_indices(expression, evaluator.scope, evaluator.bindings.keys())
    column = np.ravel(
        [
            point.evaluate(expression)
            for point in iter_index_bindings(evaluator, index_names, expression)
        ]
    )
    if node.text in ("sum", "mean"):
        row_count = int(node.children[1].text)
        if row_count and len(column) != row_count:
            message = f"this table shows {row_count} rows, but there are {len(column)} values"
            raise RefutedError(message)
        return evaluator.state.sum_terms(list(column)) / (len(column) if node.text == "mean" else 1)
    if len(column) > 1 and int(node.text) > len(column):
        raise RefutedError(f"this is row {node.text}, but there are {len(column)} values")
    return column[min(int(node.text), len(column)) - 1]


OPERATORS = {"pick": evaluate_table_cell}
