"""Compute the value of a tree in a scope. TeX is never turned into code."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from fitline.formula import (
    analysis,
    calculus,
    distributions,
    lexicon,
    linear_algebra,
    moments,
    series,
)
from fitline.formula.bold import is_bold
from fitline.formula.errors import (
    FormulaError,
    NoValueError,
    OverflowLimitError,
    RefutedError,
    ShapeError,
    format_span,
)
from fitline.formula.functions import ELEMENTWISE_FUNCTIONS, compute_binomial
from fitline.formula.numerals import get_literal
from fitline.formula.resolution import create_unknown_symbol_error
from fitline.formula.rules import call_rule
from fitline.formula.scope import NotationEntry, Scope, Value
from fitline.formula.shapes import collapse_scalar, is_matrix, require_non_matrix, to_matrix
from fitline.formula.state import ENTRIES_PER_STEP, EvaluationState
from fitline.formula.tree import Node, get_indices, has_bold_symbol

CONSTANTS = {
    "π": np.float64(math.pi),
    "e": np.float64(math.e),
    "ℯ": np.float64(math.e),
    "∞": np.float64(math.inf),
}
_PLAIN_TYPES = (int, float, np.integer, list, tuple)
_SYMBOL_KINDS = frozenset({"name", "accent", "subscript", "power", "call"})
_OPERATORS: dict[str, Callable[[Evaluator, Node], Value]] = {
    **analysis.OPERATORS,
    **calculus.OPERATORS,
    **distributions.OPERATORS,
    **linear_algebra.OPERATORS,
    **series.OPERATORS,
}


class Evaluator:
    def __init__(
        self,
        scope: Scope,
        state: EvaluationState,
        bindings: Mapping[str, Value] | None = None,
        varying_keys: frozenset[str] = frozenset(),
    ) -> None:
        self.scope, self.state, self.notation = scope, state, scope.notation
        self.bindings = bindings or {}  # indices and arguments, which shadow the notation
        self.varying_keys = varying_keys  # what a derivative or search is with respect to

    def with_bindings(self, values: Mapping[str, Value]) -> Evaluator:
        return Evaluator(self.scope, self.state, {**self.bindings, **values}, self.varying_keys)

    def with_scope(self, scope: Scope) -> Evaluator:
        return Evaluator(scope, self.state, self.bindings, self.varying_keys)

    def with_values(self, values: Mapping[str, Value]) -> Evaluator:
        return self.with_scope(self.scope.with_values(values))

    def with_varying(self, variables: tuple[Node, ...]) -> Evaluator:
        keys = {item.children[0].key if item.kind == "power" else item.key for item in variables}
        return Evaluator(self.scope, self.state, self.bindings, self.varying_keys | keys)

    def with_assignment(self, symbol: Node, value: Value) -> Evaluator:
        """An evaluator in which `symbol` has `value`, and its dependents are recomputed."""
        definition, family = self.notation.get_definition(symbol), self.notation.get_family(symbol)
        if has_bold_symbol(symbol):
            value = to_matrix(value)
        if symbol.key in self.bindings:
            return self.with_bindings({symbol.key: value})
        if isinstance(definition, str):
            return self._with_variable(definition, value, symbol)
        if family and isinstance(family.definition, str):
            values = self.get_variable(family.definition, symbol)
            if isinstance(values, np.ndarray):
                changed = values.astype(float)
                changed[self.get_element_index(values, symbol)] = value
                return self.with_values({family.definition: changed})
        if symbol.kind == "power" and symbol.children[1].key == "2":
            return self.with_assignment(symbol.children[0], np.sqrt(value))
        if family or symbol.kind not in ("name", "accent", "subscript"):
            raise FormulaError("this cannot be set or varied by itself", *symbol.span)
        return self.with_bindings({symbol.key: value})

    def _with_variable(self, name: str, value: Value, symbol: Node) -> Evaluator:
        """A rule `assign_NAME` maps a new value of NAME to the variables it is built from."""
        if has_bold_symbol(symbol) and self.scope.has_value(name):
            shape = np.shape(self.scope[name])
            if np.ndim(value) == 0 and value == 0:
                value = np.zeros(shape)
            elif np.size(value) != math.prod(shape):
                sizes = f"{math.prod(shape)} entries, not {np.size(value)}"
                message = f"{format_span(symbol.span)} has {sizes}"
                raise ShapeError(message, *symbol.span)
            value = np.reshape(value, shape)[()]
        if (rule := f"assign_{name}") in self.notation.rules:
            return self.with_values(call_rule(rule, self.scope[rule], [np.ravel(value)]))
        return self.with_values({name: value})

    def evaluate(self, node: Node) -> Value:
        budget = self.state.budget
        budget.steps += 1
        if budget.steps > budget.limit:  # inlined, because this is the hot path
            budget.check_step_limit(0, node)
        if node.key in self.bindings:
            return self.bindings[node.key]
        result = self.resolve_symbol(node) if node.kind in _SYMBOL_KINDS else None
        if result is None:
            operator = _OPERATORS.get(node.kind)
            result = (
                operator(self, node) if operator else getattr(self, "_evaluate_" + node.kind)(node)
            )
        if isinstance(result, np.ndarray) and result.ndim > 1:
            budget.steps += result.size // ENTRIES_PER_STEP
        return result

    def evaluate_integer(self, node: Node) -> int:
        value = self.evaluate(node)
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if np.ndim(value) or not np.isfinite(value) or abs(value - round(value)) > 1e-9:
            raise RefutedError("an index or limit must be one whole number", *node.span)
        return round(float(value))

    def get_variable(self, name: str, node: Node) -> Value:
        self.state.names.add(name)
        try:
            value = self.scope[name]
        except NoValueError as error:
            message = f"{format_span(node.span)} has no value here: {error.message}"
            raise NoValueError(message, *node.span) from None
        is_plain = type(value) is not np.float64 and isinstance(value, _PLAIN_TYPES)
        return np.asarray(value, float)[()] if is_plain else value

    def resolve_symbol(self, node: Node) -> Value | None:
        # Under ∂/∂β₀ a bare RSS is the function, and elsewhere it is the minimum.
        signatures = self.notation.functions.get(node.key, ())
        for entry in signatures if self.varying_keys else ():
            if any(
                subnode.key in self.varying_keys
                for item in entry.parameters
                for subnode in item.walk()
            ):
                return self.apply_entry(entry, entry.parameters, node)
        definition = self.notation.get_definition(node)
        if definition is None:
            if not signatures:
                return None
            return self.apply_entry(signatures[0], signatures[0].parameters, node)
        if isinstance(definition, Node):
            return None if node.kind == "call" else _shape_as(node, self.evaluate(definition))
        value = self.get_variable(definition, node)
        if node.kind == "call" and callable(value):
            return None
        if callable(value) or isinstance(value, dict):
            raise FormulaError("this needs an argument or an index", *node.span)
        return _shape_as(node, value)

    def apply_entry(self, entry: NotationEntry, arguments: tuple[Node, ...], node: Node) -> Value:
        return self.apply_entry_to_values(
            entry, [self.evaluate(argument) for argument in arguments], node
        )

    def apply_entry_to_values(self, entry: NotationEntry, values: list[Value], node: Node) -> Value:
        if isinstance(entry.definition, Node):
            keys = [parameter.key for parameter in entry.parameters]
            return self.with_bindings(dict(zip(keys, values, strict=True))).evaluate(
                entry.definition
            )
        function = self.get_variable(entry.definition, node)
        if not callable(function):
            raise create_unknown_symbol_error(node, self.notation)
        if any(map(is_matrix, values[entry.takes_vector :])):
            raise ShapeError("this function takes a scalar where a matrix is given", *node.span)
        result = np.asarray(call_rule(entry.definition, function, values), float)[()]
        return _shape_as(entry.pattern.children[0], result)

    def _evaluate_blank(self, node: Node) -> Value:
        raise FormulaError("an operator here has nothing to apply to")

    def _evaluate_clause(self, node: Node) -> Value:
        raise FormulaError("this cannot be executed: declare it in the notation", *node.span)

    _evaluate_dots = _evaluate_prime = _evaluate_conditional = _evaluate_clause

    def _evaluate_number(self, node: Node) -> Value:
        return np.float64(get_literal(node).value + self.state.literal_offsets.get(node, 0))

    def _evaluate_variable(self, node: Node) -> Value:
        value = self.get_variable(node.text, node)
        try:
            return (
                value[tuple(int(index.text) for index in node.children)] if node.children else value
            )
        except IndexError, TypeError, KeyError:
            raise FormulaError(f"{node.text} has no such element", *node.span) from None

    def _evaluate_name(self, node: Node) -> Value:
        if node.text in CONSTANTS:
            return CONSTANTS[node.text]
        raise create_unknown_symbol_error(node, self.notation)

    def _evaluate_accent(self, node: Node) -> Value:
        column: Value = self.evaluate(node.children[0]) if node.text == "bar" else np.nan
        if np.shape(column)[1:] == (1,):
            column = column.ravel()
        if np.ndim(column) != 1:
            raise create_unknown_symbol_error(node, self.notation)
        return self.state.sum_terms(column) / len(column)

    def _evaluate_subscript(self, node: Node) -> Value:
        entry = self.notation.get_family(node)
        if entry is None:
            raise create_unknown_symbol_error(node, self.notation)
        indices = get_indices(node.children[1])
        if isinstance(entry.definition, Node) or callable(
            family := self.get_variable(entry.definition, node)
        ):
            return self.apply_entry_to_values(
                entry, [self.evaluate(index) for index in indices], node
            )
        if not isinstance(family, dict):
            return np.float64(family[self.get_element_index(family, node)])
        index = self.evaluate_integer(indices[0])
        if index not in family:
            raise RefutedError(f"there is no term number {index} here", *node.span)
        return np.float64(family[index])

    def get_element_index(self, family: Value, node: Node) -> tuple[int, ...]:
        position = tuple(
            self.evaluate_integer(index) - 1 for index in get_indices(node.children[1])
        )
        if len(position) != np.ndim(family):
            raise RefutedError("this has the wrong number of indices", *node.span)
        for index, size in zip(position, family.shape, strict=True):
            if not 0 <= index < size:
                message = f"the index reaches {index + 1} here, but the data run from 1 to {size}"
                raise RefutedError(message, *node.span)
        return position

    def _evaluate_minus(self, node: Node) -> Value:
        return -self.evaluate(node.children[0])

    def _evaluate_scalar(self, node: Node, role: str) -> Value:
        return require_non_matrix(self.evaluate(node), role, node)

    def _evaluate_plusminus(self, node: Node) -> Value:
        return np.array([-1.0, 1.0]) * self._evaluate_scalar(node.children[0], "the operand of ±")

    def _evaluate_brace(self, node: Node) -> Value:
        return self.evaluate(node.children[0])

    def _add_terms(self, terms: Value, node: Node) -> Value:
        if isinstance(terms, list) and any(map(is_matrix, terms)):
            return linear_algebra.add_matrices(self.state, terms, node)
        return self.state.sum_terms(terms)

    def _multiply_factors(self, factors: Value, node: Node) -> Value:
        if isinstance(factors, np.ndarray):
            return np.prod(factors)
        if any(map(is_matrix, factors)):
            return linear_algebra.multiply_matrices(self.state, factors, node)
        return math.prod(factors, start=np.float64(1))

    def _evaluate_sum(self, node: Node) -> Value:
        return self._add_terms(series.expand_items(self, node), node)

    def _evaluate_product(self, node: Node) -> Value:
        return self._multiply_factors(series.expand_items(self, node), node)

    def _evaluate_series(self, node: Node) -> Value:
        if node.children[1].key == "∞":
            return analysis.evaluate_infinite_series(self, node)
        terms = series.evaluate_terms(self, *node.children)
        return (
            self._add_terms(terms, node)
            if node.text == "Σ"
            else self._multiply_factors(terms, node)
        )

    def _evaluate_tuple(self, node: Node) -> Value:
        items = series.expand_items(self, node)
        if all(map(is_matrix, items)):
            return linear_algebra.concatenate_blocks(self.state, items, 1, node)
        if any(map(is_matrix, items)):
            return np.concatenate([np.ravel(item) for item in items])
        return np.array(items)

    def _evaluate_quotient(self, node: Node) -> Value:
        numerator = self.evaluate(node.children[0])
        denominator = self._evaluate_scalar(node.children[1], "a denominator")
        if is_matrix(numerator) and np.ndim(denominator):
            raise ShapeError("a matrix can be divided only by a scalar", *node.span)
        return numerator / denominator

    def _evaluate_root(self, node: Node) -> Value:
        radicand = self._evaluate_scalar(node.children[0], "the operand of a root")
        degree = int(node.text)
        if degree % 2:  # a negative number has a real odd root
            return np.sign(radicand) * np.abs(radicand) ** (1 / degree)
        return radicand ** (1 / degree)

    def _evaluate_binomial(self, node: Node) -> Value:
        return compute_binomial(
            *(self._evaluate_scalar(child, "an operand of a binomial") for child in node.children)
        )

    def _evaluate_function(self, node: Node) -> Value:
        operand = node.children[0]
        value = self.evaluate(operand)
        if node.text in linear_algebra.FUNCTIONS:
            return linear_algebra.FUNCTIONS[node.text](self.state, value, operand)
        if node.text == "abs" and is_matrix(value):
            return linear_algebra.compute_matrix_bars(self.state, value, operand)
        require_non_matrix(value, f"the argument of {node.text}", operand)
        result = ELEMENTWISE_FUNCTIONS[node.text](value)
        if node.text in ("gamma", "factorial") and np.any(np.isinf(result) & (value > 0)):
            raise OverflowLimitError(
                "this value is too large: the limit is about 1e308", *node.span
            )
        return result

    def _evaluate_power(self, node: Node) -> Value:
        base_node, exponent_node = node.children
        is_euler = base_node.key == "e" and exponent_node.key != "2"  # e² is a squared residual
        base = CONSTANTS["e"] if is_euler else self.evaluate(base_node)
        exponent = self._evaluate_scalar(exponent_node, "an exponent")
        if is_matrix(base):
            return linear_algebra.compute_matrix_power(self.state, base, exponent, node)
        result = base**exponent
        is_infinite = math.isinf(result) if isinstance(result, float) else np.isinf(result).any()
        if is_infinite and np.all(np.isfinite(base) & (base != 0)):
            raise OverflowLimitError(
                "this power is too large: the limit is about 1e308", *node.span
            )
        return result

    def _evaluate_call(self, node: Node) -> Value:
        head, arguments = node.children[0], node.children[1:]
        if head.kind == "prime":
            return calculus.evaluate_prime(self, node)
        if head.key in lexicon.MOMENTS:
            return moments.evaluate_moment(self, node)
        for entry in self.notation.functions.get(head.key, ()):
            if len(entry.parameters) == len(arguments):
                return self.apply_entry(entry, arguments, node)
        raise create_unknown_symbol_error(node, self.notation)


def _shape_as(symbol: Node, value: Value) -> Value:
    """The value of a bold symbol is a vector, and not a column of data."""
    return collapse_scalar(to_matrix(value)) if is_bold(symbol.key) else value
