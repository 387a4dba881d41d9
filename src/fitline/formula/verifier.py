"""Verify a chain of relations in a context. Each function returns, or raises the reason."""

from fitline.formula.comparison import Comparison
from fitline.formula.conditions import verify_near_stationary_point
from fitline.formula.context import EvaluationContext, has_value
from fitline.formula.environment import Environment
from fitline.formula.errors import FormulaError, NoValueError, RefutedError
from fitline.formula.explanation import require_satisfied
from fitline.formula.general import CounterexampleError, is_sensitive_to_region, verify_in_general
from fitline.formula.generalization import generalize_relation
from fitline.formula.numerals import get_literal
from fitline.formula.relations import iter_relations
from fitline.formula.resolution import require_known_symbols
from fitline.formula.rounding import reject_near_misses
from fitline.formula.samples import Sample, SampleKind
from fitline.formula.search import search_free_variables
from fitline.formula.state import StepBudget
from fitline.formula.tree import Relation, RelationChain, has_symbols, iter_numbers


def verify_chain(
    chain: RelationChain,
    context: EvaluationContext,
    budget: StepBudget,
    *,
    coincidence: bool = False,
) -> None:
    """`coincidence` says that some equation holds for the example, and not in general."""
    if not context.example:
        for relation in iter_relations(chain):
            _verify_general_relation(relation, context, budget)
        counterexamples = []
    else:
        try:
            counterexamples = _verify_in_example(chain, context, context.example, budget)
        except NoValueError:
            shortened = _drop_unavailable_member(chain, context, context.example, budget)
            if not shortened:
                raise
            return verify_chain(shortened, context, budget, coincidence=coincidence)
    if counterexamples and not coincidence:
        advice = f". It holds for {context.example_name} alone: say so with {{coincidence}}"
        counterexamples[0].add_context(suffix=advice)
        raise counterexamples[0]
    if coincidence and not counterexamples:
        message = "this always holds, so it is no coincidence: remove {coincidence}"
        raise FormulaError(message, *chain.span, code="needless-coincidence")


def find_false_relation(
    chain: RelationChain, context: EvaluationContext, budget: StepBudget
) -> int:
    """Confirm that exactly one relation is false, and return its index."""
    for member in chain.members:
        require_known_symbols(member, context.notation)
    for index in range(len(chain.operators)):
        try:
            verify_chain(chain.slice_members(0, index + 2), context, budget)
        except RefutedError:
            verify_chain(chain.slice_members(index + 1), context, budget)
            return index
    subject = f"for {context.example_name}" if context.example else "in general"
    message = f"this is marked as wrong, but it is right {subject}"
    raise FormulaError(message, *chain.span, code="wrong-but-true")


def _verify_general_relation(
    relation: Relation, context: EvaluationContext, budget: StepBudget
) -> None:
    verify_in_general(relation, context.sample_space, budget)
    for environment in context.general_environments[:1]:
        verify_near_stationary_point(relation, environment, budget)


def _verify_in_example(
    chain: RelationChain, context: EvaluationContext, example: Environment, budget: StepBudget
) -> list[CounterexampleError]:
    """Returns the counterexamples to those equations between symbols that hold only here."""
    counterexamples = []
    for relation in iter_relations(chain):
        comparison = Comparison(relation, example, budget)
        dependencies = comparison.get_dependencies()
        reject_near_misses(relation, example, dependencies)
        require_satisfied(comparison, context.example_name)
        verify_near_stationary_point(relation, example, budget)
        free_names = context.free_names.intersection(dependencies)
        if free_names and is_sensitive_to_region(relation, context.notation):
            start = Sample(example, example, SampleKind.EXTREME, variable_names=free_names)
            if trial := search_free_variables(relation, context.sample_space.source, start):
                raise CounterexampleError(relation, None, trial)
        if general := generalize_relation(relation, example):
            try:
                _verify_general_relation(general, context, budget)
            except NoValueError:
                pass  # these symbols belong to the example alone
            except CounterexampleError as error:
                counterexamples.append(error)
    return counterexamples


def _drop_unavailable_member(
    chain: RelationChain, context: EvaluationContext, example: Environment, budget: StepBudget
) -> RelationChain | None:
    """`chain` without a member that `example` cannot compute, but that equals its neighbour.

    An example that gives only r and two deviations can so use b₁ = Sxy / Sxx = r sy / sx.
    """
    members, operators = chain.members, chain.operators
    index = next((i for i, member in enumerate(members) if not has_value(member, example)), None)
    for link in () if index is None else (index, index - 1):
        pair = members[link : link + 2]
        if link < 0 or operators[link : link + 1] != ("=",) or not all(map(has_symbols, pair)):
            continue
        try:
            _verify_general_relation(Relation(pair[0], "=", pair[1]), context, budget)
        except NoValueError:
            continue
        except RefutedError:
            values = {get_literal(number).value for side in pair for number in iter_numbers(side)}
            if values <= {1, 2}:
                raise
            continue  # it holds numbers of the example, so it was no general claim
        return RelationChain(
            tuple(member for position, member in enumerate(members) if position != index),
            operators[:link] + operators[link + 1 :],
        )
    return None
