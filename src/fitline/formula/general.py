"""Try to refute a general claim: on typical, extreme and round samples, and then by search."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from fitline.formula.comparison import Comparison
from fitline.formula.environment import has_plusminus
from fitline.formula.errors import (
    FormulaError,
    NoValueError,
    RefutedError,
    StepLimitError,
    format_span,
)
from fitline.formula.explanation import describe_failure
from fitline.formula.numerals import format_number
from fitline.formula.sample_space import SampleSpace, iter_expanded_nodes
from fitline.formula.samples import Sample, SampleKind
from fitline.formula.scope import Notation
from fitline.formula.search import SEARCH_STEP_LIMIT, get_relative_gap, iter_search_trials
from fitline.formula.state import StepBudget
from fitline.formula.tree import Node, Relation, has_symbols, is_numeral
from fitline.formula.trials import Outcome, Trial, run_trial

# Beyond the typical samples, a relation is tested only while it stays this cheap.
_MIN_STEPS_PER_SAMPLE = 5_000
# A looser tolerance marks a numerical method whose error is controlled only at moderate scales.
_EXACT_METHOD_TOLERANCE = 1e-9
_ATTAINED_GAP = -0.002
_PIECEWISE_FUNCTIONS = frozenset({"abs", "sign", "sgn", "floor", "ceil", "min", "max"})


class CounterexampleError(RefutedError):
    """A general claim fails on `trial`. The message is `prefix`, a description, and `suffix`.

    `space` is None if only the free variables of an example were varied.
    """

    code = "counterexample"

    def __init__(self, relation: Relation, space: SampleSpace | None, trial: Trial) -> None:
        assert trial.comparison and trial.failures is not None
        super().__init__(describe_failure(trial.comparison, trial.failures), *relation.right.span)
        self.relation, self.space, self.trial = relation, space, trial
        self.prefix = self.suffix = ""

    def add_context(self, prefix: str = "", suffix: str = "") -> None:
        self.prefix, self.suffix = prefix + self.prefix, self.suffix + suffix
        self.message = prefix + self.message + suffix


def verify_in_general(relation: Relation, space: SampleSpace, budget: StepBudget) -> None:
    """Raise CounterexampleError if `relation` fails on some sample of `space`."""
    key = space.compute_result_key(relation)
    if key in space.verified_keys:
        return
    if relation.operator == "≠":
        _verify_not_identical(relation, space, budget)
    else:
        trials = _run_all_trials(relation, space, budget)
        _require_both_signs(relation, trials, budget)
        _require_attained_bound(relation, trials)
    space.verified_keys.add(key)


def is_sensitive_to_region(relation: Relation, notation: Notation) -> bool:
    """Whether it can hold on an open set and fail elsewhere, as no analytic identity can."""
    nodes = iter_expanded_nodes([relation.left, relation.right], notation)
    return relation.operator in "<>≤≥" or any(map(_is_piecewise, nodes))


def _is_piecewise(node: Node) -> bool:
    if node.kind == "root":
        return node.children[0].kind == "power"
    if node.kind == "extreme":
        return not node.text.startswith("arg")
    return node.kind == "cases" or (node.kind == "function" and node.text in _PIECEWISE_FUNCTIONS)


def _run_all_trials(relation: Relation, space: SampleSpace, budget: StepBudget) -> list[Trial]:
    """The trials on which `relation` holds."""
    tags, source, passed = space.select_tags(relation), space.source, list[Trial]()

    def record(trials: Iterable[Trial]) -> Iterator[Trial]:
        for trial in trials:
            if trial.outcome is Outcome.FAILS:
                raise CounterexampleError(relation, space, trial)
            if trial.outcome is Outcome.HOLDS:
                passed.append(trial)
            yield trial

    initial_steps, primary_trials = budget.steps, []
    samples = (sample for sample in space.primary_samples if sample.tag in tags)
    for trial in record(run_trial(relation, sample, budget) for sample in samples):
        if trial.comparison and not trial.comparison.state.names and not space.constraints:
            return passed  # arithmetic, which is the same on every sample
        primary_trials.append(trial)
    _require_conclusive(relation, primary_trials)

    step_limit = max(_MIN_STEPS_PER_SAMPLE, 3 * (budget.steps - initial_steps) // len(passed))
    is_sensitive = is_sensitive_to_region(relation, space.notation)
    tolerance = max(trial.comparison.state.tolerance for trial in passed if trial.comparison)
    if is_sensitive or tolerance <= _EXACT_METHOD_TOLERANCE:
        samples = (sample for sample in space.iter_adjusted(source.extreme_samples, tags))
        for trial in record(run_trial(relation, s, StepBudget(limit=step_limit)) for s in samples):
            if isinstance(trial.error, StepLimitError):
                break  # the remaining samples are larger
    search_budget = StepBudget(limit=SEARCH_STEP_LIMIT)
    if is_sensitive or any(item.method != "assign" for item in space.constraints):
        samples = (sample for sample in space.iter_adjusted(source.round_samples, tags))
        list(record(run_trial(relation, sample, search_budget) for sample in samples))
    if relation.operator in "<>≤≥":
        search_budget = StepBudget(limit=SEARCH_STEP_LIMIT)
        list(record(iter_search_trials(relation, space, passed[:], search_budget)))
    return passed


def _require_conclusive(relation: Relation, trials: Sequence[Trial]) -> None:
    """One typical sample suffices. Degenerate samples must mostly be conclusive."""
    passed = [trial for trial in trials if trial.outcome is Outcome.HOLDS]
    inconclusive = [trial for trial in trials if trial.outcome is Outcome.INCONCLUSIVE]
    if len(passed) > len(inconclusive) or any(t.sample.kind is SampleKind.TYPICAL for t in passed):
        return
    if error := next((trial.error for trial in inconclusive or trials if trial.error), None):
        raise error
    if not trials:
        raise NoValueError("no data set meets the suppositions here", *relation.right.span)
    message = "this is undefined on the data sets that meet the suppositions here"
    raise RefutedError(message, *relation.right.span, code="undefined-relation")


def _verify_not_identical(relation: Relation, space: SampleSpace, budget: StepBudget) -> None:
    """In general, ≠ says that the two sides are not always equal."""
    equality = replace(relation, operator="=")
    try:
        passed = _run_all_trials(equality, space, budget)
    except CounterexampleError:
        return
    trial = passed[0]
    comparison = Comparison(relation, trial.sample.environment, budget)
    failures = np.ones(comparison.left.shape, bool)
    raise CounterexampleError(
        relation, space, replace(trial, comparison=comparison, failures=failures)
    )


def _require_attained_bound(relation: Relation, trials: Sequence[Trial]) -> None:
    """A bound that no sample approaches is a typo, or fails beyond the range of the samples."""
    if relation.operator in "=≈" or not (is_numeral(relation.right) and has_symbols(relation.left)):
        return
    closest = max(trials, key=get_relative_gap)
    assert closest.comparison
    bound = np.abs(closest.comparison.right).max()
    # A bound of zero states a sign, and a strict bound does not claim to be attained.
    may_be_loose = bound == 0 or (relation.operator in "<>" and 1e-3 < bound < 1e3)
    if may_be_loose or get_relative_gap(closest) >= _ATTAINED_GAP:
        return
    value = closest.comparison.left.flat[np.argmax(closest.comparison.gaps)]
    message = (
        f"{format_span(relation.left.span)} never reaches {format_span(relation.right.span)}: "
        f"the closest value found is {format_number(float(value))}. "
        "Tighten the bound, or add a data set that reaches it to a notation's samples"
    )
    raise FormulaError(message, *relation.right.span, code="loose-bound")


def _require_both_signs(relation: Relation, trials: Sequence[Trial], budget: StepBudget) -> None:
    """One number against a ± is a general claim only if each sign is sometimes the right one."""
    if relation.operator != "=" or has_plusminus(relation.left):
        return

    def is_always_right(sign: Node, kind: str, samples: Iterable[Sample]) -> bool:
        right = relation.right.replace_node(sign, replace(sign, kind=kind))
        outcomes = (run_trial(replace(relation, right=right), s, budget).outcome for s in samples)
        return Outcome.FAILS not in outcomes

    for sign in (node for node in relation.right.walk() if node.kind == "plusminus"):
        samples = [trial.sample for trial in trials]
        if any(is_always_right(sign, kind, samples) for kind in ("minus", "brace")):
            message = "only one of these two signs is ever right"
            raise RefutedError(message, *sign.span, code="redundant-sign")
