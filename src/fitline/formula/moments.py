"""Expectations and covariances, over fresh draws of the errors."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from fitline.formula.errors import FormulaError, ShapeError
from fitline.formula.numerics import compute_gaussian_mean
from fitline.formula.rules import call_rule
from fitline.formula.scope import Scope, Value
from fitline.formula.shapes import (
    collapse_scalar,
    format_shape,
    is_matrix,
)
from fitline.formula.state import ENTRIES_PER_STEP
from fitline.formula.tree import Node, iter_numbers

if TYPE_CHECKING:
    from fitline.formula.evaluator import Evaluator


@lru_cache(maxsize=4096)
def _resample_errors(scope: Scope, draws: bytes) -> Scope:
    """Cached, because the claims of a page take many moments over the same draws."""
    return scope.with_values(call_rule("redraw", scope["redraw"], [np.frombuffer(draws)]))


class Resampler:
    """Evaluates expressions on the sample that given standard normal draws would produce."""

    def __init__(self, evaluator: Evaluator, node: Node) -> None:
        self.evaluator, self.node = evaluator, node
        self.size = int(evaluator.get_variable("draw_count", node))
        evaluator.get_variable("redraw", node)  # records the dependency, or raises
        self.samples: dict[bytes, Evaluator] = {}
        self.probe = np.linspace(1, 2, self.size)

    def get_sample(self, draws: np.ndarray) -> Evaluator:
        key = draws.tobytes()
        if key not in self.samples:
            self.evaluator.state.budget.steps += 5 + self.size  # each draw refits the model
            self.samples[key] = self.evaluator.with_scope(
                _resample_errors(self.evaluator.scope, key)
            )
        return self.samples[key]

    def is_fixed(self, node: Node) -> bool:
        resampled = self.get_sample(self.probe).evaluate(node)
        return np.array_equal(self.evaluator.evaluate(node), resampled)

    def check_conditions(self, conditions: Sequence[Node]) -> None:
        """The inputs are fixed, so conditioning on them changes nothing."""
        for condition in conditions:
            if any(iter_numbers(condition)):
                raise FormulaError("for one value of the input, use x_0 and y_0", *condition.span)
            sides = condition.children if condition.kind == "clause" else [condition]
            if not all(map(self.is_fixed, sides)):
                raise FormulaError("only the inputs can be conditioned on", *condition.span)

    def compute_mean(self, function: Callable[[Evaluator], Value]) -> Value:
        state = self.evaluator.state
        mean = compute_gaussian_mean(
            lambda draws: state.add_noise(function(self.get_sample(draws))),
            self.size,
            lambda steps: state.budget.check_step_limit(steps, self.node),
        )
        if mean is None:
            message = "only the mean of a polynomial in the errors can be executed: declare this"
            raise FormulaError(message, *self.node.span)
        return mean


def evaluate_moment(evaluator: Evaluator, call: Node) -> Value:
    """E, Var, Cov or SD. The variance of a vector is its covariance matrix."""
    name, first = call.children[0].key.lower(), call.children[1]
    has_two_operands = name == "cov" and call.text != "conditional" and len(call.children) > 2
    second = call.children[2] if has_two_operands else first
    resampler = Resampler(evaluator, call)
    resampler.check_conditions(call.children[2 + has_two_operands :])
    evaluator.state.raise_tolerance(1e-9)
    if name == "e":
        return resampler.compute_mean(lambda sample: sample.evaluate(first))
    values = [evaluator.evaluate(operand) for operand in (first, second)]
    is_vector = any(map(is_matrix, values))
    if name == "cov" and not has_two_operands and not is_vector:
        raise FormulaError("a covariance needs two arguments", *call.span)
    for operand, value in zip((first, second), values, strict=True):
        if is_matrix(value) and (value.shape[1] > 1 or name == "sd"):
            message = f"{call.children[0].key} is not defined for a {format_shape(value)} matrix"
            raise ShapeError(message, *operand.span)
        if np.ndim(value) == 1 and resampler.is_fixed(operand):
            message = "this is not a sample statistic of the notation, and the inputs are fixed"
            raise FormulaError(message, *call.span)
    if is_vector:
        size = np.size(values[0]) * np.size(values[1])  # of the outer product at each draw
        evaluator.state.budget.check_step_limit(4 * resampler.size * size // ENTRIES_PER_STEP, call)
    first_mean = resampler.compute_mean(lambda sample: sample.evaluate(first))
    second_mean = first_mean
    if has_two_operands:
        second_mean = resampler.compute_mean(lambda sample: sample.evaluate(second))

    def multiply_deviations(sample: Evaluator) -> Value:
        left = sample.evaluate(first) - first_mean
        right = sample.evaluate(second) - second_mean if has_two_operands else left
        return np.outer(left, right) if is_vector else left * right

    covariance = collapse_scalar(resampler.compute_mean(multiply_deviations))
    return np.sqrt(covariance) if name == "sd" else covariance
