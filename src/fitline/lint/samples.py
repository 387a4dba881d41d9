"""Seeded regression data and free variables, on which interpreted expressions are evaluated."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from fitline.formula.errors import FormulaError
from fitline.formula.evaluator import Evaluator
from fitline.formula.scope import Notation, NotationEntry, Scope, Value
from fitline.formula.shapes import conform_shapes, is_matrix
from fitline.formula.state import EvaluationState, StepBudget
from fitline.formula.tree import Node
from fitline.lint import rules
from fitline.verification.notations import load_packaged_notation

type Shape = tuple[str, ...]  # of "n" (rows), "k" (coefficients), "index" and "outcome"

SAMPLE_COUNT = 2
# For each design, the row count and predictor count of each sample.
_SIZES = {
    "simple": ((5, 1), (7, 1)),
    "multiple": ((6, 2), (8, 3)),
    "two predictors": ((6, 2), (7, 2)),
}
_FREE_PREFIX = "free "
_SIGNED_LETTERS = frozenset("abcduvwxyz")  # other free variables are often positive by definition


def create_variable(name: str, is_vector: bool = False) -> Node:
    """A reference to a variable of the sample. A bold prefix makes a 1-D value a column vector."""
    return Node("name", f"{'𝐯' * is_vector}@{name}")


def create_free_variable(label: str, shape: Shape = (), is_symmetric: bool = False) -> Node:
    """An arbitrary value. `label` identifies it, and may be any text."""
    sign = "signed" if label in _SIGNED_LETTERS else "positive"
    kind = "symmetric" if is_symmetric else sign
    name = f"{_FREE_PREFIX}{zlib.crc32(label.encode())} {kind} {' '.join(shape)}".rstrip()
    return create_variable(
        name, is_vector=bool(shape) and "index" not in shape and shape != ("outcome",)
    )


def get_variable_name(node: Node) -> str:
    return node.text.partition("@")[2] if node.kind == "name" else ""


def is_free_variable(name: str) -> bool:
    return name.startswith(_FREE_PREFIX)


class _VariableNotation(Notation):
    """The notation of interpreted expressions, whose only symbols are variable references."""

    def get_definition(self, node: Node) -> str | None:
        return get_variable_name(node) or None

    def get_family(self, node: Node) -> NotationEntry | None:
        name = node.kind == "subscript" and get_variable_name(node.children[0])
        return NotationEntry("", node, name) if name else None


@dataclass(frozen=True)
class Evaluation:
    value: Value
    tolerance: float  # relative

    @property
    def is_zero(self) -> bool:
        return bool(np.all(np.abs(self.value) <= self.absolute_tolerance))

    @property
    def absolute_tolerance(self) -> float:
        return min(30 * self.tolerance, 1e-7)


def subtract_values(left: Value, right: Value) -> np.ndarray:
    """The difference, flattened row by row."""
    if is_matrix(left) or is_matrix(right):
        if conformed := conform_shapes([left, right]):
            return np.ravel(conformed[0] - conformed[1])
    elif np.shape(left) == np.shape(right):
        return np.ravel(left - right)
    raise FormulaError("the two sides differ in shape")


def are_equal(left: Evaluation, right: Evaluation, is_gradient: bool) -> bool:
    """A gradient may be written as a row or as a column."""
    is_transposed = is_gradient and np.shape(left.value) != np.shape(right.value)
    gap = np.abs(subtract_values(left.value, right.value.T if is_transposed else right.value)).max()
    size = max(np.abs(left.value).max(), np.abs(right.value).max())
    looser = left if left.tolerance > right.tolerance else right
    return bool(gap <= looser.absolute_tolerance + max(1e-9, 10 * looser.tolerance) * size)


class Sample:
    """One data set, with equally likely outcomes of its errors for computing moments.

    The outcomes are the vertices of a regular simplex, so the errors have exactly zero mean and
    covariance σ²I. One further outcome is the observed one.
    """

    def __init__(self, design: str, index: int, has_arbitrary_estimates: bool) -> None:
        row_count, predictor_count = _SIZES[design][index]
        self.index, outcome_count = index, row_count + 2
        self.sizes = {
            "n": row_count,
            "k": predictor_count + 1,
            "index": row_count + 3,
            "outcome": outcome_count + 1,
        }
        rng, sign = np.random.default_rng([index, predictor_count]), (-1) ** index
        inputs = sign * rng.uniform(0.3, 3, (row_count, predictor_count))
        coefficients = rng.uniform(0.7, 1.4, predictor_count + 1)
        coefficients[:2] *= 3 * sign, 2 * sign
        sigma = rng.uniform(0.6, 0.9)
        directions = np.column_stack(
            [np.ones(outcome_count), rng.normal(size=(outcome_count, row_count + 1))]
        )
        vertices = np.linalg.qr(directions)[0][:, 1:] * np.sqrt(outcome_count)
        given: dict[str, Value] = {
            "n": row_count,
            "inputs": inputs,
            "x0": rng.uniform(1, 2),
            "sigma": sigma,
            "true_coefficients": coefficients,
            "parameters": coefficients,
            "error_draws": sigma * np.vstack([vertices, rng.normal(size=row_count + 1)]),
            "outcome_count": outcome_count,
            "outcome": outcome_count + 1,
        }
        if has_arbitrary_estimates:
            given["estimates"] = coefficients * rng.uniform(0.85, 0.95, len(coefficients))
        self._scope = Scope(_load_notation(), given)
        self._free_values: dict[str, Value] = {}
        self._evaluations: dict[str, Evaluation | FormulaError] = {}

    def evaluate_node(
        self, node: Node, budget: StepBudget, overrides: Mapping[str, Value] | None = None
    ) -> Evaluation:
        """The finite value of an interpreted expression, or FormulaError."""
        if overrides:
            return self._compute_value(node, budget, overrides)
        if node.key not in self._evaluations:
            try:
                self._evaluations[node.key] = self._compute_value(node, budget, {})
            except FormulaError as error:
                budget.check_step_limit(0, node)  # a later link has a new budget
                self._evaluations[node.key] = error
        result = self._evaluations[node.key]
        if isinstance(result, FormulaError):
            raise result.with_traceback(None)
        return result

    def get_value(self, name: str) -> Value:
        if not is_free_variable(name):
            return self._scope[name]
        if name not in self._free_values:
            self._free_values[name] = self._draw_free_value(name)
        return self._free_values[name]

    def _compute_value(
        self, node: Node, budget: StepBudget, overrides: Mapping[str, Value]
    ) -> Evaluation:
        free_names = filter(is_free_variable, map(get_variable_name, node.walk()))
        values = {**{name: self.get_value(name) for name in free_names}, **overrides}
        state = EvaluationState(budget)
        scope = self._scope.with_values(values) if values else self._scope
        try:
            with np.errstate(all="ignore"):
                value = Evaluator(scope, state).evaluate(node)
        except ValueError:
            raise FormulaError("the lists here differ in length") from None
        if not np.size(value) or not np.isfinite(value).all():
            raise FormulaError("it is undefined on the sample data", code="undefined-value")
        return Evaluation(value, state.tolerance)

    def _draw_free_value(self, name: str) -> Value:
        _, seed, kind, *shape = name.split()
        rng = np.random.default_rng([int(seed), self.index])
        value = rng.uniform(0.2, 0.9, [self.sizes[axis] for axis in shape])
        if kind == "symmetric":
            return value @ value.T / len(value) + np.eye(len(value))
        if len(shape) == 2 and shape[0] == shape[1] != "index":  # well conditioned
            return value + np.eye(len(value))
        return (-value if kind == "signed" and self.index else value)[()]


@cache
def _load_notation() -> Notation:
    merged = load_packaged_notation().merge_namespace(vars(rules))
    functions: dict[str, tuple[NotationEntry, ...]] = {
        head: (NotationEntry("", Node("call", "", (Node("name", head), Node("name", "i"))), rule),)
        for head, rule in (
            ("𝐱", "design_row_of"),
            ("𝐜", "input_column_of"),
            ("𝐮", "unit_vector_of"),
        )
    }
    return _VariableNotation(functions=functions, rules=merged.notation.rules)
