"""Rewrite an author's expression, under one reading, as an expression in a sample's variables."""

import re
from collections.abc import Callable
from dataclasses import replace

from fitline.formula.bold import is_bold
from fitline.formula.ellipsis import create_counter, infer_general_term
from fitline.formula.errors import FormulaError, format_span
from fitline.formula.indices import get_series_indices
from fitline.formula.lexicon import GREEK
from fitline.formula.state import StepBudget
from fitline.formula.tree import Node
from fitline.lint.readings import MOMENTS, Context, Reading
from fitline.lint.resolver import SymbolResolver
from fitline.lint.samples import create_variable, get_variable_name, is_free_variable
from fitline.lint.symbols import (
    SymbolTable,
    find_free_indices,
    get_plain_key,
    is_definable,
    is_moment,
    is_plain_symbol,
    split_indices,
)

_ONE, _ROW_COUNT = Node("number", "1"), create_variable("n")
_MAX_DEPTH = 6  # of nested sums and moments, and of nested definitions
_COEFFICIENT_VECTOR = re.compile(r"\\beta|\\theta|(?<![a-z\\])w(?![a-z])")
_UNSUPPORTED = {
    "extreme": "a minimum or maximum within an expression is not computed",
    "distribution": "of distributions, only the normal is tested",
    "cases": "a definition by cases is not compared",
    "clause": "a condition is not a value",
    "prime": "a derivative needs its argument",
    "blank": "an operator has nothing to apply to",
    "dots": "the terms that the dots omit are not clear",
}


def build_node(kind: str, *children: Node, text: str = "") -> Node:
    return Node(kind, text, children)


