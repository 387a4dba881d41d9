"""A scope with its suppositions, in which the two sides of a relation are evaluated."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, cycle, islice
from typing import NamedTuple

import numpy as np

from fitline.formula.errors import FormulaError, NoValueError, RefutedError, format_span
from fitline.formula.evaluator import Evaluator
from fitline.formula.indices import find_free_indices, get_index_origin, get_origin_key
from fitline.formula.numerals import NumericLiteral
from fitline.formula.scope import Notation, Scope, Value
from fitline.formula.series import bind_index_ranges, resolve_index_ranges
from fitline.formula.shapes import flatten_sides, is_matrix
from fitline.formula.state import EvaluationState
from fitline.formula.tree import Node
from fitline.formula.vectorized import create_index_grid, evaluate_on_grid


@dataclass(frozen=True, eq=False)
class Environment:
    scope: Scope
    rounded_inputs: Mapping[str, NumericLiteral] = field(default_factory=dict)  # not exact
    bindings: Mapping[str, Value] = field(default_factory=dict)
    distinct_indices: bool = False  # i ≠ j has been supposed

    def create_evaluator(self, state: EvaluationState | None = None) -> Evaluator:
        return Evaluator(self.scope, state or EvaluationState(), self.bindings)

    def with_values(self, values: Mapping[str, Value]) -> Environment:
        return replace(self, scope=self.scope.with_values(values))

    def with_notation(self, notation: Notation) -> Environment:
        if notation is self.scope.notation:
            return self
        return replace(self, scope=self.scope.with_notation(notation))

    def with_assignment(self, symbol: Node, value: Value) -> Environment:
        free_indices = find_free_indices(symbol, self.scope, self.bindings.keys())
        family = self.scope.notation.get_family(symbol)
        if free_indices and family and isinstance(family.definition, str):
            shape = np.shape(self.create_evaluator().get_variable(family.definition, symbol))
            return self.with_values({family.definition: np.broadcast_to(value, shape)})
        changed = self.create_evaluator().with_assignment(symbol, value)
        return replace(self, scope=changed.scope, bindings=changed.bindings)

    def get_dependencies(self, names: Iterable[str]) -> list[str]:
        """`names` and their transitive dependencies."""
        dependencies: set[str] = set()
        for name in names:
            with suppress(FormulaError):  # it was set within the formula, as by a derivative
                dependencies |= self.scope.get_dependencies(name)
        return sorted(dependencies)

    def evaluate_all(self, node: Node) -> Value:
        """The value of an expression, or all its values if it has a free index."""
        return self.evaluate_sides(node, Node("number", "0"), EvaluationState())[0][()]

    def evaluate_sides(
        self, left: Node, right: Node, state: EvaluationState
    ) -> tuple[np.ndarray, np.ndarray]:
        """Both sides, for every value of any free index, as arrays of one shape.

        A matrix is flattened row by row, once its shape has been checked against the other side.
        """
        both = Node("tuple", children=(left, right), span=right.span)
        index_names = find_free_indices(both, self.scope, self.bindings.keys())
        origins = {
            get_origin_key(name): get_index_origin(name, both, self.scope) for name in index_names
        }
        evaluator = self.create_evaluator(state).with_bindings(origins)
        try:
            with np.errstate(
                all="ignore", over="call", under="call", call=state.record_range_error
            ):
                ranges = resolve_index_ranges(evaluator, index_names, both)
                sides = [self._evaluate_side(side, evaluator, ranges) for side in (left, right)]
            if any(is_matrix(side.values[0]) for side in sides if len(side.values)):
                return _flatten_matrix_sides(*sides)
            first, second = (side.to_array() for side in sides)
            if first.ndim != second.ndim and has_plusminus(both):  # either sign is accepted
                first, second = _select_nearest_sign(first, second)
            if not index_names and first.ndim != second.ndim:
                self._reject_mixed_rank(left if first.ndim else right)
            first, second = np.broadcast_arrays(first, second)
        except ValueError:
            message = (
                f"the lists in {format_span(left.span)} and {format_span(right.span)} "
                "differ in length"
            )
            raise RefutedError(message, *right.span) from None
        return first, second

    def _reject_mixed_rank(self, column: Node) -> None:
        """A column with indexed terms that is compared with a scalar lacks an index or a bar."""
        if column.kind != "tuple" and any(map(self.scope.notation.get_family, column.walk())):
            raise RefutedError(
                f"a symbol in {format_span(column.span)} lacks its index", *column.span
            )

    def _evaluate_side(
        self, side: Node, evaluator: Evaluator, ranges: Mapping[str, Sequence[int]]
    ) -> _SideValues:
        index_names = list(ranges)
        is_indexed = bool(index_names) and (
            bool(find_free_indices(side, self.scope, self.bindings.keys()))
            or _mentions_index(side, index_names)
        )
        grid = create_index_grid(ranges) if is_indexed else None
        if grid and (column := evaluate_on_grid(evaluator, grid, side)) is not None:
            pairs = combinations(grid.values(), 2) if self.distinct_indices else ()
            masks = [first != second for first, second in pairs]
            return _SideValues(side, column[np.all(masks, axis=0)] if masks else column, True)
        points = (
            point
            for point in bind_index_ranges(evaluator, ranges, side)
            if not self.distinct_indices
            or len({point.bindings[name] for name in index_names}) == len(index_names)
        )
        values = [point.evaluate(side) for point in islice(points, None if is_indexed else 1)]
        if not values:
            raise NoValueError("the indices here have no distinct values", *side.span)
        is_column = np.ndim(values[0]) == 1
        if index_names and is_column and side.kind != "tuple" and not has_plusminus(side):
            message = f"a symbol in {format_span(side.span)} lacks its index {index_names[0]}"
            raise RefutedError(message, *side.span)
        return _SideValues(side, values, is_indexed)


class _SideValues(NamedTuple):
    node: Node
    values: list[Value] | np.ndarray  # one for each combination of the indices, or only one
    is_indexed: bool

    def to_array(self) -> np.ndarray:
        return np.asarray(self.values if self.is_indexed else self.values[0], float)


def _flatten_matrix_sides(left: _SideValues, right: _SideValues) -> tuple[np.ndarray, np.ndarray]:
    point_count = max(len(left.values), len(right.values))
    pairs = islice(zip(cycle(left.values), cycle(right.values)), point_count)
    rows = np.array([flatten_sides(*pair, left.node, right.node) for pair in pairs], float)
    if left.is_indexed or right.is_indexed:
        return rows[:, 0], rows[:, 1]
    return rows[0, 0], rows[0, 1]


def _mentions_index(node: Node, index_names: list[str]) -> bool:
    """Whether an index is used as a value outside a sum, as in the condition i = j."""
    if node.kind in ("series", "extreme", "subscript", "pick"):
        return False
    return node.key in index_names or any(
        _mentions_index(child, index_names) for child in node.children
    )


def has_plusminus(node: Node) -> bool:
    return any(subnode.kind == "plusminus" for subnode in node.walk())


def _select_nearest_sign(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if first.ndim > second.ndim:
        return _select_nearest_sign(second, first)[::-1]
    differences: np.ndarray = second - first[..., None]
    nearer = np.abs(differences).argmin(axis=-1)
    return first, np.take_along_axis(second, nearer[..., None], -1)[..., 0]
