"""Expand TeX macros, so that the checker and the typesetter read the same text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from fitline.formula.errors import FormulaError

MAX_EXPANDED_TOKENS = 50_000

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|%[^\n]*|.", re.DOTALL)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|[^a-zA-Z\s])")
_CONTROL_WORD = re.compile(r"\\[a-zA-Z]+")
_DEFINERS = {"newcommand", "renewcommand", "providecommand", "def", "DeclareMathOperator"}


@dataclass(frozen=True)
class Macro:
    body: str
    parameter_count: int = 0
    default_argument: str | None = None  # if set, the first parameter is optional


def expand_macros(tex: str, macros: Mapping[str, Macro]) -> tuple[str, Mapping[str, Macro]]:
    """Return `tex` with definitions removed and macros expanded, and the macros now in force.

    Macros are keyed by name, without the backslash. The result has as many lines as `tex`.
    """
    names = {command[1:] for command in _COMMAND.findall(tex)}
    if not any(name in macros or name in _DEFINERS for name in names):
        return tex, macros
    expander = _Expander(tex, dict(macros))
    return expander.expand(), expander.macros


def parse_macro_definitions(definitions: Mapping[str, object]) -> dict[str, Macro]:
    """Read MathJax's `tex.macros`: each value is `body`, `[body, count]` or with a default."""
    macros = {}
    for key, definition in definitions.items():
        name = str(key).removeprefix("\\")
        if not _COMMAND.fullmatch("\\" + name):
            raise FormulaError(f"the macro name {key} must consist of letters")
        match definition:
            case str(body) | [str(body)]:
                macros[name] = _create_macro(name, body, 0, None)
            case [str(body), int(count)]:
                macros[name] = _create_macro(name, body, count, None)
            case [str(body), int(count), str(default)]:
                macros[name] = _create_macro(name, body, count, default)
            case _:
                raise FormulaError(
                    f"the macro {key} must be TeX, [TeX, parameter count] "
                    "or [TeX, parameter count, default argument]"
                )
    return macros


def _create_macro(name: str, body: str, count: int, default: str | None) -> Macro:
    if not (default is not None) <= count <= 9:
        minimum = int(default is not None)
        raise FormulaError(f"\\{name} has {count} parameters: the range is {minimum} to 9")
    for number in re.findall(r"\\.|##|#([0-9])", body):
        if number and not 1 <= int(number) <= count:
            raise FormulaError(f"\\{name} uses #{number}, but its parameter count is {count}")
    return Macro(body, count, default)


def _split_on_one_line(tex: str) -> list[str]:
    return [token.replace("\n", " ") for token in _TOKEN.findall(tex) if token[0] != "%"]


def _join_tokens(tokens: list[str]) -> str:
    """Concatenate, with a space where a letter would extend the command before it."""
    return "".join(
        " " + token if token[0].isalpha() and _CONTROL_WORD.fullmatch(previous) else token
        for previous, token in zip(["", *tokens], tokens, strict=False)
    )


class _Expander:
    def __init__(self, tex: str, macros: dict[str, Macro]) -> None:
        self.tex, self.macros = tex, macros
        # A stack, with the next token last. Expanded tokens carry the span of their macro call.
        self.pending = [(token[0], *token.span()) for token in _TOKEN.finditer(tex)][::-1]
        self.span = (0, 0)
        self.consumed_line_breaks = 0
        self.expanded_token_count = 0

    def expand(self) -> str:
        output = []
        while self.pending:
            token, start, end = self.pending.pop()
            name = token[1:] if token[0] == "\\" else ""
            if name not in self.macros and name not in _DEFINERS:
                output.append(token)
                continue
            self.span, self.consumed_line_breaks = (start, end), 0
            try:
                tokens = self.read_definition(name) if name in _DEFINERS else self.read_call(name)
            except FormulaError as error:
                raise FormulaError(error.message, start, end, self.tex) from None
            # Line breaks go before the expansion, which may end in a macro that reads on.
            output += ["\n"] * self.consumed_line_breaks
            self.pending += [(token, start, end) for token in reversed(tokens)]
        return _join_tokens(output)

    def pop_token(self) -> str:
        if not self.pending:
            command = self.tex[slice(*self.span)]
            raise FormulaError(f"{command} lacks an argument, or a closing bracket")
        token = self.pending.pop()[0]
        self.consumed_line_breaks += token.count("\n")
        return token.replace("\n", " ")

    def peek_token(self) -> str:
        while self.pending and (self.pending[-1][0].isspace() or self.pending[-1][0][0] == "%"):
            self.pop_token()
        return self.pending[-1][0] if self.pending else ""

    def read_until(self, closer: str) -> list[str]:
        tokens, depth = [], 0
        while (token := self.pop_token()) != closer or depth:
            depth += (token == "{") - (token == "}")
            if token[0] != "%":
                tokens.append(token)
        return tokens

    def read_argument(self) -> list[str]:
        if self.peek_token() == "}":
            raise FormulaError(f"{self.tex[slice(*self.span)]} lacks an argument")
        token = self.pop_token()
        return self.read_until("}") if token == "{" else [token]

    def read_optional_argument(self) -> str | None:
        if self.peek_token() != "[":
            return None
        self.pop_token()
        return _join_tokens(self.read_until("]"))

    def read_definition(self, definer: str) -> list[str]:
        star = self.pop_token() if self.peek_token() == "*" else ""
        command = "".join(self.read_argument()).strip()
        name = command[1:]
        if not _COMMAND.fullmatch(command) or name in _DEFINERS:
            raise FormulaError(f"\\{definer} must be followed by the new command, such as \\bhat")
        count, default = 0, None
        if definer == "def":
            count = self.read_parameter_count(command)
        elif (count_text := self.read_optional_argument()) is not None:
            if not re.fullmatch(r"\s*[0-9]\s*", count_text):
                raise FormulaError(f"the parameter count of {command} must be from 0 to 9")
            count, default = int(count_text), self.read_optional_argument()
        body = _join_tokens(self.read_argument())
        if definer == "DeclareMathOperator":
            body = rf"\operatorname{star}{{{body}}}"
        if definer != "providecommand" or name not in self.macros:
            self.macros[name] = _create_macro(name, body, count, default)
        return []

    def read_parameter_count(self, command: str) -> int:
        count = 0
        while self.peek_token() != "{":
            count += 1
            if self.pop_token() + self.pop_token() != f"#{count}":
                raise FormulaError(f"the parameters of {command} must be #1#2…, with no delimiter")
        return count

    def read_call(self, name: str) -> list[str]:
        macro, arguments = self.macros[name], []
        if macro.default_argument is not None:
            optional = self.read_optional_argument()
            arguments.append(
                _split_on_one_line(macro.default_argument if optional is None else optional)
            )
        arguments += [self.read_argument() for _ in range(macro.parameter_count - len(arguments))]
        tokens: list[str] = []
        body = iter(_split_on_one_line(macro.body))
        for token in body:
            replacement = [token]
            if token == "#":
                following = next(body, "#")
                if following in "123456789"[: len(arguments)]:
                    replacement = arguments[int(following) - 1]
                elif following != "#":  # a colour, such as #c00
                    replacement.append(following)
            tokens += replacement
            self.expanded_token_count += max(len(replacement), 1)
            if self.expanded_token_count > MAX_EXPANDED_TOKENS:
                raise FormulaError(
                    f"\\{name} expands to more than {MAX_EXPANDED_TOKENS:,} tokens: "
                    "check it for recursion"
                )
        return tokens