class Interpreter:
    def __init__(self, table: SymbolTable, reading: Reading, budget: StepBudget) -> None:
        self.reading, self.budget = reading, budget
        self.resolver = SymbolResolver(table, reading, self.interpret_node)

    def interpret_node(self, node: Node, context: Context) -> Node:
        if len(context.expanding) > _MAX_DEPTH:
            raise FormulaError(f"its definitions are nested more than {_MAX_DEPTH} deep")
        result = self._dispatch_node(node, context)
        # Substitution can make a tree grow exponentially, so its size is charged too.
        self.budget.steps += 1 + len(result.key) // 1000
        self.budget.check_step_limit(0, node)
        return result

    def _dispatch_node(self, node: Node, context: Context) -> Node:
        if node.kind == "number":
            return node
        if bound := context.bindings.get(get_plain_key(node)):
            return bound
        if resolved := self.resolver.resolve_whole_symbol(node, context):
            return resolved
        if method := getattr(self, f"_interpret_{node.kind}", None):
            result: Node = method(node, context)
            return result
        if node.kind in _UNSUPPORTED:
            raise FormulaError(_UNSUPPORTED[node.kind])
        return self._interpret_children(node, context)

    def _interpret_children(self, node: Node, context: Context) -> Node:
        return node.map_children(lambda child: self.interpret_node(child, context))

    def _interpret_name(self, node: Node, context: Context) -> Node:
        return self.resolver.resolve_symbol(node, context)

    def _interpret_subscript(self, node: Node, context: Context) -> Node:
        stem, subscript = node.children
        if stem.text == "bar" and subscript.key == "i":
            return self.interpret_node(stem, context)
        return self.resolver.resolve_symbol(node, context)

    def _interpret_accent(self, node: Node, context: Context) -> Node:
        if node.text != "bar":
            return self.resolver.resolve_symbol(node, context)
        operand = node.children[0]
        if is_plain_symbol(operand) and operand.kind != "subscript":
            operand = build_node("subscript", operand, Node("name", "i"))
        context = replace(context, is_matrix=context.is_matrix and is_bold(operand.key))
        return self._average_rows(context, lambda inner: self.interpret_node(operand, inner))

    def _interpret_brace(self, node: Node, context: Context) -> Node:
        return self.interpret_node(node.children[0], context)

    # Stated dimensions vary with the author's p and k, and the inputs are fixed anyway.
    _interpret_shaped = _interpret_conditional = _interpret_brace

    def _interpret_power(self, node: Node, context: Context) -> Node:
        base, exponent = node.children
        if base.key == "e" and exponent.key != "2":
            return build_node("function", self.interpret_node(exponent, context), text="exp")
        if base.kind == "subscript" and format_span(exponent.span) == "(i)":  # x_j^{(i)}
            indices = build_node("tuple", exponent, base.children[1])
            return self.interpret_node(base.with_children(base.children[0], indices), context)
        is_vector = is_bold(base.key) and not any(
            item.kind == "name" and item.text.isupper() for item in base.walk()
        )
        is_square = exponent.key == "2" and is_vector
        if is_square and self.reading.choose_option("*square is a dot product", [False, True]):
            vector = self.interpret_node(base, context)
            return build_node("product", _build_transpose(vector), vector)
        return self._interpret_children(node, context)

    def _interpret_transpose(self, node: Node, context: Context) -> Node:
        operand = node.children[0]
        if not context.is_matrix:  # the prime is part of a name
            return self.resolver.resolve_symbol(Node("accent", "prime", (operand,)), context)
        if operand.key == "1":
            operand = Node("name", "1")
        transposed = _build_transpose(self.interpret_node(operand, context))
        if is_plain_symbol(operand) and transposed.kind != "transpose":
            raise FormulaError(f"{format_span(operand.span)} is transposed, but is not a matrix")
        return transposed

    def _interpret_sum(self, node: Node, context: Context) -> Node:
        terms = _replace_dots(node.children, "Σ")
        for position, term in enumerate(terms[:-1]):
            if extended := self._extend_series(term, terms[position + 1 :], context):
                return self.interpret_node(
                    node.with_children(*terms[:position], *extended), context
                )
        return self._interpret_children(node.with_children(*terms), context)

    def _extend_series(
        self, term: Node, following: tuple[Node, ...], context: Context
    ) -> tuple[Node, ...] | None:
        """Read Σ y_i − a − b x_i as the sum of all three terms, since the last has the index."""
        series = term
        while series.kind in ("product", "minus"):
            series = series.children[-1]
        if series.kind != "series":
            return None
        lower, upper, body = series.children
        indices = get_series_indices(lower) or find_free_indices(body)
        if indices and indices[0] in context.bindings:
            return None
        counts = [
            count
            for count, item in enumerate(following, 1)
            if indices and indices[0] in find_free_indices(item)
        ]
        options = [*counts[-1:], 0]
        if not any(item.kind == "series" for later in following for item in later.walk()):
            options.append(len(following))
        count = self.reading.choose_option(f"*terms in {len(counts)}", list(dict.fromkeys(options)))
        if not count:
            return None
        extended = series.with_children(lower, upper, build_node("sum", body, *following[:count]))
        return term.replace_node(series, extended), *following[count:]

    def _interpret_product(self, node: Node, context: Context) -> Node:
        family, arguments = (_ONE, *node.children)[-2:]
        if family.key == "N" and arguments.kind == "tuple" and len(arguments.children) == 3:
            density = _build_normal_density(*arguments.children)
            return self.interpret_node(
                node.with_children(_ONE, *node.children[:-2], density), context
            )
        return self._interpret_children(
            node.with_children(*_replace_dots(node.children, "Π")), context
        )

    def _interpret_list(self, node: Node, context: Context) -> Node:
        """The items of a tuple, row or matrix. The evaluator fills in any dots."""
        return node.map_children(
            lambda child: child if child.kind == "dots" else self.interpret_node(child, context)
        )

    _interpret_matrix = _interpret_list

    def _interpret_row(self, node: Node, context: Context) -> Node:
        has_blocks = any(item.kind == "transpose" or is_bold(item.text) for item in node.walk())
        return self._interpret_list(node, replace(context, is_matrix=has_blocks))

    _interpret_tuple = _interpret_row

    def _interpret_series(self, node: Node, context: Context) -> Node:
        lower, upper, body = node.children
        is_exclusion = lower.kind == "clause" and lower.text == "≠" and node.text == "Σ"
        if lower.text == "∈" and is_plain_symbol(lower.children[1]):  # any set of rows will do
            lower = lower.children[0]
        if lower.kind == "clause" and lower.text != "=" and not is_exclusion:
            raise FormulaError("the range of this sum is not an interval")
        if lower.kind == "tuple":
            for item in reversed(lower.children):
                body = node.with_children(item, upper, body)
            return self.interpret_node(body, context)
        unbound = [name for name in find_free_indices(body) if name not in context.bindings]
        name = next(iter(get_series_indices(lower) or unbound or find_free_indices(body)), "i")
        has_first = lower.kind == "number" or (lower.kind == "clause" and not is_exclusion)
        first = (lower.children or [lower])[-1] if has_first else _ONE
        last = _ROW_COUNT if upper.kind == "blank" else self.resolver.resolve_index(upper, context)
        is_implicit = all(item.key != name for item in body.walk())

        def interpret_term(index: Node) -> Node:
            return self.interpret_node(body, _enter_sum(context, name, index, is_implicit))

        index = _create_index(context)
        clause = build_node("clause", index, self.resolver.resolve_index(first, context), text="=")
        series = node.with_children(clause, last, interpret_term(index))
        if is_exclusion:
            excluded = interpret_term(self.resolver.resolve_index(lower.children[1], context))
            return build_node("sum", series, build_node("minus", excluded))
        return series

    def _average_rows(self, context: Context, interpret_term: Callable[[Context], Node]) -> Node:
        index = _create_index(context)
        return _build_average(
            index, _ROW_COUNT, interpret_term(_enter_sum(context, "i", index, True))
        )

    def _interpret_element(self, node: Node, context: Context) -> Node:
        base, subscript = node.children
        _, indices = split_indices(build_node("subscript", base, subscript), context.bindings)
        if not indices or any(item.kind == "product" for item in indices):
            return self.interpret_node(base, context)  # a label, such as the dimensions
        resolved = (self.resolver.resolve_index(index, context) for index in indices)
        return node.with_children(
            self.interpret_node(base, context), build_node("tuple", *resolved)
        )

    def _interpret_call(self, node: Node, context: Context) -> Node:
        head, *arguments = node.children
        if is_moment(node):
            return self._interpret_moment(node, context)
        if head.kind == "prime" and len(arguments) == 1:
            variable = Node("name", "τ′")
            body = node.with_children(head.children[0], variable)
            point = self.interpret_node(arguments[0], context)
            return self._differentiate_at(body, [variable] * int(head.text), point, context)
        return self.resolver.resolve_call(node, context)

    def _interpret_moment(self, node: Node, context: Context) -> Node:
        """A moment is over the errors, with the inputs fixed, or over the rows of the data."""
        head, first, *others = node.children
        name = get_plain_key(head)
        second = others.pop(0) if name == "Cov" and others and not node.text else first
        is_of_input = _is_input_only(first, context) or _is_input_only(second, context)
        kinds = ["errors"] * (bool(others) or not is_of_input) + ["rows", "sample"] * (not others)
        kind = self.reading.choose_option(MOMENTS, kinds)
        if kind != self.reading.options.get(MOMENTS, [kind])[0]:
            raise FormulaError("its moments are of different kinds")
        context = replace(context, in_moment=True)

        def compute_mean(*factors: Node) -> Node:
            def interpret_term(inner: Context) -> Node:
                left, *right = (self.interpret_node(factor, inner) for factor in factors)
                if right and not is_bold(left.key + right[0].key) and first is second:
                    return build_node("power", left, Node("number", "2"))
                return build_node("product", left, _build_transpose(right[0])) if right else left

            if kind != "errors":
                return self._average_rows(context, interpret_term)
            index, outcome = _create_index(context), create_variable("outcome")
            term = interpret_term(replace(context, depth=context.depth + 1))
            at_outcome = build_node("at", term, build_node("clause", outcome, index, text="="))
            return _build_average(index, create_variable("outcome_count"), at_outcome)

        if name == "E":
            return compute_mean(first)
        if first is second and not is_bold((mean := compute_mean(first)).key):
            mean_product = build_node("power", mean, Node("number", "2"))
        else:
            mean_product = build_node(
                "product", compute_mean(first), _build_transpose(compute_mean(second))
            )
        covariance = build_node(
            "sum", compute_mean(first, second), build_node("minus", mean_product)
        )
        if kind == "sample":
            degrees = build_node("sum", _ROW_COUNT, build_node("minus", _ONE))
            covariance = build_node(
                "quotient", build_node("product", _ROW_COUNT, covariance), degrees
            )
        return build_node("root", covariance, text="2") if name == "SD" else covariance

    def _interpret_derivative(self, node: Node, context: Context) -> Node:
        body, *variables = node.children
        if variables[0].kind == "blank":
            variables = [_infer_gradient_variable(node)] * len(variables)
        resolved = [self.interpret_node(variable, context) for variable in variables]
        if not all(map(_is_assignable, resolved)):
            if len({variable.key for variable in variables}) > 1:
                raise FormulaError("the variables of this derivative depend on others")
            return self._differentiate_at(body, variables, resolved[0], context)
        function = self.interpret_node(body, context)
        names = {get_variable_name(item) for item in function.walk()} - {""}
        targets = {get_variable_name(item) for variable in resolved for item in variable.walk()}
        if is_definable(body) and all(map(is_free_variable, names)) and names.isdisjoint(targets):
            raise FormulaError(f"{format_span(body.span)} is not defined")
        return node.with_children(function, *resolved)

    def _differentiate_at(
        self, body: Node, variables: list[Node], point: Node, context: Context
    ) -> Node:
        variable, inner = bind_variable(variables[0], context, is_bold(point.key))
        function = self.interpret_node(body, inner)
        if variable.key not in function.key:
            raise FormulaError(f"{format_span(body.span)} is not defined in terms of its variable")
        derivative = build_node("derivative", function, *[variable] * len(variables))
        return build_node("at", derivative, build_node("clause", variable, point, text="="))

    def _interpret_at(self, node: Node, context: Context) -> Node:
        body, condition = node.children
        clauses = condition.children if condition.kind == "tuple" else [condition]
        resolved = [self._interpret_children(clause, context) for clause in clauses]
        if not all(item.text == "=" and _is_assignable(item.children[0]) for item in resolved):
            raise FormulaError("the point of evaluation is not clear")
        return node.with_children(
            self.interpret_node(body, context), build_node("tuple", *resolved)
        )

    def _interpret_integral(self, node: Node, context: Context) -> Node:
        symbol, *limits, body = node.children
        variable, inner = bind_variable(symbol, context)
        resolved = [self.interpret_node(limit, context) for limit in limits]
        function = self.interpret_node(body, inner)
        if node.kind == "limit" and symbol.key in ("n", "N") and "@" in function.key:
            raise FormulaError("a limit in the sample size is not computed")
        return node.with_children(variable, *resolved, function)

    _interpret_limit = _interpret_integral


