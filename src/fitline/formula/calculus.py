"""Derivatives and extrema, with respect to scalars or vectors."""

from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from fitline.formula.bold import is_bold
from fitline.formula.errors import (
    ConvergenceError,
    FormulaError,
    NoValueError,
    RefutedError,
    ShapeError,
    format_span,
)
from fitline.formula.indices import find_free_indices
from fitline.formula.numerics import differentiate, find_minimizer
from fitline.formula.resolution import create_unknown_symbol_error
from fitline.formula.scope import Value
from fitline.formula.series import evaluate_terms, expand_items
from fitline.formula.shapes import collapse_scalar, format_shape, is_matrix
from fitline.formula.state import snap_to_zero
from fitline.formula.tree import BLANK, Node, get_items

if TYPE_CHECKING:
    from fitline.formula.evaluator import Evaluator

_MAX_SEARCH_DIMENSION = 12


def evaluate_at(evaluator: Evaluator, node: Node) -> Value:
    body, condition = node.children
    inner_evaluator = evaluator
    for clause in get_items(condition):
        if clause.kind != "clause" or clause.text != "=":
            raise FormulaError("say where this is evaluated, as in |_{x = 2}", *clause.span)
        symbol, value = clause.children
        inner_evaluator = inner_evaluator.with_assignment(symbol, evaluator.evaluate(value))
    return inner_evaluator.evaluate(body)


def evaluate_derivative(evaluator: Evaluator, node: Node) -> Value:
    """∂f/∂v has a row for each element of a vector v, and ∂f/∂vᵀ a column."""
    body, *variables = node.children
    if variables[0].kind == "blank":
        variables = _infer_gradient_variables(evaluator, body, len(variables), node)
    inner = node.with_children(body, *variables[1:]) if len(variables) > 1 else body
    symbols = tuple(item.children[0] if item.kind == "transpose" else item for item in variables)
    varying_evaluator = evaluator.with_varying(symbols)

    def evaluate_inner(point: Value) -> Value:
        return varying_evaluator.with_assignment(symbols[0], point).evaluate(inner)

    point = evaluator.evaluate(symbols[0])
    if not is_matrix(point):
        return _differentiate_node(evaluator, evaluate_inner, point)
    for value in (point, evaluate_inner(point)):
        if is_matrix(value) and 1 not in value.shape:
            message = f"a derivative by a vector cannot involve a {format_shape(value)} matrix"
            raise ShapeError(message, *node.span)

    def differentiate_by_element(index: int) -> Value:
        is_varied = np.arange(point.size).reshape(point.shape) == index
        return _differentiate_node(
            evaluator,
            lambda element: evaluate_inner(np.where(is_varied, element, point)),
            point.flat[index],
        )

    rows = np.array([np.ravel(differentiate_by_element(index)) for index in range(point.size)])
    return collapse_scalar(rows.T if variables[0].kind == "transpose" else rows)


def _infer_gradient_variables(
    evaluator: Evaluator, body: Node, order: int, node: Node
) -> list[Node]:
    """A bare ∇f differentiates by the vector parameter of f."""
    for entry in evaluator.notation.functions.get(body.key, ()):
        if is_bold(entry.parameters[0].key):
            return [entry.parameters[0]] * order
    raise FormulaError(r"name the variable of this gradient, as in \nabla_{\beta}", *node.span)


def evaluate_prime(evaluator: Evaluator, call: Node) -> Value:
    head, argument, *others = call.children
    entries = evaluator.notation.functions.get(head.children[0].key, ())
    if others or not entries or len(entries[0].parameters) != 1:
        raise create_unknown_symbol_error(head, evaluator.notation)

    def evaluate_order(order: int, point: Value) -> Value:
        if order == 0:
            return evaluator.apply_entry_to_values(entries[0], [point], head)
        return _differentiate_node(evaluator, lambda value: evaluate_order(order - 1, value), point)

    return evaluate_order(int(head.text), evaluator.evaluate(argument))


def _differentiate_node(
    evaluator: Evaluator, function: Callable[[Value], Value], point: Value
) -> Value:
    evaluator.state.raise_tolerance(1e-7)
    return differentiate(lambda value: evaluator.state.add_noise(function(value)), point)


def evaluate_extremum(evaluator: Evaluator, node: Node) -> Value:
    """min, max, arg min or arg max, over an index or over continuous variables."""
    domain, body = node.children
    sign, returns_argument = (1 if "min" in node.text else -1), node.text.startswith("arg")
    if domain.kind == "blank" and body.kind == "tuple" and not returns_argument:  # max(a, b)
        operands = np.broadcast_arrays(*expand_items(evaluator, body))
        return sign * np.min(sign * np.array(operands), axis=0)
    if domain.kind == "blank" or domain.key in find_free_indices(body, evaluator.scope, set()):
        values = np.array(evaluate_terms(evaluator, domain, BLANK, body))
        if values.ndim != 1 or not values.size:
            raise ShapeError("an extremum needs a list of scalars", *body.span)
        best = np.argmin(sign * values)
        return np.float64(best + 1) if returns_argument else values[best]
    variables = get_items(domain.children[0] if domain.text == "∈" else domain)
    varying_evaluator = evaluator.with_varying(variables)
    guesses = [_get_initial_guess(varying_evaluator, variable, body) for variable in variables]
    boundaries = list(accumulate(map(np.size, guesses)))[:-1]

    def evaluate_objective(point: np.ndarray) -> Value:
        inner = varying_evaluator
        for variable, guess, part in zip(
            variables, guesses, np.split(point, boundaries), strict=True
        ):
            inner = inner.with_assignment(variable, part.reshape(np.shape(guess))[()])
        return inner.evaluate(body)

    start = np.concatenate([np.ravel(guess) for guess in guesses])
    if len(start) > _MAX_SEARCH_DIMENSION:
        message = f"an extremum is searched over at most {_MAX_SEARCH_DIMENSION} variables"
        raise NoValueError(message, *domain.span)
    if np.ndim(evaluate_objective(start)):
        raise RefutedError("this has many values, so it has no one extreme", *body.span)
    evaluator.state.raise_tolerance(1e-5)
    point = find_minimizer(lambda point: sign * evaluate_objective(point), start)
    if point is None:
        raise ConvergenceError(f"{format_span(node.span)} does not converge", *node.span)
    point = snap_to_zero(point, 1e-6 * np.abs(start))
    if not returns_argument:
        return snap_to_zero(evaluate_objective(point), 1e-12 * abs(evaluate_objective(start)))
    return point.reshape(np.shape(guesses[0]))[()] if len(guesses) == 1 else point


def _get_initial_guess(evaluator: Evaluator, variable: Node, body: Node) -> Value:
    with suppress(NoValueError):
        guess = evaluator.evaluate(variable)
        if np.ndim(guess) != 1:
            return np.where(guess == 0, 1.1, guess)[()]
    if not is_bold(variable.key):
        return np.float64(1.1)
    # A vector that the notation lacks has whichever length fits the objective.
    for length in range(2, _MAX_SEARCH_DIMENSION):
        guess = np.full((length, 1), 1.1)
        with suppress(ShapeError):
            evaluator.with_assignment(variable, guess).evaluate(body)
            break
    return guess


OPERATORS = {"at": evaluate_at, "derivative": evaluate_derivative, "extreme": evaluate_extremum}
