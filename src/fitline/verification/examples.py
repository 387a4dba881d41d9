"""Build the environment of an example, and check its values against the notation's rules."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from fitline.formula.comparison import Comparison
from fitline.formula.environment import Environment
from fitline.formula.errors import FormulaError, RefutedError
from fitline.formula.explanation import format_array
from fitline.formula.numerals import NumericLiteral
from fitline.formula.samples import draw_typical_value
from fitline.formula.scope import Notation, Scope, Value
from fitline.formula.state import StepBudget
from fitline.formula.tree import Node, Relation
from fitline.verification.notations import MergedNotation


class ConflictingValueError(Exception):
    """The variable `name` is `stated`, but the other variables make it `derived`."""

    def __init__(self, name: str, stated: Value, derived: str) -> None:
        super().__init__(name)
        self.name, self.stated, self.derived = name, format_array(stated), derived


def create_example(
    merged: MergedNotation, values: Mapping[str, Value], literals: Mapping[str, NumericLiteral]
) -> Environment:
    """`literals` holds those of `values` that are known only as printed."""
    notation = _add_variables(merged.notation, frozenset(values))
    rng = np.random.default_rng(0)
    inputs = {name: draw_typical_value(bounds, rng) for name, bounds in merged.free_ranges.items()}
    inputs |= values
    for name in [name for name in inputs if name in notation.rules]:
        other_values = {key: value for key, value in inputs.items() if key != name}
        other_literals = {key: literal for key, literal in literals.items() if key != name}
        others = Environment(Scope(notation, other_values), other_literals)
        if confirm_value(others, name, inputs[name], literals.get(name)) and not literals:
            del inputs[name]  # so that it follows when a derivative moves its dependencies
    return Environment(Scope(notation, inputs), literals)


@lru_cache(maxsize=256)
def _add_variables(notation: Notation, names: frozenset[str]) -> Notation:
    """Cached, so that examples with the same variables share their parsed formulas."""
    return notation.with_variables(names)


def confirm_value(
    environment: Environment, name: str, value: Value, literal: NumericLiteral | None = None
) -> bool:
    """Whether `environment` can compute `name`. Raises ConflictingValueError if not as `value`."""
    try:
        derived = environment.scope[name]
    except FormulaError:
        return False
    if callable(derived) or isinstance(derived, dict):
        raise ConflictingValueError(name, value, "a function or table of the notation")
    rounded_inputs = {**environment.rounded_inputs, **({"stated": literal} if literal else {})}
    both = replace(environment.with_values({"stated": value}), rounded_inputs=rounded_inputs)
    relation = Relation(create_variable_node(name), "=", create_variable_node("stated"))
    try:
        comparison = Comparison(relation, both, StepBudget())
        is_conflict = comparison.is_defined and bool(comparison.find_failures().any())
    except RefutedError:  # the shapes differ
        is_conflict = True
    if is_conflict:
        raise ConflictingValueError(name, value, format_array(np.asarray(derived)))
    return True


def create_variable_node(name: str, *indices: str) -> Node:
    """A variable by its name in code, or an element of it."""
    index_nodes = tuple(Node("number", index) for index in indices)
    return Node("variable", name, index_nodes, (0, len(name), name))
