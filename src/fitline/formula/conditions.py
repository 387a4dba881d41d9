"""Conditions: relations that hold at a named solution, and fail near it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fitline.formula.comparison import Comparison
from fitline.formula.context import EvaluationContext
from fitline.formula.environment import Environment
from fitline.formula.errors import FormulaError, RefutedError, format_span
from fitline.formula.explanation import require_satisfied
from fitline.formula.general import CounterexampleError, verify_in_general
from fitline.formula.relations import iter_relations
from fitline.formula.state import StepBudget
from fitline.formula.tree import Node, Relation, RelationChain, has_symbols, is_numeral
from fitline.formula.trials import run_trial

_ZERO = Node("number", "0")
_AT_SOLUTION = "at its solution, "


def verify_condition(
    chain: RelationChain,
    solution: Sequence[RelationChain],
    context: EvaluationContext,
    budget: StepBudget,
) -> None:
    """One relation must hold at `solution` and fail nearby. The others must hold everywhere."""
    if any(item.operators != ("=",) for item in solution):
        message = r"a solution has the form x = 2, or \beta_0 = \hat\beta_0, …"
        raise FormulaError(message, code="invalid-solution")
    assignments = [Relation(item.members[0], "=", item.members[1]) for item in solution]
    unknowns = [assignment.left for assignment in assignments]
    conditions = []
    for relation in iter_relations(chain, with_anchors=False):
        solved = _verify_at_solution(relation, assignments, context, budget)
        nearby = (near for item in solved for near in _iter_perturbed_environments(item, unknowns))
        if all(_is_satisfied(relation, environment, budget) for environment in nearby):
            continue
        conditions.append(relation)
        # Two unrelated expressions that both vanish at the solution are not a condition.
        is_symbolic = relation.left.key != "0" and has_symbols(relation.right)
        if is_symbolic and _is_satisfied(Relation(relation.left, "=", _ZERO), solved[0], budget):
            raise _create_not_identity_error(relation)
    if len(conditions) > 1:
        raise _create_not_identity_error(conditions[0])
    if not conditions:
        message = "this holds away from the solution too: give it a formula of its own, with no at="
        raise RefutedError(message, *chain.span, code="needless-condition")


def verify_near_stationary_point(
    relation: Relation, environment: Environment, budget: StepBudget
) -> None:
    """At the fit, a derivative of the RSS equals anything else that vanishes there."""
    derivative = next((s for s in (relation.left, relation.right) if s.kind == "derivative"), None)
    if relation.operator != "=" or not derivative or is_numeral(relation.right):
        return
    variables = derivative.children[1:]
    if any(map(environment.scope.notation.get_family, variables)):
        return
    if _is_satisfied(Relation(relation.left, "=", _ZERO), environment, budget):
        for nearby in _iter_perturbed_environments(environment, variables):
            if not _is_satisfied(relation, nearby, budget):
                raise _create_not_identity_error(relation)


def _verify_at_solution(
    relation: Relation,
    assignments: Sequence[Relation],
    context: EvaluationContext,
    budget: StepBudget,
) -> list[Environment]:
    """Returns one or two environments at the solution."""
    if example := context.example:
        for assignment in assignments:
            example = example.with_assignment(
                assignment.left, example.evaluate_all(assignment.right)
            )
        require_satisfied(Comparison(relation, example, budget), context.example_name, _AT_SOLUTION)
        return [example]
    space = context.sample_space
    for assignment in assignments:
        space = space.with_assignment(assignment)
    if not space.primary_samples:  # raise the reason why the solution cannot be evaluated
        for assignment in assignments:
            context.general_environments[0].with_assignment(
                assignment.left, context.general_environments[0].evaluate_all(assignment.right)
            )
    try:
        verify_in_general(relation, space, budget)
    except CounterexampleError as error:
        error.add_context(prefix=_AT_SOLUTION)
        raise
    tags = space.select_tags(relation)
    trials = (run_trial(relation, s, budget) for s in space.primary_samples if s.tag in tags)
    return list(islice((trial.sample.environment for trial in trials if trial.comparison), 2))


def _is_satisfied(relation: Relation, environment: Environment, budget: StepBudget) -> bool:
    return not Comparison(relation, environment, budget).find_failures().any()


def _iter_perturbed_environments(
    environment: Environment, unknowns: Iterable[Node]
) -> Iterator[Environment]:
    for symbol in unknowns:
        value = environment.evaluate_all(symbol)
        yield environment.with_assignment(symbol, value + 0.13 * abs(value) + 0.07)


def _create_not_identity_error(relation: Relation) -> RefutedError:
    sides = f"{format_span(relation.left.span)} and {format_span(relation.right.span)}"
    message = f"{sides} agree at the solution, but differ nearby"
    return RefutedError(message, *relation.right.span, code="not-an-identity")