def _is_input_only(node: Node, context: Context) -> bool:
    """Whether a bare x is the only thing that can vary, so that it cannot be meant as fixed."""
    if context.is_matrix:
        return node.key in ("x", "X")
    stems = {item.children[0] for item in node.walk() if item.kind in ("subscript", "accent")}
    letters = {item.text for item in node.walk() if item not in stems}
    has_response = any(item.text in ("hat", *"yYεeuU") for item in node.walk())
    return not letters.isdisjoint("xX") and not has_response


def _infer_gradient_variable(gradient: Node) -> Node:
    """A bare ∇ differentiates by the one coefficient vector that its formula has."""
    letters = {GREEK.get(name, name) for name in _COEFFICIENT_VECTOR.findall(gradient.span[2])}
    if len(letters) != 1:
        raise FormulaError("the variable of this gradient is not stated")
    return Node("name", letters.pop())


def _build_normal_density(value: Node, mean: Node, variance: Node) -> Node:
    """N(y; μ, σ²), in terms of the standard normal density."""
    deviation = build_node("root", variance, text="2")
    score = build_node("quotient", build_node("sum", value, build_node("minus", mean)), deviation)
    return build_node("quotient", build_node("function", score, text="normal density"), deviation)


def _build_transpose(node: Node) -> Node:
    has_matrix = is_bold(node.key) or any(
        item.kind in ("matrix", "tuple") and (item.text or item.kind == "matrix")
        for item in node.walk()
    )
    return build_node("transpose", node) if has_matrix else node


