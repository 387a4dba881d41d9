"""The shapes of values. A 2-D array is a matrix, and a vector is a matrix with one column.

A 1-D array is a column of data or a list. Its arithmetic is elementwise until it meets a matrix.
"""

import numpy as np

from fitline.formula.bold import is_bold
from fitline.formula.errors import ShapeError, format_span
from fitline.formula.scope import Notation, Value
from fitline.formula.tree import Node, is_matrix_operation


class ScaledIdentity(np.ndarray):
    """A multiple of an identity matrix with no stated size. It takes the size of its operand."""


def has_matrix_syntax(node: Node, notation: Notation) -> bool:
    """Whether `node`, or the definition of a symbol in it, involves a vector or matrix."""
    pending, visited_keys = [node], set()
    while pending:
        for subnode in pending.pop().walk():
            if is_matrix_operation(subnode) or (subnode.kind == "name" and is_bold(subnode.text)):
                return True
            entry = notation.symbols.get(subnode.key)
            if entry and isinstance(entry.definition, Node) and subnode.key not in visited_keys:
                visited_keys.add(subnode.key)
                pending.append(entry.definition)
    return False


def is_matrix(value: Value) -> bool:
    return getattr(value, "ndim", 0) == 2


def to_matrix(value: Value) -> Value:
    """A 1-D array becomes a column vector. Other values are unchanged."""
    return value[:, None] if getattr(value, "ndim", 0) == 1 else value


def collapse_scalar(value: Value) -> Value:
    return value[0, 0] if np.shape(value) == (1, 1) else value


def resize_identity(value: Value, size: int) -> Value:
    return value[0, 0] * np.eye(size) if isinstance(value, ScaledIdentity) else value


def format_shape(value: Value) -> str:
    return "{} × {}".format(*value.shape) if is_matrix(value) else "a scalar"


def conform_shapes(values: list[Value]) -> list[Value] | None:
    """`values` as matrices of one shape, or None. Only a scalar zero stands for a matrix."""
    values = [to_matrix(value) for value in values]
    matrices = [value for value in values if is_matrix(value)]
    shape = min(matrices, key=lambda matrix: isinstance(matrix, ScaledIdentity)).shape
    conformed = [
        np.zeros(shape) if np.ndim(value) == 0 and value == 0 else resize_identity(value, shape[0])
        for value in values
    ]
    return conformed if all(np.shape(value) == shape for value in conformed) else None


def flatten_sides(left: Value, right: Value, left_node: Node, right_node: Node) -> list[Value]:
    """The two sides of a matrix relation, each flattened row by row."""
    sides = [left, right]
    for index, node in enumerate((left_node, right_node)):
        if node.kind == "tuple" and np.shape(sides[1 - index]) == (1, np.size(sides[index])):
            sides[index] = np.reshape(sides[index], (1, -1))  # a list is a row or a column
    conformed = conform_shapes(sides)
    if conformed is None:
        message = (
            f"{format_span(left_node.span)} is {format_shape(to_matrix(left))}, "
            f"but {format_span(right_node.span)} is {format_shape(to_matrix(right))}"
        )
        raise ShapeError(message, *right_node.span)
    return [np.ravel(side) for side in conformed]


def require_non_matrix(value: Value, role: str, node: Node) -> Value:
    if is_matrix(value):
        message = f"{role} must be a scalar, but {format_span(node.span)} is {format_shape(value)}"
        raise ShapeError(message, *node.span)
    return value


def require_square(value: Value, operation: str, node: Node) -> Value:
    """`value` as a square matrix. A scalar is one of size 1."""
    matrix = np.atleast_2d(to_matrix(value))
    if matrix.shape[0] != matrix.shape[1]:
        message = (
            f"{operation} needs a square matrix, "
            f"but {format_span(node.span)} is {format_shape(matrix)}"
        )
        raise ShapeError(message, *node.span)
    return matrix
