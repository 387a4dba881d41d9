"""Matrix operations, with their shapes checked."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from fitline.formula.errors import (
    FormulaError,
    NoValueError,
    RefutedError,
    ShapeError,
    format_span,
)
from fitline.formula.indices import get_origin_key
from fitline.formula.scope import Value
from fitline.formula.series import expand_items
from fitline.formula.shapes import (
    ScaledIdentity,
    collapse_scalar,
    conform_shapes,
    format_shape,
    has_matrix_syntax,
    is_matrix,
    require_square,
    resize_identity,
    to_matrix,
)
from fitline.formula.state import EvaluationState, snap_to_zero
from fitline.formula.tree import Node, get_indices

if TYPE_CHECKING:
    from fitline.formula.evaluator import Evaluator

_MAX_CONDITION = 1e9  # above this, an inverse has too few correct digits to test a relation
_SINGULAR_CONDITION = 1e15
_NORM_ORDERS: dict[str, float | None] = {"": None, "F": None, "1": 1, "2": 2, "∞": np.inf}


def add_matrices(state: EvaluationState, terms: list[Value], node: Node) -> Value:
    conformed = conform_shapes(terms)
    if conformed is None:
        shapes = " and ".join(dict.fromkeys(format_shape(to_matrix(term)) for term in terms))
        message = f"the terms of {format_span(node.span)} differ in shape: {shapes}"
        raise ShapeError(message, *node.span)
    state.budget.charge_matrix(conformed[0].shape, len(terms), node)
    total = state.sum_terms(conformed)
    is_identity = all(isinstance(term, ScaledIdentity) for term in terms)
    return total.view(ScaledIdentity) if is_identity else total


def multiply_matrices(state: EvaluationState, factors: list[Value], node: Node) -> Value:
    """Multiply from left to right. An inner product, as in H eᵀe, may also come first."""
    scale: Value = np.float64(1)
    stack: list[Value] = []
    for factor in map(to_matrix, factors):
        if is_matrix(factor) and stack and (operands := _conform_factors(stack[-1], factor)):
            stack.pop()
            factor = _multiply_pair(state, *operands, node)
        if not is_matrix(factor):
            scale = scale * factor
        elif stack and factor.shape[0] != 1:
            raise _create_product_error(stack[-1], factor, node)
        else:
            stack.append(factor)
    if len(stack) > 1:
        raise _create_product_error(stack[0], stack[1], node)
    return scale * stack[0] if stack else scale


def _conform_factors(left: Value, right: Value) -> tuple[Value, Value] | None:
    if not isinstance(right, ScaledIdentity):
        left = resize_identity(left, right.shape[0])
    elif not isinstance(left, ScaledIdentity):
        right = resize_identity(right, left.shape[1])
    return (left, right) if left.shape[1] == right.shape[0] else None


def _multiply_pair(state: EvaluationState, left: Value, right: Value, node: Node) -> Value:
    state.budget.charge_matrix((len(left), right.shape[1]), len(right), node)
    product = state.add_noise(left) @ right
    return collapse_scalar(snap_to_zero(product, 1e-15 * (abs(left) @ abs(right))))


def _create_product_error(left: Value, right: Value, node: Node) -> ShapeError:
    message = (
        f"{format_span(node.span)} multiplies a {format_shape(left)} matrix "
        f"by a {format_shape(right)} matrix"
    )
    return ShapeError(message, *node.span)


def compute_matrix_power(state: EvaluationState, base: Value, exponent: Value, node: Node) -> Value:
    base_node = node.children[0]
    matrix = require_square(base, "an inverse" if np.all(exponent == -1) else "a power", base_node)
    if np.ndim(exponent) or not abs(exponent) <= 1000:
        raise FormulaError("a matrix exponent must be one number, at most 1,000", *node.span)
    if isinstance(matrix, ScaledIdentity):
        return (matrix[0, 0] ** exponent * np.eye(len(matrix))).view(ScaledIdentity)
    if not np.isfinite(matrix).all():
        return matrix * np.nan
    state.budget.charge_matrix(matrix.shape, 10 * len(matrix), node)
    if exponent < 0:
        matrix = _invert_matrix(state, matrix, base_node)
    if float(exponent).is_integer():
        return np.linalg.matrix_power(matrix, abs(int(exponent)))
    eigenvalues, eigenvectors = np.linalg.eigh(matrix)
    tolerance = 1e-10 * np.abs(matrix).max()
    if not np.allclose(matrix, matrix.T, 0, tolerance) or eigenvalues[0] < -tolerance:
        message = "a fractional power needs a symmetric, positive semi-definite matrix"
        raise RefutedError(message, *node.span)
    state.raise_tolerance(1e-8)
    eigenvalues = snap_to_zero(eigenvalues.clip(0), 1e-4 * tolerance)
    return (eigenvectors * eigenvalues ** abs(exponent)) @ eigenvectors.T


def _equilibrate_matrix(matrix: Value) -> Value:
    """Scale the rows and columns alike, so that units of measurement do not affect the rank."""
    for axis in (0, 1):
        scale = np.abs(matrix).max(axis=axis, keepdims=True)
        matrix = matrix / np.where(scale > 0, scale, 1)
    return matrix


def _invert_matrix(state: EvaluationState, matrix: Value, node: Node) -> Value:
    condition = float(np.linalg.cond(_equilibrate_matrix(matrix)))
    if not condition < _SINGULAR_CONDITION:
        raise RefutedError(f"{format_span(node.span)} is singular: it has no inverse", *node.span)
    if condition > _MAX_CONDITION:
        message = (
            f"{format_span(node.span)} has condition number {condition:.0e}: "
            f"an inverse is checked only up to {_MAX_CONDITION:.0e}"
        )
        raise NoValueError(message, *node.span)
    state.raise_tolerance(max(1e-10, 1e-15 * condition))
    return np.linalg.inv(matrix)


def evaluate_transpose(evaluator: Evaluator, node: Node) -> Value:
    operand = node.children[0]
    value = evaluator.evaluate(operand)
    if operand.kind == "tuple" and np.ndim(value) == 1:  # a list is written as a row
        return to_matrix(value)
    if np.ndim(value) == 0 and not has_matrix_syntax(operand, evaluator.notation):
        message = f"{format_span(operand.span)} is neither a matrix nor a function of the notation"
        raise FormulaError(message, *node.span)
    return to_matrix(value).T


def evaluate_dot_product(evaluator: Evaluator, node: Node) -> Value:
    left, right = (to_matrix(evaluator.evaluate(child)) for child in node.children)
    if np.shape(left)[1:] == np.shape(right)[1:] == (1,):
        left = left.T
    return multiply_matrices(evaluator.state, [left, right], node)


def evaluate_norm(evaluator: Evaluator, node: Node) -> Value:
    """With no order, the Euclidean norm of a vector and the Frobenius norm of a matrix."""
    value = np.atleast_2d(evaluator.evaluate(node.children[0]))
    if not np.isfinite(value).all():
        return np.float64(np.nan)
    evaluator.state.budget.charge_matrix(
        value.shape, 10 * min(value.shape) * (node.text == "2"), node
    )
    return np.linalg.norm(value.ravel() if 1 in value.shape else value, _NORM_ORDERS[node.text])


def evaluate_shaped(evaluator: Evaluator, node: Node) -> Value:
    """A matrix with its dimensions as a subscript, which must be right."""
    base, *dimensions = node.children
    value = np.atleast_2d(to_matrix(evaluator.evaluate(base)))
    rows, columns = (max(evaluator.evaluate_integer(item), 0) for item in dimensions)
    evaluator.state.budget.charge_matrix((rows, columns), 0, node)
    conformed = conform_shapes([np.empty((rows, columns)), collapse_scalar(value)])
    if value.shape != (rows, columns) and conformed is None:
        message = f"{format_span(base.span)} is {format_shape(value)}, not {rows} × {columns}"
        raise ShapeError(message, *node.span)
    return collapse_scalar(conformed[1] if conformed else value)


def evaluate_row(evaluator: Evaluator, node: Node) -> Value:
    if any(cell.kind == "blank" for cell in node.children):
        raise FormulaError("this row has an empty cell: write its value", *node.span)
    return concatenate_blocks(evaluator.state, expand_items(evaluator, node), 1, node)


def evaluate_matrix(evaluator: Evaluator, node: Node) -> Value:
    rows = expand_items(evaluator, node)
    return collapse_scalar(concatenate_blocks(evaluator.state, rows, 0, node))


def concatenate_blocks(state: EvaluationState, values: list[Value], axis: int, node: Node) -> Value:
    blocks = [np.atleast_2d(np.asarray(to_matrix(value))) for value in values]
    if len({block.shape[1 - axis] for block in blocks}) != 1:
        shapes = " and ".join(dict.fromkeys(map(format_shape, blocks)))
        parts = "blocks of this row" if axis else "rows of this matrix"
        raise ShapeError(f"the {parts} do not fit together: {shapes}", *node.span)
    state.budget.charge_matrix(
        (sum(block.shape[axis] for block in blocks), blocks[0].shape[1 - axis]), 0, node
    )
    return np.concatenate(blocks, axis)


def evaluate_element(evaluator: Evaluator, node: Node) -> Value:
    """Rows and columns count from 1, or from 0 for an index that starts there, as in β_j."""
    base, subscript = node.children
    value, indices = np.asarray(evaluator.evaluate(base)), get_indices(subscript)
    if len(indices) == 1 and is_matrix(value) and 1 in value.shape:
        value = value.ravel()
    if len(indices) != value.ndim:
        shape = format_shape(to_matrix(value))
        message = f"{format_span(base.span)} is {shape}, which does not take these indices"
        raise ShapeError(message, *node.span)
    position = []
    for index, size in zip(indices, value.shape, strict=True):
        origin = int(evaluator.bindings.get(get_origin_key(index.key), 1))
        number = evaluator.evaluate_integer(index)
        if not origin <= number < origin + size:
            message = f"the index is {number}, but it must be from {origin} to {origin + size - 1}"
            raise ShapeError(message, *node.span)
        position.append(number - origin)
    return value[tuple(position)]


def _compute_trace(state: EvaluationState, value: Value, node: Node) -> Value:
    return state.sum_terms(list(np.diag(require_square(value, "a trace", node))))


def _compute_determinant(state: EvaluationState, value: Value, node: Node) -> Value:
    matrix = np.asarray(require_square(value, "a determinant", node))
    if _compute_rank(state, matrix, node) < len(matrix):
        return np.float64(0)
    state.raise_tolerance(1e-9)
    return np.linalg.det(matrix)


def _compute_rank(state: EvaluationState, value: Value, node: Node) -> Value:
    matrix = np.atleast_2d(np.asarray(value))
    if not np.isfinite(matrix).all():
        return np.float64(np.nan)
    state.budget.charge_matrix(matrix.shape, 10 * min(matrix.shape), node)
    state.raise_tolerance(1e-10)
    rank = np.linalg.matrix_rank(matrix, rtol=1e-11)
    if rank == min(matrix.shape):
        return np.float64(rank)
    # Rescaling restores a rank that units of measurement hide, but it also magnifies round-off.
    rescaled = _equilibrate_matrix(matrix)
    if rank != np.linalg.matrix_rank(rescaled, rtol=1e-14):
        if np.linalg.cond(rescaled) > _MAX_CONDITION:
            message = f"{format_span(node.span)} is too ill-conditioned to have a numerical rank"
            raise NoValueError(message, *node.span)
        rank = min(matrix.shape)
    return np.float64(rank)


def _compute_diagonal(state: EvaluationState, value: Value, node: Node) -> Value:
    """A diagonal matrix from a vector, or the diagonal of a matrix."""
    if np.ndim(value) < 2 or 1 in value.shape:
        state.budget.charge_matrix((np.size(value),) * 2, 0, node)
        return collapse_scalar(np.diag(np.ravel(value)))
    return to_matrix(np.diag(np.asarray(require_square(value, "a diagonal", node))))


def _get_shape(state: EvaluationState, value: Value, node: Node) -> Value:
    return np.array(np.atleast_2d(to_matrix(value)).shape, float)


def compute_matrix_bars(state: EvaluationState, value: Value, node: Node) -> Value:
    """|v| is the length of a vector, and |A| the determinant of a matrix."""
    return np.linalg.norm(value) if 1 in value.shape else _compute_determinant(state, value, node)


FUNCTIONS: dict[str, Callable[[EvaluationState, Value, Node], Value]] = {
    "tr": _compute_trace,
    "det": _compute_determinant,
    "rank": _compute_rank,
    "diag": _compute_diagonal,
    "shape": _get_shape,
}
OPERATORS = {
    "transpose": evaluate_transpose,
    "dot": evaluate_dot_product,
    "norm": evaluate_norm,
    "shaped": evaluate_shaped,
    "row": evaluate_row,
    "matrix": evaluate_matrix,
    "element": evaluate_element,
}
