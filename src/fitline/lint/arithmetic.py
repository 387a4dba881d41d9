"""Check relations between numbers, allowing for rounding that the text does not declare."""

import math
import re
from dataclasses import dataclass

import numpy as np

from fitline.formula.errors import FormulaError
from fitline.formula.evaluator import Evaluator
from fitline.formula.numerals import format_number, get_literal
from fitline.formula.scope import Notation, Scope
from fitline.formula.state import EvaluationState, StepBudget
from fitline.formula.tree import Node, is_numeral, iter_numbers
from fitline.lint.formulas import quote_node
from fitline.lint.parsing import Link, Member
from fitline.lint.results import VERIFIED, RelationResult, create_skip

_STEP_LIMIT = 20_000
_APPROXIMATION_TOLERANCE = 0.1  # relative: ≈ is refuted only beyond this
# Their base, or the unit of their angle, is the author's choice.
_AMBIGUOUS_FUNCTIONS = frozenset({"log", "sin", "cos", "tan", "arcsin", "arccos", "arctan"})
_UNIT = re.compile(r"\\(?:text|mathrm|mbox|rm|circ|pmod|equiv)")


@dataclass(frozen=True)
class Interval:
    value: np.ndarray
    radius: np.ndarray  # how far the value moves if each rounded number moves by half a unit


def is_arithmetic(node: Node) -> bool:
    if node.kind == "power" and node.children[0].key == "e":
        return is_arithmetic(node.children[1])
    if node.kind == "name":
        return node.text in ("π", "ℯ")
    return node.kind not in ("subscript", "accent", "blank") and all(
        map(is_arithmetic, node.children)
    )


def check_arithmetic(left_member: Member, operator: str, right_member: Member) -> RelationResult:
    link = Link(left_member, operator, right_member)
    left_node, right_node = link.left.node, link.right.node
    try:
        left, right = compute_interval(left_node), compute_interval(right_node)
    except FormulaError as error:
        return create_skip("not-evaluated", error.message)
    if left.value.shape != right.value.shape or not np.isfinite(left.value - right.value).all():
        return create_skip("not-evaluated", "the sides are undefined, or differ in shape")
    if holds_within_rounding(left, link.operator, right):
        return VERIFIED
    if reason := _find_ambiguity(link, left, right):
        return create_skip("ambiguous-arithmetic", reason)
    index = np.argmax(np.abs(left.value - right.value))
    descriptions = [
        f"{quote_node(node)} is {format_number(float(side.value.flat[index]))}"
        for node, side in ((left_node, left), (right_node, right))
        if not is_numeral(node)
    ]
    relation = f"{quote_node(left_node)} {link.operator} {quote_node(right_node)}"
    return RelationResult(
        "refuted", "false-arithmetic", f"{relation} is false: {', and '.join(descriptions)}"
    )


def compute_interval(node: Node) -> Interval:
    """Decimals are rounded. Integers are exact, unless one is the whole side."""
    budget = StepBudget(limit=_STEP_LIMIT)

    def evaluate_with_offsets(offsets: dict[Node, float]) -> np.ndarray:
        evaluator = Evaluator(Scope(Notation(), {}), EvaluationState(budget, offsets))
        try:
            with np.errstate(all="ignore"):
                return np.asarray(evaluator.evaluate(node), float)
        except ValueError:
            raise FormulaError("the lists here differ in length") from None

    value = evaluate_with_offsets({})
    radius = 1e-12 * np.abs(value)
    for number in iter_numbers(node):
        literal = get_literal(number)
        if is_numeral(node) and literal.is_integer and literal.value >= 1000:
            literal = literal.strip_trailing_zeros()
        if not literal.is_integer:
            change = evaluate_with_offsets({number: literal.unit / 2}) - value
            radius = radius + np.abs(np.nan_to_num(change)) * (1 + literal.has_ellipsis)
    return Interval(value, np.asarray(radius))


def holds_within_rounding(left: Interval, operator: str, right: Interval) -> bool:
    gap, radius = left.value - right.value, 1.001 * (left.radius + right.radius)
    if operator in "=≈":
        # An integer may be the rounding of a fraction, but not of another integer.
        is_rounded = (np.round(left.value) == right.value) & (right.value != 0)
        return bool(np.all((np.abs(gap) <= radius) | (is_rounded & (operator == "≈"))))
    if operator == "≠":
        return bool(np.any(gap))
    signed_gap = gap if operator in "<≤" else -gap
    return bool(np.all(signed_gap < 0 if operator in "<>" else signed_gap <= radius))


def _find_ambiguity(link: Link, left: Interval, right: Interval) -> str:
    """Why a relation that fails may still be what the author meant."""
    sides = link.left.node, link.right.node
    nodes = [node for side in sides for node in side.walk()]
    gap = np.abs(left.value - right.value)
    size = np.maximum(np.abs(left.value), np.abs(right.value))
    if all(map(is_numeral, sides)) or any(node.kind == "tuple" and not node.text for node in nodes):
        return "it compares numbers as typed, which may have different units"
    if _UNIT.search(_get_source_text(link)):
        return "it has units or words, which may change the values"
    if any(node.kind == "function" and node.text in _AMBIGUOUS_FUNCTIONS for node in nodes):
        return "the base of the logarithm, or the unit of the angle, is not stated"
    if any(node.text.endswith("%") for node in nodes) and any(
        math.isclose(ratio, 100, rel_tol=0.05)
        for ratio in np.ravel(size / np.maximum(size - gap, 1e-300))
    ):
        return "one side is a percentage, and the other a proportion"
    is_fraction = (left.value % 1 != 0) | (right.value % 1 != 0)
    has_integer = any(is_numeral(side) and "." not in side.key for side in sides)
    allowance = 2.5 * (left.radius + right.radius) + (is_fraction & has_integer)
    if link.operator == "≈":
        allowance = allowance + np.where(right.value == 0, 1, _APPROXIMATION_TOLERANCE * size)
    if link.operator == "≠" or np.all(gap <= allowance):
        return "the sides differ, but rounding or truncation could explain it"
    return ""


def _get_source_text(link: Link) -> str:
    """Both sides, and the rest of the right side's line."""
    tex, end = link.right.formula.tex, link.right.node.span[1]
    start = link.left.node.span[0] if link.left.formula is link.right.formula else 0
    return tex[start:end] + re.split(r"\n|\\\\|=|\\quad|&", tex[end:])[0]
