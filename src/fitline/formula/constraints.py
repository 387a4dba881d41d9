"""Adjust a sample until it satisfies the suppositions in force."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from fitline.formula.comparison import Comparison
from fitline.formula.environment import Environment
from fitline.formula.errors import FormulaError
from fitline.formula.samples import Data, Sample, SampleKind, SampleSource
from fitline.formula.scope import Notation
from fitline.formula.state import EvaluationState, StepBudget
from fitline.formula.tree import Relation

_MAX_EQUATION_COUNT = 40
_MAX_ITERATION_COUNT = 10
_DIFFERENCE_STEP = 1e-6
# At a repeated root, such as RSS = 0, the steps only halve and never get this small in time.
# That is intended: the data would be accurate only to the square root of the precision.
_CONVERGED_STEP = 1e-10


@dataclass(frozen=True)
class Constraint:
    relation: Relation
    notation: Notation  # as it was at the supposition
    # assign: set the symbol on the left. solve: move the data. filter: keep or drop the sample.
    method: Literal["assign", "solve", "filter"]

    def assign(self, environment: Environment) -> Environment:
        local = environment.with_notation(self.notation)
        assigned = local.with_assignment(
            self.relation.left, local.evaluate_all(self.relation.right)
        )
        return assigned.with_notation(environment.scope.notation)

    def compare(self, environment: Environment) -> Comparison:
        return Comparison(self.relation, environment.with_notation(self.notation), StepBudget())

    def is_satisfied(self, environment: Environment) -> bool:
        comparison = self.compare(environment)
        return comparison.is_defined and not comparison.find_failures().any()

    def compute_gaps(self, environment: Environment) -> np.ndarray:
        """Left minus right, signed so that an inequality is violated where it is positive."""
        local, relation = environment.with_notation(self.notation), self.relation
        left, right = local.evaluate_sides(relation.left, relation.right, EvaluationState())
        return np.ravel(right - left if relation.operator in ">≥" else left - right)


def enforce_constraints(
    sample: Sample, constraints: Sequence[Constraint], source: SampleSource
) -> Sample | None:
    """`sample`, adjusted to satisfy `constraints`, or None if that fails."""
    conditions = [item for item in constraints if item.method != "assign"]
    try:
        sample = _apply_assignments(sample, constraints)
        for constraint in sorted(conditions, key=lambda item: item.method == "solve"):
            if constraint.is_satisfied(sample.environment):
                continue
            solved = constraint.method == "solve" and _solve_constraint(sample, constraints, source)
            if solved and all(item.is_satisfied(solved.environment) for item in conditions):
                return solved
            return None
    except FormulaError, np.linalg.LinAlgError:
        return None
    return sample


def _apply_assignments(sample: Sample, constraints: Sequence[Constraint]) -> Sample:
    environment = sample.base
    for constraint in constraints:
        if constraint.method == "assign":
            environment = constraint.assign(environment)
    return replace(sample, environment=environment)


def _solve_constraint(
    sample: Sample, constraints: Sequence[Constraint], source: SampleSource
) -> Sample | None:
    """Move the data within a random subspace until every `solve` constraint holds."""
    targets = [item for item in constraints if item.method == "solve"]
    dependencies = {
        name for item in targets for name in item.compare(sample.environment).get_dependencies()
    }
    names = sorted(dependencies & sample.variable_names)
    initial_gaps = [item.compute_gaps(sample.environment) for item in targets]
    equation_count = sum(map(len, initial_gaps))
    if not names or equation_count > _MAX_EQUATION_COUNT:
        return None
    data = sample.data
    bases = {name: _create_basis(data, name, equation_count + 1) for name in names}
    boundaries = np.cumsum([basis.shape[1] for basis in bases.values()])
    kind = SampleKind.EDGE if sample.kind is SampleKind.TYPICAL else sample.kind
    # A strict inequality aims just inside its boundary.
    margins = [
        1e-3 * np.abs(gaps).max() * (item.relation.operator in "<>")
        for item, gaps in zip(targets, initial_gaps, strict=True)
    ]

    def move_sample(position: np.ndarray) -> Sample:
        parts = zip(bases.items(), np.split(position, boundaries[:-1]), strict=True)
        changes = {
            name: data[name] + (basis @ part).reshape(np.shape(data[name]))[()]
            for (name, basis), part in parts
        }
        return _apply_assignments(sample.with_data(changes, kind), constraints)

    def iter_residuals(environment: Environment) -> Iterator[np.ndarray]:
        for item, margin in zip(targets, margins, strict=True):
            gaps = item.compute_gaps(environment)
            yield gaps if item.relation.operator in "=≈" else np.maximum(gaps + margin, 0)

    root = _find_root(
        lambda position: np.concatenate([*iter_residuals(move_sample(position).environment)]),
        boundaries[-1],
    )
    solved = None if root is None else move_sample(root)
    return solved if solved and source.is_valid(solved, names) else None


def _create_basis(data: Data, name: str, random_count: int) -> np.ndarray:
    """Orthogonal directions in which a variable may move, each about as long as its spread."""
    value = np.asarray(data[name], float)
    if value.size <= 1:
        return np.full((value.size, 1), np.abs(value).sum() or 1.0)
    peers = [np.ravel(other) for other in data.values() if np.shape(other) == value.shape]
    noise = np.random.default_rng(value.size).normal(size=(random_count, value.size))
    directions = np.linalg.qr(np.array([np.ones(value.size), *peers, *noise]).T)[0]
    return np.asarray(directions * (value.std() or 1.0) * value.size**0.5)


def _find_root(function: Callable[[np.ndarray], np.ndarray], size: int) -> np.ndarray | None:
    """Gauss-Newton from the origin, with steps of least norm."""
    position = np.zeros(size)
    residuals, inverse = function(position), None
    for _ in range(_MAX_ITERATION_COUNT):
        if not residuals.any():
            return position
        if inverse is None:
            offsets = _DIFFERENCE_STEP * np.eye(size)
            changes = np.array([function(position + offset) - residuals for offset in offsets])
            if not changes.any() or not np.isfinite(changes).all():
                return None
            inverse = np.linalg.pinv(changes.T / _DIFFERENCE_STEP, rcond=1e-8)
        step, norm = -inverse @ residuals, np.linalg.norm(residuals)
        if np.linalg.norm(step) < _CONVERGED_STEP:
            return np.asarray(position + step)
        for scale in 0.5 ** np.arange(8):
            residuals = function(position + scale * step)
            if np.linalg.norm(residuals) < norm:
                break
        else:
            return None
        position = position + scale * step
        if np.linalg.norm(residuals) > 1e-4 * norm:
            inverse = None  # the Jacobian is stale
    return None
