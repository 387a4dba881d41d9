"""Numerals typed into Python where a reader sees them: comments, docstrings and printed strings."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import NamedTuple

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.numerals import find_numerals, find_phrases, find_unicode_numerals, is_within

# Their arguments are looked for, not written out.
_SEARCH_METHODS = {
    "strip",
    "lstrip",
    "rstrip",
    "split",
    "rsplit",
    "partition",
    "startswith",
    "endswith",
}
_SEARCH_METHODS |= {"removeprefix", "removesuffix", "count", "index", "find", "ljust", "rjust"}
NOTE_MARKER = re.compile(r"(?:(?<=[#/*;%-] )|(?<=[#/]))\(\d+\)")  # Material's marker for a note
_COLOUR = re.compile(r"colors?$|^[ef]?c$")  # matplotlib takes "0.5" for a grey
_FIELD = re.compile(r"\{[\w.\[\]]*(?:![rsa])?(?::[^{}]*)?\}|%[-+0#]*\d*(?:\.\d+)?[sdfeg]|\n")


class CodeSource(NamedTuple):
    path: str
    line: int  # on which the code starts
    code: str


class Literal(NamedTuple):
    text: str
    location: SourceLocation


def _find_uncited_numerals(text: str, phrases: Sequence[str]) -> Iterator[tuple[int, int]]:
    cited = find_phrases(text, phrases) if re.search(r"\d", text) else []
    yield from ((n.start, n.end) for n in find_numerals(text) if not is_within(n, cited))
    yield from ((offset, offset + 1) for offset in find_unicode_numerals(text))


def check_comments(source: CodeSource, phrases: Sequence[str]) -> Iterator[Diagnostic]:
    """Comments and docstrings are never run, so nothing can vouch for a numeral in one."""
    previous = tokenize.NEWLINE
    for token in tokenize.generate_tokens(io.StringIO(source.code).readline):
        starts_statement = previous in (tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)
        if token.type == tokenize.COMMENT or (token.type == tokenize.STRING and starts_statement):
            row, column = token.start
            for offset, text in enumerate(token.string.split("\n")):
                unmarked = NOTE_MARKER.sub(lambda marker: " " * len(marker[0]), text)
                for start, end in _find_uncited_numerals(unmarked, phrases):
                    first = 1 + start + (0 if offset else column)
                    location = SourceLocation(
                        source.path, source.line + row - 1 + offset, first, end - start
                    )
                    message = "in a comment is not checked: print the value, or say it on the page"
                    yield Diagnostic(location, f"{text[start:end]} {message}", "typed-constant")
        if token.type not in (tokenize.COMMENT, tokenize.NL):
            previous = token.type


def _find_printable_constants(node: ast.AST) -> Iterator[ast.Constant]:
    """The constants that could be written out as they stand."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Constant(value=str()):
            yield node
        case ast.FormattedValue(value=value) | ast.Subscript(value=value):
            children = [value]
        case ast.keyword(arg=str(name)) if _COLOUR.search(name):
            return
        case ast.Compare() | ast.Expr(value=ast.Constant()):
            return
        case ast.Call(func=ast.Attribute(attr=method) as function) if method in _SEARCH_METHODS:
            children = [function]
        case ast.Call(func=ast.Attribute(attr="replace") as function, args=arguments):
            children = [function, *arguments[1:]]
    for child in children:
        yield from _find_printable_constants(child)


def _list_formatted_operands(node: ast.AST) -> list[ast.expr]:
    """The expressions that this node turns into text."""
    match node:
        case ast.FormattedValue(value=value):
            return [value]
        case ast.Call(
            func=ast.Name(id="print" | "pprint" | "display") | ast.Attribute(attr="pprint"),
            args=arguments,
        ):
            return arguments
        case ast.Call(func=ast.Name(id="str" | "repr" | "format"), args=arguments):
            return arguments[:1]
        case ast.Call(func=ast.Attribute(attr="format"), args=arguments, keywords=keywords):
            return [*arguments, *(keyword.value for keyword in keywords)]
        case ast.BinOp(left=ast.Constant(value=str()), op=ast.Mod(), right=right):
            return [right]
    return []


