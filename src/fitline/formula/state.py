"""The settings and the mutable state of one evaluation."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from fitline.formula.errors import MAX_MATRIX_SIZE, MAX_STEPS, FormulaError, StepLimitError
from fitline.formula.scope import Value
from fitline.formula.tree import Node

DEFAULT_TOLERANCE = 1e-11  # relative
ENTRIES_PER_STEP = 25  # so one formula creates at most 400 MB of matrices
_PRODUCTS_PER_STEP = 10_000


@dataclass
class StepBudget:
    """The evaluation steps that one formula has used, and their limit."""

    steps: int = 0
    limit: int = MAX_STEPS

    def check_step_limit(self, extra_steps: int, node: Node) -> None:
        if self.steps + extra_steps > self.limit:
            raise StepLimitError(f"this takes more than {self.limit:,} steps to check", *node.span)

    def charge_matrix(self, shape: tuple[int, ...], product_count: int, node: Node) -> None:
        """Count the cost of a result of `shape` that needs `product_count` products per entry."""
        rows, columns = shape
        if rows * columns > MAX_MATRIX_SIZE**2:
            limit = f"the limit is {MAX_MATRIX_SIZE**2:,} entries"
            raise FormulaError(f"this matrix is {rows} × {columns}: {limit}", *node.span)
        self.steps += rows * columns * (product_count + 100) // _PRODUCTS_PER_STEP
        self.check_step_limit(0, node)


@dataclass
class EvaluationState:
    budget: StepBudget = field(default_factory=StepBudget)
    literal_offsets: Mapping[Node, float] = field(default_factory=dict)  # added to these numbers
    noise_generator: np.random.Generator | None = None  # perturbs the last digits of each term
    tolerance: float = DEFAULT_TOLERANCE  # a numerical method, such as a derivative, raises it
    names: set[str] = field(default_factory=set)  # the variables read from the scope
    has_range_error: bool = False  # some operation overflowed or underflowed

    def raise_tolerance(self, tolerance: float) -> None:
        self.tolerance = max(self.tolerance, tolerance)

    def add_noise(self, value: Value) -> Value:
        """Integers are not perturbed, since they may be counts or exponents."""
        if self.noise_generator is None or not isinstance(value, float | np.ndarray):
            return value
        if np.result_type(value).kind != "f" or (np.ndim(value) == 0 and float(value).is_integer()):
            return value
        return value * (1 + self.noise_generator.uniform(-1e-12, 1e-12, np.shape(value)))

    def sum_terms(self, terms: list[Value] | np.ndarray) -> Value:
        """Terms that cancel give exactly zero, so that dividing by them is undefined."""
        if isinstance(terms, np.ndarray):
            return snap_to_zero(self.add_noise(terms).sum(axis=0), 1e-15 * abs(terms).sum(axis=0))
        total = sum(map(self.add_noise, terms) if self.noise_generator else terms, np.float64(0))
        return snap_to_zero(total, 1e-15 * sum(map(abs, terms)))

    def record_range_error(self, *_: object) -> None:
        """NumPy's callback for overflow and underflow."""
        self.has_range_error = True


def snap_to_zero(value: Value, threshold: Value) -> Value:
    return value * (abs(value) >= threshold)
