"""Which numbers in a relation were rounded, and so stand for intervals."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from fitline.formula.environment import Environment
from fitline.formula.errors import FormulaError, RefutedError
from fitline.formula.numerals import NumericLiteral, format_number, get_literal
from fitline.formula.state import EvaluationState
from fitline.formula.tree import Node, Relation, is_numeral, iter_numbers


@dataclass(frozen=True)
class Perturbation:
    """How far one rounded value can move: as a name in the scope, and wherever it is typed."""

    names: Mapping[str, float]
    numbers: Mapping[Node, float]


@dataclass
class RoundingBounds:
    perturbations: list[Perturbation] = field(default_factory=list)
    # The exact value minus the typed one, for each number whose exact value is known.
    restored_offsets: dict[Node, float] = field(default_factory=dict)


def compute_rounding_bounds(
    relation: Relation, environment: Environment, dependencies: list[str]
) -> RoundingBounds:
    bounds = RoundingBounds()
    numbers = [
        *iter_numbers(relation.left),
        *(() if is_numeral(relation.right) else iter_numbers(relation.right)),
    ]
    if _are_inputs_intervals(relation, environment):
        for name, literal in environment.rounded_inputs.items():
            copies = [item for item in numbers if get_literal(item).value == abs(literal.value)]
            numbers = [item for item in numbers if item not in copies]
            if copies or name in dependencies:
                step = np.copysign(literal.rounding_radius, literal.value)
                bounds.perturbations.append(
                    Perturbation({name: step}, dict.fromkeys(copies, literal.rounding_radius))
                )
    exact = set(iter_numbers(relation.left)) if relation.left_is_exact else set()
    rounded = [item for item in numbers if item not in exact and not _is_count(item, below=10)]
    if relation.operator == "≈" and rounded:
        _add_operands(bounds, rounded, _collect_known_magnitudes(relation, environment))
    return bounds


def _add_operands(bounds: RoundingBounds, numbers: list[Node], known: np.ndarray) -> None:
    """A wrong operand must not hide within the rounding of the others.

    So if just one is no rounding of a known value, the others get their exact values.
    """
    numbers = [
        item for item in numbers if not np.isclose(known, get_literal(item).value, 1e-12, 0).any()
    ]
    origins = {item: _find_origins(get_literal(item), known) for item in numbers}
    unmatched_numbers = [
        item for item in numbers if not origins[item] and not _is_count(item, below=100)
    ]
    for number, origin in origins.items():
        literal = get_literal(number)
        literal = literal.strip_trailing_zeros() if literal.value >= 100 else literal
        is_unambiguous = (
            origin and literal.significant_digits > 2 and np.ptp(origin) < 1e-9 * literal.value
        )
        is_precise = literal.unit < 0.05 or literal.significant_digits > min(
            len(unmatched_numbers), 2
        )
        if is_unambiguous and len(unmatched_numbers) == 1:
            bounds.restored_offsets[number] = origin[0] - literal.value
        elif origin or (number in unmatched_numbers and is_precise):
            radius = 0.501 * literal.unit  # a tie goes either way
            bounds.perturbations.append(Perturbation({}, {number: radius}))


def _find_origins(operand: NumericLiteral, known: np.ndarray) -> list[float]:
    """The values in `known` that round to `operand`. A count of 12 is never typed as 10."""
    nearby = known[np.abs(known - operand.value) <= 1.01 * operand.strip_trailing_zeros().unit]
    is_count = (nearby < 1000) & (np.abs(nearby - np.round(nearby)) < 1e-9)
    candidates = nearby[~is_count | (np.abs(nearby - operand.value) <= operand.unit / 2)]
    return [value for value in candidates.tolist() if operand.is_rounding_of(value)]


def _collect_known_magnitudes(relation: Relation, environment: Environment) -> np.ndarray:
    """The magnitude of each subexpression of the exact members, and of each named quantity."""
    state, values = EvaluationState(), []
    members = (
        [relation.left, *relation.exact_members]
        if relation.left_is_exact
        else relation.exact_members
    )
    children = [subnode for member in members for subnode in member.walk()]
    children += [entry.pattern for entry in environment.scope.notation.symbols.values()]
    for subnode in children:
        with suppress(FormulaError, ValueError), np.errstate(all="ignore"):
            values.append(environment.create_evaluator(state).evaluate(subnode))
    values += [environment.scope[name] for name in environment.get_dependencies(state.names)]
    numbers = (value for value in values if isinstance(value, int | float | np.ndarray))
    return np.array([0, *(*abs(np.ravel(value)) for value in numbers if np.ndim(value) < 2)])


def reject_near_misses(
    relation: Relation, environment: Environment, dependencies: list[str]
) -> None:
    """In 3.183 × 0.2828, report the typo for 3.182, even if the result survives it."""
    if is_numeral(relation.right) or not (relation.operator == "≈" or environment.rounded_inputs):
        return
    values = {
        name: environment.scope[name] for name in [*dependencies, *environment.rounded_inputs]
    }
    sizes = {name: abs(float(v)) for name, v in values.items() if isinstance(v, int | float)}
    for number in iter_numbers(relation.right):
        literal = get_literal(number)
        for name, size in sizes.items() if literal.significant_digits > 2 else ():
            is_count = size.is_integer() and name not in environment.rounded_inputs
            if is_count or abs(literal.value - size) >= 0.005 * size:
                continue
            known = [*sizes.values(), *_collect_known_magnitudes(relation, environment)]
            if not _find_origins(literal, np.array(known)):
                message = f"{number.text} is a typo for {name}, which is {format_number(size)}"
                advice = f"so write {literal.format_value(size)}"
                raise RefutedError(f"{message}, {advice}", *number.span, code="wrong-operand")


def _are_inputs_intervals(relation: Relation, environment: Environment) -> bool:
    """A result is computed from the inputs as printed, unless it is itself one of those printed."""
    if not is_numeral(relation.right):
        return True
    results = {get_literal(number).value for number in iter_numbers(relation.right)}
    is_quoted = results <= {abs(literal.value) for literal in environment.rounded_inputs.values()}
    is_input = (
        environment.scope.notation.get_definition(relation.left) in environment.rounded_inputs
    )
    return (
        relation.operator == "≈" and is_quoted and not is_input and relation.left.kind != "variable"
    )


def _is_count(number: Node, below: int) -> bool:
    return get_literal(number).is_integer and get_literal(number).value < below