def _create_index(context: Context) -> Node:
    if context.depth >= _MAX_DEPTH:
        raise FormulaError(f"sums are nested more than {_MAX_DEPTH} deep")
    return Node("name", f"index{context.depth}")


def bind_variable(symbol: Node, context: Context, is_vector: bool = False) -> tuple[Node, Context]:
    variable = Node("name", "𝐯" * is_vector + _create_index(context).text)
    bindings = {**context.bindings, get_plain_key(symbol): variable}
    return variable, replace(context, bindings=bindings, depth=context.depth + 1)


def _enter_sum(context: Context, name: str, index: Node, is_implicit: bool) -> Context:
    return replace(
        context,
        bindings={**context.bindings, name: index},
        row=index,
        data_row=index if is_implicit else context.data_row,
        has_implicit_index=is_implicit,
        depth=context.depth + 1,
    )


def _build_average(index: Node, count: Node, term: Node) -> Node:
    total = build_node("series", build_node("clause", index, _ONE, text="="), count, term, text="Σ")
    return build_node("quotient", total, count)


def _is_assignable(node: Node) -> bool:
    if node.kind in ("subscript", "transpose") or (
        node.kind == "power" and node.children[1].key == "2"
    ):
        return _is_assignable(node.children[0])
    return bool(get_variable_name(node))


def _replace_dots(items: tuple[Node, ...], operator: str) -> tuple[Node, ...]:
    """Turn `a₂ + … + aₙ` into a series, before its terms are interpreted in different ways."""
    for position, item in enumerate(items):
        dots = item
        following = items[position + 1 :]
        if dots.kind == "product" and dots.children[0].kind == "dots":  # the last + is missing
            dots, *factors = dots.children
            following = (
                factors[0] if len(factors) == 1 else build_node("product", *factors),
                *following,
            )
        if dots.kind == "dots" and position and following:
            term, first, last = infer_general_term(items[position - 1], following[0], dots)
            clause = build_node("clause", create_counter(dots), first, text="=")
            series = build_node("series", clause, last, term, text=operator)
            return *items[: position - 1], series, *_replace_dots(following[1:], operator)
    return items
