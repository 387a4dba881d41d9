"""Names and calls, which only the vocabulary can tell from products."""

from typing import TYPE_CHECKING

from fitline.formula import lexicon
from fitline.formula.bold import is_bold, to_bold, to_plain
from fitline.formula.constructs import parse_limit
from fitline.formula.lexicon import BRACKETS, OPERAND_KINDS
from fitline.formula.scripts import parse_scripts
from fitline.formula.tokenizer import Token
from fitline.formula.tree import BLANK, SYMBOL_KINDS, Node

if TYPE_CHECKING:
    from fitline.formula.parser import Parser


def is_function(parser: Parser, head: Node) -> bool:
    if head.kind == "prime" or (head.kind == "name" and head.text in lexicon.MOMENTS):
        return True
    if head.kind not in SYMBOL_KINDS or parser.peek_kind(-1) in (")", "]"):
        return False
    _remove_data_arguments(parser, head)
    argument_count = 1 + parser.count_in_group(parser.index + 1, ",", "given")
    if parser.vocabulary.has_function(head, argument_count):
        return True
    # RSS(β) is a call, and RSS(1 − R²) a product.
    return parser.vocabulary.has_vector_function(head, argument_count) and any(
        _is_vector_letter(parser, parser.tokens[index])
        for index in range(
            parser.index, max(parser.iter_group_positions(parser.index + 1), default=0) + 1
        )
    )


def _remove_data_arguments(parser: Parser, head: Node) -> None:
    """L(β, σ² | y, X) is L(β, σ²), since every function depends on the data."""
    positions = list(parser.iter_group_positions(parser.index + 1))
    argument_count = 1
    for position in positions:
        token = parser.tokens[position]
        if token.kind in ("given", "|") or token.text == ";":
            tail = parser.tokens[position + 1 : positions[-1] + 1]
            is_known = parser.vocabulary.has_function(head, argument_count)
            is_known |= parser.vocabulary.has_vector_function(head, argument_count)
            if is_known and tail and all(_is_data_token(parser, item) for item in tail):
                del parser.tokens[position : positions[-1] + 1]
            return
        argument_count += token.kind == ","


def _is_data_token(parser: Parser, token: Token) -> bool:
    """Whether this is a comma, or the letter of a column of data."""
    letter = Node("name", to_plain(token.text))
    element = Node("subscript", "", (letter, Node("name", "i")))
    return token.kind == "," or bool(
        parser.vocabulary.get_definition(letter) and parser.vocabulary.get_family(element)
    )


def _is_vector_letter(parser: Parser, token: Token) -> bool:
    if token.kind != "letter":
        return False
    plain, bold = Node("name", token.text), Node("name", to_bold(token.text))
    return is_bold(token.text) or bool(
        parser.vocabulary.get_definition(bold) and not parser.vocabulary.get_definition(plain)
    )


def parse_call(parser: Parser, start: int, head: Node) -> Node:
    opener = parser.expect(*BRACKETS)
    has_comma = parser.count_in_group(parser.index, ",")
    if parser.peek_kind() == "*" and parser.peek_kind(1) in BRACKETS[opener.kind]:  # f(·)
        parser.index += 1
        arguments = [BLANK]
    else:
        arguments = parser.parse_list(parser.parse_clause)
    parser.expect(BRACKETS[opener.kind][0])
    text = "conditional" if head.key == "Cov" and not has_comma and arguments[1:] else ""
    return parser.create_node("call", start, head, *arguments, text=text)


def _parse_word(parser: Parser) -> str:
    """Consume one name. Bare letters make a word, such as RSS, if the vocabulary has it."""
    letters: list[str] = []
    while len(letters) < 8 and parser.peek_kind(len(letters)) == "letter":
        letters.append(parser.peek(len(letters)).text)
    for size in range(len(letters), 1, -1):
        word = to_plain("".join(letters[:size]))
        if parser.peek_kind(size) == "(":
            word = lexicon.SYNONYMS.get(word, word)
        is_product = word in ("tr", "Tr") and parser.peek_kind(size) not in BRACKETS
        if (word in lexicon.BUILT_IN_NAMES and not is_product) or parser.vocabulary.has_letters(
            word
        ):
            parser.index += size
            return word
    return parser.expect("letter", "word").text


def parse_named(parser: Parser) -> Node:
    start, name = parser.index, _parse_word(parser)
    if name == "arg" and parser.matches("word"):
        name += _parse_word(parser)
    is_operator = parser.peek_kind() not in ("}", "^") or parser.peek_kind(-2) != "{"  # not x_{min}
    if name in lexicon.EXTREMES and is_operator:
        domain = parse_scripts(parser).get("_", BLANK)
        return parser.create_node("extreme", start, domain, parser.parse_operand(), text=name)
    if name == "lim":
        return parse_limit(parser, start)
    if to_plain(name) in lexicon.LETTER_FUNCTIONS and (function := _resolve_letter(parser, name)):
        if function not in lexicon.MOMENTS:
            return _parse_function(parser, start, function)
        name = function
    if to_plain(name) == "E":
        name = "E"
    is_redefined = len(name) > 1 and parser.vocabulary.get_definition(Node("name", name))
    if name in lexicon.FUNCTIONS and not (is_redefined and parser.peek_kind() not in BRACKETS):
        return _parse_function(parser, start, name)
    return parser.create_node("name", start, text=name)


def _resolve_letter(parser: Parser, letter: str) -> str | None:
    """Γ, Φ and V name functions if a bracket follows, unless the notation defines them."""
    symbol = Node("name", letter)
    if parser.vocabulary.get_definition(symbol) or parser.vocabulary.has_function(symbol, 1):
        return None
    if (
        letter == "Φ"
        and parser.matches("^", "{", "-", "number", "}")
        and parser.peek(3).text == "1"
    ):
        parser.index += 5
        return "normal quantile"
    return lexicon.LETTER_FUNCTIONS[to_plain(letter)] if parser.peek_kind() in BRACKETS else None


def _parse_function(parser: Parser, start: int, name: str) -> Node:
    base = parser.parse_argument() if name == "log" and parser.accept("_") else None
    has_exponent = parser.matches("^", "{", "number", "}") and parser.accept("^")  # sin² x
    exponent = parser.parse_argument() if has_exponent else None
    operand_start = parser.index
    if parser.peek_kind() in BRACKETS:
        is_placeholder = parser.matches("(", "*", ")")
        parser.index += 3 * is_placeholder
        operand = BLANK if is_placeholder else parser.parse_atom()
    elif parser.starts_operand():
        factors = parser.parse_factors(until=("word", "Σ", "Π", "frac", "∫"))
        operand = parser.create_product(operand_start, factors)
    else:
        operand = BLANK
    value = parser.create_node("function", start, operand, text=lexicon.ALIASES.get(name, name))
    if base and base.key != "e":
        value = parser.create_node("quotient", start, value, value.with_children(base))
    return parser.create_node("power", start, value, exponent) if exponent else value


def is_sigma_letter(parser: Parser) -> bool:
    """\\Sigma is a sum only if a term follows it, and an upper limit needs a lower one."""
    kinds = (parser.tokens[index].kind for index in parser.iter_group_positions(parser.index + 1))
    scripts = ""
    for kind in kinds:
        if kind in ("_", "^"):
            scripts += kind
        elif kind != "}":  # a closer stands for its whole group
            return scripts == "^" or kind not in {*OPERAND_KINDS, *lexicon.CLOSERS, "|", "‖"}
    return True
