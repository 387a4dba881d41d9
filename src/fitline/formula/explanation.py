"""Say why a relation is false: both values, the fix if there is one, and the data that show it."""

from dataclasses import replace

import numpy as np

from fitline.formula.comparison import Comparison
from fitline.formula.errors import FormulaError, RefutedError, format_span
from fitline.formula.numerals import format_number, get_literal
from fitline.formula.state import EvaluationState, StepBudget
from fitline.formula.tree import Node, has_symbols, is_numeral, iter_numbers

_MAX_SHOWN_LENGTH = 12


def require_satisfied(comparison: Comparison, example_name: str, prefix: str = "") -> None:
    if (failures := comparison.find_failures()).any():
        message = prefix + describe_failure(comparison, failures, example_name)
        raise RefutedError(message, *comparison.relation.right.span)


def describe_failure(comparison: Comparison, failures: np.ndarray, example_name: str = "") -> str:
    relation = comparison.relation
    index = tuple(map(int, np.argwhere(failures)[0]))
    actual, stated = float(comparison.left[index]), float(comparison.right[index])
    if is_numeral(relation.right):
        values = f"it is {format_number(actual)}"
    else:
        values = (
            f"the left side is {format_number(actual)} and the right is {format_number(stated)}"
        )
    if failures.size > 1:
        values = f"for term {index[0] + 1}, {values}"
    if relation.left.kind == "distribution":
        values += " (in degrees of freedom)"
    operator = "∼" if relation.left.kind in ("normal", "distribution") else relation.operator
    claim = f"{format_span(relation.left.span)} {operator} {format_span(relation.right.span)}"
    if not example_name and (inputs := _format_inputs(comparison)):
        return f"{claim} is not true in general: with {inputs}, {values}"
    subject = f" for {example_name}" if example_name else ""
    return f"{claim} is wrong{subject}: {values}{_suggest_fix(comparison, index)}"


def _format_inputs(comparison: Comparison) -> str:
    given = comparison.environment.scope.given
    names = [name for name in comparison.get_dependencies() if np.size(given.get(name, ())) > 0]
    return ", ".join(f"{name} = {format_array(given[name])}" for name in names)


def format_array(value: np.ndarray) -> str:
    if np.ndim(value) == 0:
        return format_number(float(value))
    if len(value) > _MAX_SHOWN_LENGTH:
        return f"({', '.join(map(format_array, value[:3]))}, … {len(value)} in all)"
    return f"({', '.join(map(format_array, value))})"


def _suggest_fix(comparison: Comparison, index: tuple[int, ...]) -> str:
    relation, exact_value = comparison.relation, float(comparison.left[index])
    if relation.operator not in ("=", "≈") or not comparison.is_defined:
        return ""
    if not is_numeral(relation.right):
        if _is_correctly_rounded(comparison):
            return r". A number on the right is rounded, so write \approx in place of ="
        return _suggest_literal_fix(comparison, index)
    numbers = list(iter_numbers(relation.right))
    literal = get_literal(numbers[index[-1] if len(numbers) > 1 and index else 0])
    is_short = exact_value.is_integer() or f"{exact_value:.6g}" == f"{exact_value:.11g}"
    if relation.operator == "≈" and not (is_short and literal.is_integer):
        advice = ", and carry more digits in the step before" * relation.is_from_rounded_member
        return f", so write {literal.format_value(exact_value)}{advice}"
    if not is_short:
        return rf", so write \approx {literal.format_value(exact_value)}"
    text = literal.format_value(exact_value) if literal.is_percent else format_number(exact_value)
    return f", so write {text}"


def _is_correctly_rounded(comparison: Comparison) -> bool:
    """Whether this failed equation holds if its decimals are intervals."""
    relation = comparison.relation
    if relation.operator != "=" or not any("." in n.text for n in iter_numbers(relation.right)):
        return False
    rounded = replace(relation, operator="≈", left_is_exact=True)
    try:
        return not Comparison(rounded, comparison.environment, StepBudget()).find_failures().any()
    except FormulaError:
        return False


def _suggest_literal_fix(comparison: Comparison, index: tuple[int, ...]) -> str:
    """Look for one number in the right side whose change would make the relation true."""
    relation, fixes = comparison.relation, []
    values = [comparison.environment.scope[name] for name in comparison.get_dependencies()]
    known = [abs(value) for value in values if isinstance(value, int | float)]
    for number in list(iter_numbers(relation.right))[:12]:
        corrected = _solve_for_literal(number, comparison, index)
        if corrected is not None and corrected > 0 and not format_number(corrected).endswith("…"):
            is_known = np.isclose(known, corrected, 1e-9, 0).any()
            fixes.append((not is_known, f"{format_number(corrected)} in place of {number.text}"))
    likely = [fix for is_unmatched, fix in fixes if not is_unmatched] or [m for _, m in fixes]
    is_informative = likely and (len(likely) <= 3 or not has_symbols(relation.right))
    return f". It would hold with {', or '.join(likely[:3])}" if is_informative else ""


def _solve_for_literal(
    number: Node, comparison: Comparison, index: tuple[int, ...]
) -> float | None:
    relation, literal = comparison.relation, get_literal(number)

    def compute_residuals(offset: float) -> np.ndarray:
        state = EvaluationState(comparison.budget, {number: offset})
        left, right = comparison.environment.evaluate_sides(relation.left, relation.right, state)
        return np.asarray(left - right)

    before, after = 0.0, literal.unit / 10
    try:
        with np.errstate(all="ignore"):
            for _ in range(12):  # the secant method
                residual_change = compute_residuals(after)[index] - compute_residuals(before)[index]
                if not residual_change or not np.isfinite(residual_change):
                    break
                before, after = (
                    after,
                    after - compute_residuals(after)[index] * (after - before) / residual_change,
                )
            is_solved = np.all(
                np.abs(compute_residuals(after)) <= 1e-10 * np.abs(comparison.left).max()
            )
    except FormulaError:
        return None
    return literal.value + after if is_solved else None
