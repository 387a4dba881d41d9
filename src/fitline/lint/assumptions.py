"""An equation that is not verified becomes a definition, or a premise of later steps."""

import re
from dataclasses import dataclass, field

from fitline.formula.tree import Node
from fitline.lint.arithmetic import is_arithmetic
from fitline.lint.conventions import COLUMNS, get_scalar_meanings
from fitline.lint.parsing import Link
from fitline.lint.search import Equation, ReadingSearch, has_derivative
from fitline.lint.symbols import (
    get_plain_key,
    get_root_letter,
    is_definable,
    is_moment,
    split_indices,
)

_PREMISE_COUNT = 3
# How many relations later a premise still applies. A value, such as β = 0, soon lapses.
_PREMISE_DISTANCE, _VALUE_DISTANCE, _STEP_DISTANCE = 15, 2, 3
# Prose that introduces a new assumption, and not a consequence of the last equation.
_ASSUMPTION_WORDS = re.compile(
    r"(?i)\b(?:let|assum\w+|if|case|example|exercise|solve|whether|when|unless|instead|or|and)\W*$"
    r"|\b(?:suppose|assume|consider|another|second|other)\b"
)


@dataclass(frozen=True)
class Premise:
    equation: Equation
    link: Link
    position: int  # among the text's relations
    is_refuted: bool


@dataclass
class Assumptions:
    search: ReadingSearch  # holds the definitions
    premises: list[Premise] = field(default_factory=list)
    equation_keys: set[tuple[str, str]] = field(default_factory=set)

    def has_equation(self, equation: Equation) -> bool:
        return (equation[0].key, equation[1].key) in self.equation_keys

    def is_new_symbol(self, side: Node) -> bool:
        if not is_definable(side) or side.kind == "call":
            return False
        stem, _ = split_indices(side.children[0] if side.kind == "power" else side)
        key = get_plain_key(stem)
        if key in COLUMNS or get_scalar_meanings(key) or get_root_letter(stem) in ("β", "θ"):
            return False
        return stem.text != "bar" and key not in self.search.table.definitions

    def add_premise(self, premise: Premise) -> set[str]:
        """Returns the keys of the symbols that it defines."""
        symbol, body = premise.equation
        if is_arithmetic(symbol) and is_arithmetic(body):
            return set()
        if premise.is_refuted:  # later steps may carry the mistake forward
            self.premises.append(premise)
            return set()
        self.equation_keys.add((symbol.key, body.key))
        names_moment = is_moment(symbol) and is_definable(body) and get_root_letter(body) in "μστ"
        if names_moment or (self.is_new_symbol(body) and not self.is_new_symbol(symbol)):
            symbol, body = body, symbol
        if is_definable(symbol):
            if any(node.key == symbol.key for node in body.walk()):
                return set()
            if symbol.kind == "call" or not is_value(body):
                return self.search.add_definition(symbol, body)
        if (head := premise.link.get_chain_head()) and _can_define(head.node, body):
            self.search.add_definition(head.node, body)  # this member may be the explicit one
        # A step within a chain is not an assumption, and nor is a value in an example.
        is_step = premise.link.previous or is_definable(symbol) or has_derivative(premise.equation)
        if body.key == "0" or not is_step:
            self.premises.append(premise)
        return set()

    def add_verified_function(self, link: Link) -> None:
        """A function with a standard meaning is defined too, for calls with other arguments."""
        symbol, body = link.left.node, link.right.node
        if link.previous or symbol.kind != "call" or is_moment(symbol):
            return
        used_keys = {node.key for node in body.walk()}
        head, *arguments = symbol.children
        if head.key not in used_keys and all(item.key in used_keys for item in arguments):
            self.search.add_definition(symbol, body)

    def list_premises(self, position: int, is_refuted: bool) -> list[Equation]:
        """The premises that apply to the relation at `position`."""
        return [
            premise.equation
            for premise in self.premises[-_PREMISE_COUNT:]
            if premise.is_refuted == is_refuted
            and position - premise.position <= _get_distance_limit(premise)
        ]

    def list_refuting_premises(self, link: Link, position: int) -> list[Equation]:
        """The premises that `link` surely continues from, so that they may refute it."""
        if link.previous:
            return self.list_premises(position, is_refuted=False)
        formula = link.right.formula
        for premise in self.premises[-1:]:
            is_same_formula = premise.link.right.formula is formula
            is_next_step = formula.is_display and position - premise.position <= _STEP_DISTANCE
            if is_next_step and (
                is_same_formula or not _ASSUMPTION_WORDS.search(formula.preceding_prose[-300:])
            ):
                return [premise.equation]
        return []


def is_value(node: Node) -> bool:
    """Whether this is a number or a list, as in n = 50 and i = 1, …, n."""
    return is_arithmetic(node) or (node.kind == "tuple" and not node.text)


def _can_define(symbol: Node, body: Node) -> bool:
    is_recursive = any(node.key == symbol.key for node in body.walk())
    return is_definable(symbol) and not (is_value(body) or is_recursive)


def _get_distance_limit(premise: Premise) -> int:
    is_assignment = is_definable(premise.equation[0]) and not premise.is_refuted
    return _VALUE_DISTANCE if is_assignment else _PREMISE_DISTANCE
