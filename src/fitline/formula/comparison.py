"""Whether one relation, such as a = b or a ≈ b, holds in one environment."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from fitline.formula.environment import Environment
from fitline.formula.errors import ConvergenceError, FormulaError, NoValueError
from fitline.formula.numerals import NumericLiteral, get_literal
from fitline.formula.rounding import Perturbation, RoundingBounds, compute_rounding_bounds
from fitline.formula.scope import Scope
from fitline.formula.state import DEFAULT_TOLERANCE, EvaluationState, StepBudget
from fitline.formula.tree import Relation, is_numeral, iter_numbers

_NOISE_SEED_COUNT = 3
# How far beyond the tolerance a gap must be, on a sample that may be ill-conditioned.
_CERTAINTY_FACTOR = 1000
_MAX_TIE_GAP = 1e-7
_MIN_UNIT_TO_TOLERANCE = 9


class Comparison:
    def __init__(self, relation: Relation, environment: Environment, budget: StepBudget) -> None:
        self.relation, self.environment, self.budget = relation, environment, budget
        self.state = EvaluationState(budget)
        self.left, self.right = environment.evaluate_sides(
            relation.left, relation.right, self.state
        )
        self.is_defined = bool((np.isfinite(self.left) & np.isfinite(self.right)).all())
        self._rounded_literals = self._get_rounded_literals()
        self._noise_responses: list[np.ndarray] = []

    def find_failures(self) -> np.ndarray:
        """Where the relation is false, in the shape of its sides."""
        operator = self.relation.operator
        with np.errstate(all="ignore"):
            if operator in "=≈":
                return ~(self.test_equality() if self.is_defined else np.isfinite(self.gaps))
            if operator == "≠":
                return np.full(self.left.shape, self.test_equality().all())
            is_ordered = self.gaps < 0
            if operator in "<>":
                return np.asarray(~is_ordered | self.test_equality())
            if is_ordered.all():
                return np.asarray(~is_ordered)
            return np.asarray(~(is_ordered | self.test_equality()) | np.isnan(self.gaps))

    def find_certain_failures(self, are_ties_exact: bool) -> np.ndarray | None:
        """Like `find_failures`, but None if round-off, overflow or 0/0 may be the only cause.

        A tie refutes a strict inequality only if `are_ties_exact`.
        """
        if not self.is_defined:
            return None
        gaps = self.gaps
        checks_ties = are_ties_exact and self.relation.operator in "<>"
        suspects = np.asarray(gaps > (-_MAX_TIE_GAP if checks_ties else 0))
        if not suspects.any():
            return suspects
        is_equal = self.test_equality()
        violations = np.asarray((gaps > 0) & ~is_equal)
        ties = np.asarray(is_equal & checks_ties & (np.abs(gaps) < _MAX_TIE_GAP))
        if not (violations | ties).any():
            return violations
        error = np.max([self._get_noise_response(seed) for seed in range(_NOISE_SEED_COUNT)])
        if self.state.has_range_error or not np.isfinite(error):
            return None
        violations &= gaps > _CERTAINTY_FACTOR * (self._tolerance + error)
        failures = np.asarray(violations | (ties & (error < _MAX_TIE_GAP)))
        return failures if failures.any() else None

    @cached_property
    def gaps(self) -> np.ndarray:
        """By how much the relation is violated. Negative where an inequality has room."""
        operator = self.relation.operator
        gaps = self.right - self.left if operator in ">≥" else self.left - self.right
        return np.asarray(gaps if operator in "<>≤≥" else np.abs(gaps))

    @cached_property
    def _tolerance(self) -> float:
        if self._rounded_literals and self.state.tolerance == DEFAULT_TOLERANCE:
            return 0.0  # any other would excuse a wrong twelfth digit
        magnitudes = np.maximum(abs(self.left), abs(self.right))
        if not self.is_defined:
            magnitudes = magnitudes[np.isfinite(magnitudes)]
        return float(self.state.tolerance * magnitudes.max(initial=0))

    def test_equality(self) -> np.ndarray:
        tolerance = self._tolerance
        is_equal = self._test_within(-tolerance, tolerance)
        if is_equal.all():
            self._reject_excess_precision()
            return is_equal
        low, high = self._compute_rounding_range()
        is_equal = self._test_within(low - tolerance, high + tolerance)
        for seed in range(_NOISE_SEED_COUNT):
            if is_equal.all():
                break
            response = self._get_noise_response(seed)
            widened = tolerance + response.max(initial=0, where=np.isfinite(response))
            is_equal |= self._test_within(low - widened, high + widened)
        return is_equal

    def get_dependencies(self) -> list[str]:
        """The names of the variables that the two sides depend on."""
        return self.environment.get_dependencies(self.state.names)

    def _test_within(self, low: np.ndarray | float, high: np.ndarray | float) -> np.ndarray:
        lowest, highest = self.left + low, self.left + high
        nearest: np.ndarray = np.maximum(self.right, lowest)
        nearest = np.minimum(nearest, highest)
        is_equal = np.array(nearest == self.right)
        numerals = self._rounded_literals
        for index in np.ndindex(is_equal.shape) if numerals else ():
            numeral = numerals[index[-1] if len(numerals) > 1 and index else 0]
            signed = replace(numeral, value=float(self.right[index]))
            is_equal[index] |= signed.is_rounding_of(float(nearest[index]))
        return is_equal

    def _get_rounded_literals(self) -> list[NumericLiteral]:
        if self.relation.operator != "≈" or not is_numeral(self.relation.right):
            return []
        return [get_literal(number) for number in iter_numbers(self.relation.right)]

    def _reject_excess_precision(self) -> None:
        """A digit that is finer than the tolerance of a numerical method would pass unchecked."""
        tolerance = self.state.tolerance
        for literal in self._rounded_literals if self._tolerance else ():
            if literal.unit < _MIN_UNIT_TO_TOLERANCE * tolerance * abs(literal.value):
                digit_count = int(-np.log10(_MIN_UNIT_TO_TOLERANCE * tolerance))
                message = (
                    f"this is computed numerically, with a relative tolerance of {tolerance:.0e}: "
                    f"round it to {digit_count} significant digits"
                )
                raise FormulaError(message, *self.relation.right.span, code="excess-precision")

    def _compute_residual_change(
        self, environment: Environment, state: EvaluationState
    ) -> np.ndarray:
        left, right = environment.evaluate_sides(self.relation.left, self.relation.right, state)
        return np.asarray((left - right) - (self.left - self.right))

    def _get_noise_response(self, seed: int) -> np.ndarray:
        """A bound on round-off, from perturbing every input and term in its last digits.

        This makes the tolerance scale with the terms, even where they cancel to zero.
        """
        if seed == len(self._noise_responses):
            state = EvaluationState(self.budget, noise_generator=np.random.default_rng(seed))
            scope, given = self.environment.scope, dict(self.environment.scope.given)
            for name in self.get_dependencies():
                if name in given:
                    given[name] = state.add_noise(given[name])
            noisy = replace(self.environment, scope=Scope(scope.notation, given, state.add_noise))
            # The noise is thousands of times coarser than round-off. So a true zero moves by far
            # more than its error, while a division by that zero does not.
            try:
                change = np.abs(self._compute_residual_change(noisy, state)) / 10
            except ConvergenceError, NoValueError:  # noise destroys a limit of 0/0, or a rank
                change = np.full(self.left.shape, np.nan)
            self._noise_responses.append(np.asarray(change))
        return self._noise_responses[seed]

    def _compute_rounding_range(self) -> tuple[np.ndarray, np.ndarray]:
        """How far left minus right could move, given that some numbers were rounded."""
        centre = np.zeros(self.left.shape)
        if self.relation.operator != "≈" and not self.environment.rounded_inputs:
            return centre, centre
        bounds = compute_rounding_bounds(self.relation, self.environment, self.get_dependencies())
        if bounds.restored_offsets:
            centre = self._compute_perturbed_change(bounds, Perturbation({}, {}), 0)
        low, high = centre, centre
        for perturbation in bounds.perturbations:
            ends = (self._compute_perturbed_change(bounds, perturbation, sign) for sign in (-1, 1))
            changes = [0 * centre, *(end - centre for end in ends)]
            low, high = low + np.min(changes, axis=0), high + np.max(changes, axis=0)
        return low, high

    def _compute_perturbed_change(
        self, bounds: RoundingBounds, perturbation: Perturbation, sign: int
    ) -> np.ndarray:
        scope = self.environment.scope
        values = {name: scope[name] + sign * step for name, step in perturbation.names.items()}
        offsets = {number: sign * step for number, step in perturbation.numbers.items()}
        state = EvaluationState(self.budget, bounds.restored_offsets | offsets)
        change = self._compute_residual_change(self.environment.with_values(values), state)
        return np.where(np.isfinite(change), change, 0)
