"""Evaluate an indexed expression for all values of its indices at once.

Each indexed symbol is bound to the array of its elements, and each other operand to its value.
The ordinary evaluator then does the arithmetic in one pass.
"""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from fitline.formula.errors import FormulaError
from fitline.formula.functions import ELEMENTWISE_FUNCTIONS
from fitline.formula.scope import Value
from fitline.formula.tree import Node, get_indices

if TYPE_CHECKING:
    from fitline.formula.evaluator import Evaluator

_ELEMENTWISE_KINDS = frozenset({"sum", "minus", "product", "quotient", "root", "power", "function"})
_MAX_GRID_SIZE = 1_000_000
_ELEMENTS_PER_STEP = 100

# For each index name, its value at every point of the grid.
type IndexGrid = Mapping[str, np.ndarray]


class _NotVectorizableError(TypeError):
    pass


class _UnavailableIndex:
    """Bound to an index while an operand is evaluated, to detect any use of that index."""

    def __array__(self, *_: object, **__: object) -> NoReturn:
        raise _NotVectorizableError


def create_index_grid(ranges: Mapping[str, Sequence[int]]) -> IndexGrid | None:
    """Every combination of the index values, or None if there are none or too many."""
    if not ranges or not 0 < math.prod(map(len, ranges.values())) <= _MAX_GRID_SIZE:
        return None
    axes = [np.arange(values[0], values[-1] + 1.0) for values in ranges.values()]
    if [*map(len, axes)] != [*map(len, ranges.values())]:
        return None  # the keys of a table are not consecutive
    columns = axes if len(axes) == 1 else map(np.ravel, np.meshgrid(*axes, indexing="ij"))
    return dict(zip(ranges, columns, strict=True))


def evaluate_on_grid(evaluator: Evaluator, grid: IndexGrid, body: Node) -> np.ndarray | None:
    """The scalar value of `body` at each point, or None if the caller must loop over the points.

    Any error also gives None, so that the loop is the only source of error messages.
    """
    try:
        return _evaluate_array(evaluator, grid, body)
    except FormulaError, TypeError:
        return None


def _evaluate_array(evaluator: Evaluator, grid: IndexGrid, body: Node) -> np.ndarray:
    size = len(next(iter(grid.values())))
    scalar_evaluator = evaluator.with_bindings(dict.fromkeys(grid, _UnavailableIndex()))
    operands: dict[str, Value] = dict(grid)

    def bind_operands(node: Node) -> None:
        if node.key in operands or node.kind == "number" or node.key == "e":
            return
        evaluator.state.budget.steps += size // _ELEMENTS_PER_STEP
        is_indexed = any(part.kind == "name" and part.text in grid for part in node.walk())
        if is_indexed and _is_elementwise(evaluator, node):
            for child in node.children:
                bind_operands(child)
        elif is_indexed and evaluator.notation.get_family(node):
            operands[node.key] = _gather_elements(evaluator, grid, node)
        elif isinstance(value := scalar_evaluator.evaluate(node), float):
            operands[node.key] = value
        else:
            raise _NotVectorizableError

    if body.key == "e":
        raise _NotVectorizableError
    bind_operands(body)
    return np.full(size, evaluator.with_bindings(operands).evaluate(body))


def _is_elementwise(evaluator: Evaluator, node: Node) -> bool:
    if node.kind not in _ELEMENTWISE_KINDS or evaluator.notation.get_definition(node):
        return False
    if node.kind == "function":
        return node.text in ELEMENTWISE_FUNCTIONS
    # A bare e is Euler's number as a base, and the column of residuals elsewhere.
    is_exponential = node.kind == "power" and node.children[1].key != "2"
    return all(child.key != "e" for child in node.children[is_exponential:])


def _gather_elements(evaluator: Evaluator, grid: IndexGrid, symbol: Node) -> np.ndarray:
    entry = evaluator.notation.get_family(symbol)
    assert entry
    indices = [
        grid[index.key] if index.key in grid else _evaluate_array(evaluator, grid, index)
        for index in get_indices(symbol.children[1])
    ]
    if isinstance(entry.definition, Node):
        parameters = (parameter.key for parameter in entry.parameters)
        inner_grid = {**grid, **dict(zip(parameters, indices, strict=True))}
        return _evaluate_array(evaluator, inner_grid, entry.definition)
    family = evaluator.get_variable(entry.definition, symbol)
    if not isinstance(family, np.ndarray) or family.ndim != len(indices):
        raise _NotVectorizableError
    positions = [index.astype(int) for index in indices]
    for index, position, length in zip(indices, positions, family.shape, strict=True):
        if position.min() < 1 or position.max() > length or (position != index).any():
            raise _NotVectorizableError
    return np.asarray(family[tuple(position - 1 for position in positions)], float)
