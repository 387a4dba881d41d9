"""Describe a false general claim with a small counterexample, and name the fix if there is one."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from fitline.formula.conditions import verify_condition
from fitline.formula.context import EvaluationContext
from fitline.formula.errors import FormulaError
from fitline.formula.explanation import describe_failure
from fitline.formula.general import CounterexampleError, verify_in_general
from fitline.formula.parser import parse
from fitline.formula.sample_space import SampleSpace
from fitline.formula.scope import INDEX_LETTERS
from fitline.formula.search import SEARCH_STEP_LIMIT, simplify_counterexample
from fitline.formula.single_edits import find_single_edit
from fitline.formula.state import StepBudget
from fitline.formula.tree import Relation, RelationChain, is_numeral
from fitline.formula.trials import Outcome, run_trial

_ALTERNATIVE_OPERATORS = {"<": "≤>≥", ">": "≥<≤", "≤": "≥", "≥": "≤"}


def explain_counterexample(error: CounterexampleError, solutions: Mapping[str, str]) -> str:
    """A better message than `error.message`, at the cost of a few hundred evaluations.

    `solutions` maps each name for `at=` to its TeX.
    """
    relation, space, trial = error.relation, error.space, error.trial
    if not space or relation.operator == "≠":
        return error.message
    assert trial.comparison
    if trial.comparison.state.names:
        trial = simplify_counterexample(relation, space, trial, StepBudget(limit=SEARCH_STEP_LIMIT))
    assert trial.comparison and trial.failures is not None
    description = describe_failure(trial.comparison, trial.failures)
    if not trial.comparison.state.names:
        advice = ""
    elif not error.prefix and (name := _find_solution(relation, space, solutions)):
        advice = f". It is a condition that holds at a solution: add {{at={name}}}"
    else:
        advice = _suggest_edit(error, space)
    return error.prefix + description + advice + error.suffix


def _find_solution(
    relation: Relation, space: SampleSpace, solutions: Mapping[str, str]
) -> str | None:
    chain = RelationChain((relation.left, relation.right), (relation.operator,))
    context = EvaluationContext(space.notation, lambda: space)
    for name, tex in solutions.items() if relation.operator == "=" else ():
        with suppress(FormulaError):
            verify_condition(chain, parse(tex, space.notation), context, StepBudget())
            return name
    return None


def _suggest_edit(error: CounterexampleError, space: SampleSpace) -> str:
    relation, budget = error.relation, StepBudget(limit=5 * SEARCH_STEP_LIMIT)

    def is_true(candidate: Relation) -> bool:
        # Σᵢ y₀ eᵢ = 0 holds, as any multiple of zero does, but it does not correct Σᵢ yᵢ eᵢ = 0.
        if relation.right.key == "0" and _count_indices(relation) - _count_indices(candidate):
            return False
        with suppress(FormulaError):
            if run_trial(candidate, error.trial.sample, budget).outcome is Outcome.HOLDS:
                verify_in_general(candidate, space, budget)
                return True
        return False

    for operator in _ALTERNATIVE_OPERATORS.get(relation.operator, ""):
        if is_true(replace(relation, operator=operator)):
            return f". It holds with {operator} in place of {relation.operator}"
    if relation.operator == "=" and (edit := find_single_edit(relation, space.notation, is_true)):
        return f". It holds if {edit.describe()}"
    is_value = is_numeral(relation.right) and not (error.prefix or error.suffix)
    return ". If this is about an example, name it with {given=…}" if is_value else ""


def _count_indices(relation: Relation) -> Counter[str]:
    return Counter(node.key for node in relation.left.walk() if node.key in INDEX_LETTERS)
