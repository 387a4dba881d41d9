"""Evaluate integrals, limits, infinite series and piecewise definitions."""

import math
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from fitline.formula import convergence
from fitline.formula.convergence import RealFunction
from fitline.formula.errors import ConvergenceError, FormulaError, OverflowLimitError, format_span
from fitline.formula.indices import get_series_indices
from fitline.formula.scope import Value
from fitline.formula.shapes import require_non_matrix
from fitline.formula.tree import Node

if TYPE_CHECKING:
    from fitline.formula.evaluator import Evaluator

_MIN_STEPS_PER_COMPONENT = 100


def _create_function(evaluator: Evaluator, variable: Node, body: Node) -> Callable[[float], Value]:
    """`body` as a function of `variable`. Overflow gives NaN."""
    if variable.kind not in ("name", "accent", "subscript", "power"):
        raise FormulaError("this needs a variable, as in dx or x → 0", *body.span)
    definition = evaluator.notation.get_definition(variable)
    # A column of data, such as y, is only shadowed. A scalar is assigned, so its dependents vary.
    is_assigned = variable.kind == "power" or (
        isinstance(definition, str) and not np.ndim(evaluator.scope.given.get(definition, 0))
    )
    varying_evaluator = evaluator.with_varying((variable,))

    @cache
    def evaluate_body(point: float) -> Value:
        inner = varying_evaluator
        if is_assigned:
            inner = inner.with_assignment(variable, np.float64(point))
        try:
            return inner.with_bindings({variable.key: np.float64(point)}).evaluate(body)
        except OverflowLimitError:
            return np.nan

    return evaluate_body


def _map_components(
    evaluator: Evaluator,
    node: Node,
    function: Callable[[float], Value],
    probe: float,
    method: Callable[..., float | None],
    *arguments: Value,
) -> Value:
    """Apply a scalar method to each component of `function`, which may give a whole column."""
    shape = np.broadcast_shapes(np.shape(function(probe)), *map(np.shape, arguments))
    evaluator.state.budget.check_step_limit(_MIN_STEPS_PER_COMPONENT * math.prod(shape), node)
    result = np.empty(shape)
    for index in np.ndindex(shape):

        def get_component(point: float, index: tuple[int, ...] = index) -> float:
            evaluator.state.budget.steps += bool(shape)  # a cached value still costs time
            evaluator.state.budget.check_step_limit(0, node)
            value = function(point)
            return float(np.broadcast_to(value, shape)[index] if np.ndim(value) else value)

        component: RealFunction = get_component
        with np.errstate(all="ignore"):  # a tail may underflow without harm
            value = method(component, *(np.broadcast_to(item, shape)[index] for item in arguments))
        if value is None:
            message = f"{format_span(node.span)} does not converge numerically to a finite value"
            raise ConvergenceError(message, *node.span)
        result[index] = value
    return evaluator.state.add_noise(result[()])


def evaluate_integral(evaluator: Evaluator, node: Node) -> Value:
    variable, lower, upper, body = node.children
    if "blank" in (lower.kind, upper.kind):
        raise FormulaError("an integral needs a lower and an upper limit", *node.span)
    limits = [
        require_non_matrix(evaluator.evaluate(limit), "a limit", limit) for limit in (lower, upper)
    ]
    evaluator.state.raise_tolerance(convergence.INTEGRAL_TOLERANCE)
    function = _create_function(evaluator, variable, body)
    return _map_components(evaluator, node, function, 1.0, convergence.integrate, *limits)


def evaluate_limit(evaluator: Evaluator, node: Node) -> Value:
    variable, target_node, body = node.children
    function = _create_function(evaluator, variable, body)
    target = require_non_matrix(evaluator.evaluate(target_node), "a limit", target_node)
    is_infinite = np.isinf(target).any()
    if is_infinite:
        _reject_growing_sample(evaluator, variable, function, node)
    sides = (1,) if is_infinite or node.text == "+" else (-1,) if node.text else (1, -1)

    def find_limit(component: RealFunction, point: float) -> float | None:
        return convergence.find_limit(component, point, sides)

    evaluator.state.raise_tolerance(convergence.LIMIT_TOLERANCE)
    return _map_components(evaluator, node, function, 2.0, find_limit, target)


