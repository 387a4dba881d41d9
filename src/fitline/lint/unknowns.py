"""Arbitrary values for the symbols that neither the text nor any convention defines."""

import re
from collections.abc import Sequence

from fitline.formula.bold import is_bold
from fitline.formula.tree import Node
from fitline.lint.readings import Context, Reading
from fitline.lint.samples import create_free_variable, create_variable
from fitline.lint.symbols import get_plain_key, get_root_letter

_SYMMETRIC_LETTERS = frozenset("WVΩΛΣSQ")
_DERIVATIVE = re.compile(r"\\(?:partial|nabla)")
_WEIGHT_VECTOR = re.compile(r"(?<![a-z\\])w(?![a-z]{2})|\\theta")
_ONE = Node("number", "1")


def create_unknown(reading: Reading, stem: Node, indices: Sequence[Node], context: Context) -> Node:
    """An arbitrary scalar, column, vector or matrix. Within a moment it may be random."""
    key, letter = get_plain_key(stem), get_root_letter(stem)
    is_variable = (
        (len(letter) == 1 and letter.isupper()) or letter in "uvzξην" or stem.kind == "accent"
    )
    is_random = context.in_moment and (
        is_variable or reading.choose_option(f"{key} is random", [False, True])
    )
    if context.is_matrix and not indices and len(letter) == 1:
        return _create_unknown_matrix(reading, stem, context)
    if context.is_matrix and len(indices) == 1 and len(letter) == 1:
        options = [True, False] if is_bold(stem.key) else [False, True]
        if reading.choose_option(f"{key} is a list of vectors", options):
            unit_vector = Node("call", "", (Node("name", "𝐮"), indices[0]))
            return Node("product", "", (create_free_variable(key, ("k", "n")), unit_vector))
    is_element = context.is_matrix and len(indices) == 1 + letter.isupper() and len(letter) == 1
    if is_element and reading.choose_option(f"{key} is an element", [True, False]):
        whole = _create_unknown_matrix(reading, stem, context)
        return Node("element", "", (whole, Node("tuple", "", tuple(indices))))
    if (
        not indices
        and context.has_implicit_index
        and (is_random or (is_variable and not context.in_moment))
    ):
        indices, is_random = [context.row], False
    positions = [Node("sum", "", (index, _ONE)) for index in indices]  # an index may be 0
    shape = ("index",) * len(indices) + ("outcome",) * is_random
    variable = create_free_variable(key, shape)
    positions += [create_variable("outcome")] * is_random
    if not positions:
        return variable
    return Node("subscript", "", (variable, Node("tuple", "", tuple(positions))))


def _create_unknown_matrix(reading: Reading, stem: Node, context: Context) -> Node:
    key, letter = get_plain_key(stem), get_root_letter(stem)
    size = reading.choose_option("*size", ["n", "k"])
    other = "k" if size == "n" else "n"
    shapes: list[tuple[str, ...]] = [(size,), (other,), ()]
    if letter.isupper():
        shapes = [(size, size), (other, size), (size, other), (other, other), (size,)]
    elif is_bias_term(stem) or not (is_bold(stem.key) or letter in "abcuvwxyzβθγδμε"):
        shapes = [(), (size,), (other,)]
    kinds = {str(position): shape for position, shape in enumerate(shapes)}
    shape = kinds[reading.choose_option(f"{key} shape", list(kinds))]
    if (
        len(shape) == 1
        and context.in_moment
        and reading.choose_option(f"{key} is random", [False, True])
    ):
        outcomes = create_free_variable(key, (*shape, "outcome"))
        return Node("product", "", (outcomes, create_variable("outcome_indicator", True)))
    is_symmetric = len(shape) == 2 and shape[0] == shape[1]
    if is_symmetric and letter not in _SYMMETRIC_LETTERS:
        # The gradient of a quadratic form is usually stated for a symmetric matrix.
        options = [False, True] if _DERIVATIVE.search(stem.span[2]) else [False]
        is_symmetric = reading.choose_option(f"{key} is symmetric", options)
    return create_free_variable(key, shape, is_symmetric)


def is_bias_term(stem: Node) -> bool:
    """Whether this is the scalar b of wᵀx + b, and not a vector of coefficients."""
    return stem.key == "b" and bool(_WEIGHT_VECTOR.search(stem.span[2]))
