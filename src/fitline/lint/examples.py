"""The numbers that a worked example gives to symbols."""

from contextlib import suppress
from dataclasses import dataclass, field

from fitline.formula.errors import FormulaError
from fitline.formula.tree import Node, is_numeral
from fitline.lint.arithmetic import compute_interval, holds_within_rounding, is_arithmetic
from fitline.lint.parsing import Link
from fitline.lint.search import Equation
from fitline.lint.symbols import is_definable


@dataclass
class ExampleValues:
    """A value may belong to an earlier example, so it can verify a relation but not refute one."""

    numerals: dict[str, Node] = field(default_factory=dict)  # by the symbol's key

    def record_link(self, link: Link) -> None:
        symbols, values = link.left.node, link.right.node
        if symbols.kind == values.kind == "tuple" and is_numeral(values):  # (x₁, y₁) = (2, 5)
            pairs = zip(symbols.children, values.children, strict=False)
            self.numerals |= {symbol.key: value for symbol, value in pairs}
        elif is_numeral(values):
            for member in (link.left, *link.iter_earlier_members()):
                if is_definable(member.node) or member.node.kind == "series":
                    self.numerals[member.node.key] = values

    def test_equation(self, equation: Equation) -> bool:
        """Whether `equation` has numbers on one side, and holds for the latest values."""
        is_named = is_definable(equation[0]) or equation[0].kind == "series"
        is_assignment = is_named and is_numeral(equation[1])
        if is_assignment or not any(map(is_arithmetic, equation)):
            return False
        left, right = map(self._substitute_values, equation)
        with suppress(FormulaError, ValueError):
            if is_arithmetic(left) and is_arithmetic(right):
                return holds_within_rounding(compute_interval(left), "=", compute_interval(right))
        return False

    def _substitute_values(self, node: Node) -> Node:
        is_atomic = node.kind == "series" or (is_definable(node) and node.kind != "power")
        if is_atomic or node.key in self.numerals:
            return self.numerals.get(node.key, node)
        return node.map_children(self._substitute_values)
