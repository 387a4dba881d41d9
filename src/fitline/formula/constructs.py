"""Constructs with a syntax of their own: derivatives, integrals, limits, norms and environments."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fitline.formula.bold import to_plain
from fitline.formula.errors import MAX_DERIVATIVE_ORDER, FormulaError
from fitline.formula.scripts import parse_postfix, parse_scripts
from fitline.formula.tree import BLANK, Node

if TYPE_CHECKING:
    from fitline.formula.parser import Parser

_SIDES_BY_ARROW = {"→": "", "↓": "+", "↑": "-"}
_NORM_ORDERS = ("1", "2", "∞", "F")
_DEFAULT_CASES = ("otherwise", "else", "elsewhere")


def _is_differential(parser: Parser, offset: int) -> bool:
    token = parser.peek(offset)
    is_d = token.kind == "letter" and token.text == "d" and parser.peek_kind(offset + 1) != "_"
    return token.kind == "∂" or is_d


def parse_derivative(parser: Parser) -> Node | None:
    """Parse ∂f/∂x, as a fraction or with a slash. For anything else, consume nothing."""
    start, is_fraction = parser.index, parser.matches("frac")
    if not _is_differential(parser, 2 * is_fraction):
        return None
    divider_kind = "}" if is_fraction else "/"
    dividers = (
        index - start
        for index in parser.iter_group_positions(start + is_fraction)
        if parser.tokens[index].kind in ("}", "/", "relation", "+", "-", "end")
    )
    divider = next(dividers, 0)
    if parser.peek_kind(divider) != divider_kind:
        return None
    if not _is_differential(parser, divider + 1 + is_fraction):
        return None
    parser.index += 1 + 2 * is_fraction
    order = parse_scripts(parser).get("^", Node("number", "1")).key
    body = None if parser.matches(divider_kind) else parser.parse_implicit_product()
    parser.expect(divider_kind)
    parser.index += is_fraction
    variables = []
    while _is_differential(parser, 0):
        parser.index += 1
        variables.append(_parse_variable(parser))
    if is_fraction:
        parser.expect("}")
    # ∂σ² is one variable in a first derivative, and σ twice in a second.
    if order in tuple("23456789") and len(variables) == 1 and variables[0].kind == "power":
        variable, exponent = variables[0].children
        variables = [variable] * int(order) if exponent.key == order else []
    if not variables or order != str(len(variables)):
        message = "the order of this derivative differs between numerator and denominator"
        raise FormulaError(message, parser.tokens[start].start, parser.peek(-1).end)
    if len(variables) > MAX_DERIVATIVE_ORDER:
        message = f"the order of this derivative is {order}: the limit is {MAX_DERIVATIVE_ORDER}"
        raise FormulaError(message, parser.tokens[start].start, parser.peek(-1).end)
    return parser.create_node("derivative", start, body or parser.parse_operand(), *variables)


def _parse_variable(parser: Parser) -> Node:
    parser.depth += 1
    parser.check_depth(parser.depth)
    variable = parse_postfix(parser, parser.index, parser.parse_atom())
    parser.depth -= 1
    return variable


def _parse_gradient(parser: Parser) -> Node:
    """∇f is ∂f/∂v and ∇²f is ∂²f/∂v∂vᵀ, where v is the subscript or the argument of f."""
    start = parser.index
    parser.expect("∇")
    scripts = parse_scripts(parser)
    body = parser.parse_operand()
    variable = scripts.get("_", body.children[1] if body.kind == "call" else BLANK)
    if "^" in scripts and scripts["^"].key != "2":
        raise FormulaError(r"the only power of \nabla is 2", *scripts["^"].span)
    hessian_variable = [Node("transpose", "", (variable,), variable.span)] * ("^" in scripts)
    return parser.create_node("derivative", start, body, variable, *hessian_variable, text="∇")


def _parse_integral(parser: Parser) -> Node:
    """The children are the variable, the lower and upper limits, and the integrand."""
    start = parser.index
    parser.expect("∫")
    limits = parse_scripts(parser)
    lower, upper = limits.get("_", BLANK), limits.get("^", BLANK)
    if lower.key == "R" and upper is BLANK:
        upper = Node("name", "∞", span=lower.span)
        lower = Node("minus", "", (upper,), lower.span)
    if parser.matches("frac", "{", "letter", "letter", "}") and _is_differential(parser, 2):
        parser.index += 3  # ∫ dx / f(x)
        variable = _parse_variable(parser)
        parser.expect("}")
        one = Node("number", "1", span=variable.span)
        body = parser.create_node("quotient", start, one, parser.parse_argument())
        return parser.create_node("integral", start, variable, lower, upper, body)
    _mark_differential(parser, start)
    is_empty = parser.matches("differential")
    body = parser.create_node("number", start, text="1") if is_empty else parser.parse_sum()
    parser.expect("differential")
    return parser.create_node("integral", start, _parse_variable(parser), lower, upper, body)


def _mark_differential(parser: Parser, integral_index: int) -> None:
    """Retag the d that ends this integral, so that it is not parsed as a factor."""
    open_integrals = 1
    for index in parser.iter_group_positions(parser.index):
        token, offset = parser.tokens[index], index - parser.index
        is_d = _is_differential(parser, offset) and parser.peek_kind(offset + 1) in (
            "letter",
            "hat",
        )
        open_integrals += (token.kind == "∫") - is_d
        if token.kind == "relation":
            break
        if not open_integrals:
            parser.tokens[index] = token._replace(kind="differential")
            return
    sign = parser.tokens[integral_index]
    raise FormulaError("this integral needs a differential, such as dx", sign.start, sign.end)


def parse_limit(parser: Parser, start: int) -> Node:
    """The children are the variable, its target and the body. The text is the side, if any."""
    if not parser.matches("_", "{"):
        return parser.create_node("limit", start, BLANK, BLANK, parser.parse_operand())
    parser.index += 2
    variable = _parse_variable(parser)
    side = _SIDES_BY_ARROW.get(parser.peek().text)
    if side is None:
        raise parser.create_error(r"a limit has the form \lim_{x \to 0}")
    parser.index += 1
    end = max(parser.iter_group_positions(parser.index), default=0) + 1
    if [token.kind for token in parser.tokens[end - 4 : end]] in (list("^{+}"), list("^{-}")):
        side = parser.tokens[end - 2].kind
        del parser.tokens[end - 4 : end]
    target = parser.parse_sum()
    parser.expect("}")
    return parser.create_node("limit", start, variable, target, parser.parse_operand(), text=side)


def _parse_norm(parser: Parser) -> Node:
    start = parser.index
    parser.index += 1
    operand = parser.parse_between_bars("‖", "⟫")
    if parser.matches("^", "{", "number", "}", "_", "{") and parser.peek_kind(7) == "}":
        scripts = parser.tokens[parser.index : parser.index + 8]
        parser.tokens[parser.index : parser.index + 8] = scripts[4:] + scripts[:4]
    order = ""
    if parser.accept("_"):
        subscript = parser.parse_argument()
        order = to_plain(subscript.key)
        if order not in _NORM_ORDERS:
            raise FormulaError("the order of a norm must be 1, 2, ∞ or F", *subscript.span)
    return parser.create_node("norm", start, operand, text=order)


def _parse_inner_product(parser: Parser) -> Node:
    start = parser.index
    parser.index += 1
    operands = parser.parse_list(parser.parse_sum)
    if len(operands) != 2:
        raise parser.create_error("an inner product has two operands")
    parser.expect("rangle")
    return parser.create_node("dot", start, *operands)


def _parse_environment(parser: Parser) -> Node:
    start, name = parser.index, parser.expect("begin").text
    outer_bar, parser.open_bar = parser.open_bar, ""
    rows = []
    while not parser.accept("end environment"):
        rows.append(_parse_case(parser) if name == "cases" else _parse_matrix_row(parser))
        if not parser.matches("end environment"):
            parser.expect("next row")
    parser.open_bar = outer_bar
    if not rows:
        raise FormulaError(f"this {name} is empty", parser.tokens[start].start, parser.peek(-1).end)
    node = parser.create_node("cases" if name == "cases" else "matrix", start, *rows)
    return parser.create_node("function", start, node, text="det") if name == "vmatrix" else node


def _parse_matrix_row(parser: Parser) -> Node:
    start, cells = parser.index, []
    while True:
        is_empty = parser.peek_kind() in ("next cell", "next row", "end environment")
        cells.append(BLANK if is_empty else parser.parse_sum())
        if not parser.accept("next cell"):
            break
    if {cell.kind for cell in cells} - {"blank"} == {"dots"}:
        return parser.create_node("dots", start)
    return parser.create_node("row", start, *cells)


def _parse_case(parser: Parser) -> Node:
    """The children are the value and its condition, which is blank for "otherwise"."""
    start, value = parser.index, parser.parse_sum()
    parser.accept(",")
    parser.expect("next cell")
    word = parser.peek().text.strip(" .,").lower() if parser.matches("word") else ""
    if word in _DEFAULT_CASES:
        parser.index += 1
        condition = BLANK
    else:
        parser.index += word in ("if", "for", "when")
        condition = _parse_case_condition(parser)
    parser.accept(",", ".")
    return parser.create_node("case", start, value, condition)


def _parse_case_condition(parser: Parser) -> Node:
    """Comparisons joined by "and" and "or", as alternatives that each hold several clauses."""
    start = parser.index
    alternatives: list[list[Node]] = [[]]
    for index in parser.iter_group_positions(start):
        token = parser.tokens[index]
        if token.kind == "next row":
            break
        if token.kind == "word" and token.text in ("and", "or"):
            parser.tokens[index] = token._replace(kind=token.text)
    while True:
        chain = parser.parse_chain()
        if not chain.operators:
            raise FormulaError("a case needs a condition, such as x > 0", *chain.span)
        alternatives[-1] += [
            Node("clause", operator, (left, right), chain.span)
            for left, operator, right in chain.get_adjacent_pairs()
        ]
        if parser.accept("or"):
            alternatives.append([])
        elif not parser.accept("and"):
            conjunctions = (parser.create_node("all", start, *item) for item in alternatives)
            return parser.create_node("any", start, *conjunctions)


PREFIX_PARSERS: dict[str, Callable[[Parser], Node]] = {
    "∇": _parse_gradient,
    "∫": _parse_integral,
    "‖": _parse_norm,
    "⟪": _parse_norm,
    "langle": _parse_inner_product,
    "begin": _parse_environment,
}
