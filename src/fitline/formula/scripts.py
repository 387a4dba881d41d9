"""Subscripts, exponents, primes and the other marks that follow an operand."""

from typing import TYPE_CHECKING

from fitline.formula.bold import to_plain
from fitline.formula.errors import FormulaError
from fitline.formula.tree import BLANK, SYMBOL_KINDS, Node, has_bold_symbol
from fitline.formula.vocabulary import DEFINITION_VOCABULARY

if TYPE_CHECKING:
    from fitline.formula.parser import Parser


def parse_scripts(parser: Parser) -> dict[str, Node]:
    scripts: dict[str, Node] = {}
    while script := parser.accept("_", "^"):
        if script.kind in scripts:
            raise FormulaError("two scripts in a row: add brackets", script.start, script.end)
        if parser.matches("{", "*", "}"):
            parser.index += 3
            scripts["*"] = BLANK
        elif script.kind == "^" and _is_bracketed_index(parser):
            scripts["row"] = parser.parse_argument()
        elif script.kind == "_" and _split_dimensions(parser):
            scripts["shape"] = parser.parse_argument()
        else:
            if script.kind == "_" and _is_bracketed_script(parser):
                scripts["()"] = BLANK
            scripts[script.kind] = parser.parse_argument(parser.parse_clause)
    if row := scripts.pop("row", None):  # x^{(i)} is x_i, and x_j^{(i)} is x_{ij}
        column = scripts.get("_")
        scripts["_"] = Node("tuple", "", (row, column), row.span) if column else row
    return scripts


def _split_dimensions(parser: Parser) -> bool:
    """If this script is `rows × columns`, turn its × into a comma."""
    positions = parser.iter_group_positions(parser.index + 1)
    operators = [
        index for index in positions if parser.tokens[index].kind in ("*", ",", "relation")
    ]
    if len(operators) != 1 or parser.tokens[operators[0]].text != "×":
        return False
    parser.tokens[operators[0]] = parser.tokens[operators[0]]._replace(kind=",")
    return True


def _is_bracketed_index(parser: Parser) -> bool:
    return parser.matches("{", "(", "letter", ")", "}") and parser.peek(2).text == "i"


def _is_bracketed_script(parser: Parser) -> bool:
    positions = list(parser.iter_group_positions(parser.index + 1))
    return parser.matches("{", "(") and len(positions) == 1


def parse_postfix(parser: Parser, start: int, base: Node) -> Node:
    """Primes, scripts and factorial signs."""
    is_bracketed = parser.peek_kind(-1) in (")", "]", "⦄")
    base = _parse_primes(parser, start, base)
    scripts = parse_scripts(parser)
    subscript, exponent = scripts.get("_"), scripts.get("^")
    if "*" in scripts:
        base = parser.create_node("accent", start, base, text="star")
    if "()" in scripts and subscript:  # ŷ_{(i)} and ŷ_{(-i)} are one symbol, and not ŷ_i
        base = parser.create_node("accent", start, base, text="bracketed")
        subscript = subscript.children[0] if subscript.kind == "minus" else subscript
    is_compound = is_bracketed and base.kind not in ("tuple", *SYMBOL_KINDS)
    is_inverse = exponent and exponent.key == "minus<1>"
    if subscript and exponent and is_inverse and is_compound:  # (XᵀX)⁻¹ with indices
        base, exponent = parser.create_node("power", start, base, exponent), None
    if subscript and is_compound:
        base = parser.create_node("element", start, base, subscript)
    elif subscript and base.kind == "power":  # {R^2}_adj
        inner = parser.create_node("subscript", start, base.children[0], subscript)
        base = base.with_children(inner, base.children[1])
    elif subscript:
        base = parser.create_node("subscript", start, base, subscript)
    for kind, script in scripts.items():  # in source order, since ᵀ changes the shape
        if kind == "shape":
            base = parser.create_node("shaped", start, base, *script.children)
        elif kind == "^" and exponent:
            base = _apply_exponent(parser, start, base, exponent)
    base = _parse_primes(parser, start, base)
    if parser.accept("!"):
        if parser.matches("!"):
            raise parser.create_error("the checker cannot read a double factorial")
        base = parser.create_node("function", start, base, text="factorial")
        if exponent := parse_scripts(parser).get("^"):
            base = parser.create_node("power", start, base, exponent)
    return base


def _parse_primes(parser: Parser, start: int, base: Node) -> Node:
    """A prime is a derivative on a function, and a transpose on anything else."""
    count = 0
    while count < 3 and parser.accept("'"):
        count += 1
    if not count:
        return base
    is_function = base.kind in SYMBOL_KINDS and parser.vocabulary.has_function(base, 1)
    is_scalar_function = not has_bold_symbol(base) and any(
        node.kind in ("function", "quotient", "root")
        or (node.kind == "power" and node.children[1].kind == "number")
        for node in base.walk()
    )
    if (
        count > 1
        or is_scalar_function
        or (is_function and not has_bold_symbol(base) and not _starts_name(parser))
    ):
        return parser.create_node("prime", start, base, text=str(count))
    return parser.create_node("transpose", start, base)


def _starts_name(parser: Parser) -> bool:
    return parser.peek_kind() in ("letter", "hat", "tilde")


def _apply_exponent(parser: Parser, start: int, base: Node, exponent: Node) -> Node:
    is_negated = exponent.kind == "minus"
    symbol = exponent.children[0] if is_negated else exponent
    letter = to_plain(symbol.key)
    is_variable = parser.vocabulary is not DEFINITION_VOCABULARY and (
        parser.vocabulary.get_definition(symbol)
    )
    is_transpose = (
        letter == "⊤"
        or (letter == "T" and not is_variable)
        or (letter in ("t", "T") and has_bold_symbol(base))
    )
    if not is_transpose:
        return parser.create_node("power", start, base, exponent)
    if is_negated:
        minus_one = exponent.with_children(Node("number", "1", span=symbol.span))
        base = parser.create_node("power", start, base, minus_one)
    return parser.create_node("transpose", start, base)