def _reject_growing_sample(
    evaluator: Evaluator, variable: Node, function: Callable[[float], Value], node: Node
) -> None:
    """As n → ∞ the data would have to grow too, so the body must not read them."""
    name, state, scope = (
        evaluator.notation.get_definition(variable),
        evaluator.state,
        evaluator.scope,
    )
    if not isinstance(name, str) or name in scope.given or not scope.has_value(name):
        return
    if np.ndim(scope[name]):
        return
    outer_names, state.names = state.names, set()
    try:
        with np.errstate(all="ignore"):
            function(2.0)
    finally:
        read_names, state.names = state.names, outer_names | state.names
    scope = scope.with_values({name: 2.0})
    dependencies = {
        dependency
        for read_name in filter(scope.has_value, read_names)
        for dependency in scope.get_dependencies(read_name)
    }
    if any(np.size(scope.given.get(dependency, 0)) > 1 for dependency in dependencies):
        message = f"this limit depends on the data, which cannot grow with {variable.key}"
        raise FormulaError(message, *node.span)


def evaluate_infinite_series(evaluator: Evaluator, node: Node) -> Value:
    lower, _, body = node.children
    index_names = get_series_indices(lower)
    if node.text != "Σ" or lower.text != "=" or len(index_names) != 1:
        raise FormulaError(r"an infinite series has the form \sum_{k=0}^\infty", *node.span)
    first_index = evaluator.evaluate_integer(lower.children[1])

    @cache
    def evaluate_term(index: float) -> Value:
        try:
            return evaluator.with_bindings({index_names[0]: np.float64(index)}).evaluate(body)
        except OverflowLimitError:
            return np.nan

    def sum_component(component: RealFunction) -> float | None:
        return convergence.sum_infinite_series(component, first_index)

    evaluator.state.raise_tolerance(convergence.LIMIT_TOLERANCE)
    return _map_components(evaluator, node, evaluate_term, first_index, sum_component)


def evaluate_cases(evaluator: Evaluator, node: Node) -> Value:
    """The result is NaN where no case applies, or where two apply and disagree."""
    result: Value = np.float64(np.nan)
    is_covered: Value = np.False_
    for case in sorted(node.children, key=lambda case: case.children[1].kind == "blank"):
        expression, condition = case.children
        applies = (
            ~is_covered if condition.kind == "blank" else _evaluate_condition(evaluator, condition)
        )
        if np.any(applies):
            value = evaluator.evaluate(expression)
            is_conflict = applies & is_covered & ~np.isclose(value, result, 1e-9, 0)
            result = np.where(is_conflict, np.nan, np.where(applies, value, result))
        is_covered = is_covered | applies
    return np.broadcast_arrays(result, is_covered)[0][()]


def _evaluate_condition(evaluator: Evaluator, condition: Node) -> Value:
    if condition.kind != "clause":
        results = np.broadcast_arrays(
            *(_evaluate_condition(evaluator, child) for child in condition.children)
        )
        return np.any(results, axis=0) if condition.kind == "any" else np.all(results, axis=0)
    left_node, right_node = condition.children
    left, right = (
        require_non_matrix(evaluator.evaluate(side), "a condition", side)
        for side in condition.children
    )
    if condition.text == "∈" and right_node.text[:1] in ("[", "(") and np.shape(right) == (2,):
        is_above = _compare_values(left, "≥" if right_node.text[0] == "[" else ">", right[0])
        return is_above & _compare_values(left, "≤" if right_node.text[1] == "]" else "<", right[1])
    if condition.text not in ("=", "≠", "<", ">", "≤", "≥"):
        raise FormulaError("the condition of a case must be a comparison", *left_node.span)
    return _compare_values(left, condition.text, right)


def _compare_values(left: Value, operator: str, right: Value) -> Value:
    is_equal = np.abs(left - right) <= 1e-14 * np.minimum(np.abs(left), np.abs(right))
    if operator in "=≠":
        return is_equal if operator == "=" else ~is_equal
    is_ordered = left < right if operator in "<≤" else left > right
    return is_ordered | is_equal if operator in "≤≥" else is_ordered & ~is_equal


OPERATORS = {"integral": evaluate_integral, "limit": evaluate_limit, "cases": evaluate_cases}