def _list_numeric_constants(node: ast.expr) -> Iterator[tuple[ast.expr, float]]:
    """The numbers that an expression is, or lists, when it computes nothing."""
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            yield node, number
        case ast.UnaryOp(operand=inner) | ast.Starred(value=inner):
            yield from _list_numeric_constants(inner)
        case ast.Call(func=ast.Name(id="round" | "float" | "int" | "abs"), args=[inner, *_]):
            yield from _list_numeric_constants(inner)
        case ast.Tuple(elts=items) | ast.List(elts=items) | ast.Dict(values=items):
            for item in items:
                yield from _list_numeric_constants(item)


@lru_cache(maxsize=512)
def _list_printed_constants(source: CodeSource) -> list[tuple[float, SourceLocation]]:
    return [
        (number, SourceLocation(source.path, source.line + node.lineno - 1, node.col_offset + 1))
        for parent in ast.walk(_parse_code(source.code))
        for operand in _list_formatted_operands(parent)
        for node, number in _list_numeric_constants(operand)
    ]


def _is_rounding_of(numeral: str, number: float) -> bool:
    """Whether a format could print `number` as `numeral`, ignoring signs."""
    digits = numeral.strip("-−% ").replace(",", "").replace("−", "-")
    try:
        shown = Decimal(digits)
    except InvalidOperation:
        return False
    half_unit = Decimal(5).scaleb(int(shown.as_tuple().exponent) - 1)
    scales = (1, 100) if numeral.endswith("%") else (1,)
    return any(abs(Decimal(number) * scale - shown) <= half_unit for scale in scales)


@lru_cache(maxsize=64)
def _parse_code(code: str) -> ast.Module:
    try:
        return ast.parse(code)
    except SyntaxError:  # it ran, so this is a notebook with IPython's %commands in it
        return ast.parse(re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", code))


@lru_cache(maxsize=512)
def list_literals(source: CodeSource) -> list[Literal]:
    """The fixed parts of the code's strings, with their locations."""
    found = []
    lines = source.code.split("\n")
    for constant in _find_printable_constants(_parse_code(source.code)):
        for part in filter(None, map(str.strip, _FIELD.split(str(constant.value)))):
            rows = range(constant.lineno, (constant.end_lineno or constant.lineno) + 1)
            row = next((row for row in rows if part in lines[row - 1]), constant.lineno)
            column = lines[row - 1].find(part)
            width = len(part) if column >= 0 else 0
            location = SourceLocation(source.path, source.line + row - 1, max(column, 0) + 1, width)
            found.append(Literal(part, location))
    return found


def find_typed_numerals(
    shown: str, plain: str, sources: Sequence[CodeSource], phrases: Sequence[str]
) -> tuple[list[Diagnostic], int]:
    """Diagnostics for the numerals that were typed into a string, and the count of those computed.

    `plain` is `shown`, less any part that is checked in another way.
    """
    numerals = list(_find_uncited_numerals(plain, phrases))
    diagnostics, typed = [], set()
    for source in sources if numerals else []:
        for number, location in _list_printed_constants(source):
            for start, end in numerals:
                if _is_rounding_of(shown[start:end], number):
                    message = f"{number} is printed as if it were computed: compute it"
                    diagnostics.append(Diagnostic(location, message, "typed-constant"))
                    typed.add(start)
        for literal in list_literals(source):
            if not any(map(str.isnumeric, literal.text)):
                continue
            for match in re.finditer(re.escape(literal.text), shown):
                for start, end in numerals:
                    text = shown[start:end]
                    if match.start() <= start and end - text.endswith("%") <= match.end():
                        message = "is typed into a string that is shown: compute it, in an f-string"
                        diagnostics.append(
                            Diagnostic(literal.location, f"{text} {message}", "typed-constant")
                        )
                        typed.add(start)
    return diagnostics, len(numerals) - len(typed)
