"""TeX to tokens, keeping only what the reader sees.

Spacing, sizes, colours, comments and fonts other than bold are dropped, as are braces that are not
an argument, since `{a + b}^2` shows as a + b². Every argument is emitted in braces, so the parser
sees `\\frac12` as `\\frac{1}{2}`.
"""

import re
from typing import NamedTuple
lazy import difflib

from fitline.formula import lexicon
from fitline.formula.bold import to_bold
from fitline.formula.errors import MAX_DEPTH, MAX_LENGTH, FormulaError


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


_LEXEME = re.compile(r"\\[a-zA-Z]+|\\.|&&|:=|\.\.\.|.", re.DOTALL)
_TAIL = r"(?:\.\d+)?(?:[eE][-+]\d+(?![\d.]*[a-zA-Z\\]))?"
_NUMBER = re.compile(rf"(?:\d+(?:(?:\{{,\}}|\\,)\d{{3}}(?!\d))*|(?=\.\d)){_TAIL}", re.ASCII)
# Within brackets a bare comma separates items, and elsewhere it may mark thousands.
_THOUSANDS = re.compile(rf"[1-9]\d{{0,2}}(?:,\d{{3}})+(?!\d){_TAIL}", re.ASCII)
_POWER_OF_TEN = re.compile(
    r"\s*(?:\\times|\\cdot|×)\s*10\s*\^\s*(?:\{\s*([-−+]?\d{1,3})\s*\}|(\d))", re.ASCII
)
_TRAILING_DOTS = re.compile(r"\\[lc]?dots(?![a-z])|…")
_PERCENT = re.compile(r"(?:\s|\\,)*(?:\\%|\\text\{ *(?:\\%|per ?cent) *\})")
_DEGREES = re.compile(r"\s*\^\s*(?:\\circ|\{\\circ\})")
# A % directly after a digit is a mistyped percentage, and is reported.
_SPACE_OR_COMMENT = re.compile(r"(?:\s|(?<![0-9])%[^\n]*)*")
_EQUATION_LABEL = r"[A-Za-z]*\.?\d*(?:\.\d+)?[a-z*']?"
_REFERENCE = re.compile(r"\\(?:eq)?ref\{[^{}]*\}")
_LABEL_LIST = rf"(?:\({_EQUATION_LABEL}\)[, ]*)+"
_REFERENCE_NOTE = re.compile(rf"\s*\{{(?:{_LABEL_LIST}|\\text\{{{_LABEL_LIST}\}}|H_0)\}}")
_CELL_SEPARATORS = {"&": "next cell", "row": "next row"}
_NAMED_COMMANDS = lexicon.FUNCTIONS | lexicon.EXTREMES | {"arg", "lim"}
_SCRIPTS = {"²": ("^", "2"), "³": ("^", "3"), "₀": ("_", "0"), "₁": ("_", "1")}
_KNOWN_COMMANDS = [*lexicon.GREEK, *lexicon.RELATIONS, *lexicon.SIGNS, *lexicon.WITH_ARGUMENTS]


def tokenize(tex: str) -> list[Token]:
    if len(tex) > MAX_LENGTH:
        raise FormulaError(f"this formula is longer than {MAX_LENGTH} characters: split it up")
    tokenizer = _Tokenizer(tex)
    tokens = tokenizer.read_group()
    if tokenizer.index < len(tex):
        raise FormulaError("this } closes nothing", tokenizer.index, tokenizer.index + 1)
    if tokenizer.environments:
        name = tokenizer.environments[-1][0]
        raise FormulaError(f"the environment {name} is never closed", 0, len(tex))
    return tokens


class _Tokenizer:
    def __init__(self, tex: str) -> None:
        self.tex = tex
        self.index = 0
        self.depth = 0
        self.bracket_depth = 0
        self.environments: list[tuple[str, str]] = []  # each open one's name, and its role

    def peek(self) -> str:
        self.consume(_SPACE_OR_COMMENT)
        lexeme = _LEXEME.match(self.tex, self.index)
        return lexeme[0] if lexeme else ""

    def consume(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        compiled = re.compile(pattern) if isinstance(pattern, str) else pattern
        match = compiled.match(self.tex, self.index)
        if match:
            self.index = match.end()
        return match

    def create_token(self, kind: str, start: int, text: str = "") -> Token:
        return Token(kind, text, start, self.index)

    def read_group(self) -> list[Token]:
        tokens: list[Token] = []
        bold_start = None
        while (lexeme := self.peek()) not in ("", "}"):
            if lexeme == r"\bf" and bold_start is None:
                bold_start = len(tokens)
            tokens += self.read_item()
        if bold_start is not None:
            tokens[bold_start:] = _make_bold(tokens[bold_start:])
        for index, token in enumerate(tokens):
            if token.kind in ("over", "choose"):
                numerator, denominator = (
                    _wrap_in_braces(tokens[:index], token),
                    _wrap_in_braces(tokens[index + 1 :], token),
                )
                kind = "frac" if token.kind == "over" else "binom"
                return [token._replace(kind=kind), *numerator, *denominator]
        return tokens

    def read_argument(self) -> list[Token]:
        lexeme, start = self.peek(), self.index
        if lexeme in ("", "}", "^", "_", "&"):
            raise FormulaError("an argument is missing here", max(start - 1, 0), start + 1)
        if lexeme.isascii() and lexeme.isdigit():
            self.index += 1
            return [self.create_token("number", start, lexeme)]
        if lexeme.isascii() and lexeme.isalpha():  # in x_i', the prime is on x
            self.index += 1
            return [self.create_token("letter", start, lexeme)]
        return self.read_item()

    def read_braced_argument(self) -> list[Token]:
        self.peek()
        start = self.index
        inside = self.read_argument()
        return _wrap_in_braces(inside, self.create_token("", start))

    def read_raw_argument(self) -> str:
        match = self.consume(r"\*?\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|([a-zA-Z]))")
        if not match:
            raise FormulaError(
                "an argument in braces is missing here", self.index - 1, self.index + 1
            )
        return match[1] or match[2] or ""

    def read_item(self) -> list[Token]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise FormulaError(
                f"this is nested more than {MAX_DEPTH} deep", self.index, self.index + 1
            )
        lexeme, start = self.peek(), self.index
        tokens = self.read_number()
        if not tokens:
            self.index += len(lexeme)
            tokens = self.read_sign(lexeme, start) or self.read_command(lexeme, start)
        self.depth -= 1
        return tokens

    def read_number(self) -> list[Token]:
        start = self.index
        if not re.match(r"\.?[0-9]", self.tex[start : start + 2]):
            return []
        digits = (not self.bracket_depth and self.consume(_THOUSANDS)) or self.consume(_NUMBER)
        assert digits
        text = re.sub(r"[\\{},]", "", digits[0])
        if "e" not in text.lower() and (power := self.consume(_POWER_OF_TEN)):
            text += "e" + (power[1] or power[2]).replace("−", "-")
        if "." in text and self.consume(_TRAILING_DOTS):
            text += "…"
        if self.consume(_PERCENT):
            text += "%"
        self.consume(_DEGREES)
        return [self.create_token("number", start, text)]

    def read_sign(self, lexeme: str, start: int) -> list[Token]:
        if lexeme in lexicon.RELATIONS:
            return [self.create_token("relation", start, lexicon.RELATIONS[lexeme])]
        if lexeme in lexicon.SIGNS:
            kind = lexicon.SIGNS[lexeme]
            self.bracket_depth += (kind in ("(", "[", "⦃")) - (kind in (")", "]", "⦄"))
            if kind == "row":
                self.consume(r"\[[\d.]+[a-z]{2}\]")
            if self.environments and self.environments[-1][1] != "layout":
                kind = _CELL_SEPARATORS.get(kind, kind)
                if kind == "&&":
                    return [self.create_token("next cell", start)] * 2
            return [self.create_token(kind, start, lexicon.SIGN_VARIANTS.get(lexeme, ""))]
        if lexeme in (r"\mp", "∓"):
            return [self.create_token("±", start), self.create_token("-", start)]
        if lexeme == "ᵀ":
            letter = self.create_token("letter", start, "⊤")
            return [self.create_token("^", start), *_wrap_in_braces([letter], letter)]
        if lexeme in ("i", "j", "k") and self.consume(r"'(?!\s*\()"):  # a second index: x_{i'}
            return [self.create_token("letter", start, lexeme + "′")]
        if lexeme in _SCRIPTS:
            script, digit = _SCRIPTS[lexeme]
            number = self.create_token("number", start, digit)
            return [self.create_token(script, start), *_wrap_in_braces([number], number)]
        if lexeme in lexicon.GREEK or lexeme.isalpha():
            return [self.create_token("letter", start, lexicon.GREEK.get(lexeme, lexeme))]
        return []

    def read_command(self, lexeme: str, start: int) -> list[Token]:
        name = lexeme.removeprefix("\\")
        if lexeme == "{":
            tokens = self.read_group()
            if not self.consume(r"\}"):
                raise FormulaError("this { is never closed", start, start + 1)
            return tokens
        if lexeme in lexicon.WITH_ARGUMENTS:
            kind, count = lexicon.WITH_ARGUMENTS[lexeme]
            degree = self.consume(r"\[([1-9])\]") if kind == "sqrt" else None
            tokens = [self.create_token(kind, start, degree[1] if degree else "")]
            tokens += [token for _ in range(count) for token in self.read_braced_argument()]
            if kind == "_" and [token.kind for token in tokens[2:4]] == ["_", "{"]:  # s_{_{res}}
                return tokens[2:-1]
            is_prime = kind == "^" and {token.kind for token in tokens[2:-1]} == {"'"}
            return tokens[2:-1] if is_prime else tokens
        if name in _NAMED_COMMANDS:
            return [self.create_token("word", start, name)]
        if lexeme in lexicon.UPRIGHT or lexeme in lexicon.TEXT:
            tokens = self.read_words(lexeme in lexicon.TEXT, start)
            return _make_bold(tokens) if name == "textbf" else tokens
        if lexeme in lexicon.BOLD:
            tokens = _make_bold(self.read_argument())
            if [token.kind for token in tokens] in (["letter"], ["hat", "{", "letter", "}"]):
                # The command is part of the symbol, so a message quotes it too.
                tokens[0] = tokens[0]._replace(start=start)
                tokens[-1] = tokens[-1]._replace(end=self.index)
            return tokens
        if name == "bf":
            return []
        if name in ("color", "textcolor", "bbox"):
            self.consume(r"\s*\[[^\]]*\]")
        if lexeme in lexicon.FONT_SWITCHES:
            letters = self.consume(r"\s*([a-zA-Z]+)")
            return [self.create_word(letters[1], start)] if letters else []
        if lexeme in lexicon.SIZES:
            return self.read_sized_delimiter(name, start)
        if name == "cancelto":
            label = self.read_braced_argument()
            body = self.read_braced_argument()
            brace, script = self.create_token("brace", start), self.create_token("^", start)
            return [brace, *body, script, *label]
        if lexeme in lexicon.TRANSPARENT:
            return self.read_argument()
        if name in ("underset", "overset", "stackrel"):
            return self.read_stacked(name, start)
        if name in ("begin", "end"):
            return (
                self.open_environment(start) if name == "begin" else self.close_environment(start)
            )
        if name == "tag":
            if not re.fullmatch(rf"{_EQUATION_LABEL}|\$?\\\w+\$?", self.read_raw_argument()):
                raise FormulaError("a tag holds a short label, such as 3 or A.2", start, self.index)
        elif lexeme in lexicon.INVISIBLE:
            self.read_raw_argument()
        elif lexeme not in lexicon.IGNORED:
            raise FormulaError(_format_unknown_command(lexeme), start, self.index)
        return []

    def open_environment(self, start: int) -> list[Token]:
        name = self.read_raw_argument()
        role = name.rstrip("*").replace("dcases", "cases")
        if role in ("array", "alignat", "alignedat"):
            self.read_raw_argument()  # the column format
        if role == "array" and self.bracket_depth:
            role = "matrix"
        if role in lexicon.ENVIRONMENTS:
            role = "layout"
        elif role != "cases" and role not in lexicon.MATRIX_ENVIRONMENTS:
            message = f"the checker cannot read {name}: use aligned, cases or pmatrix"
            raise FormulaError(message, start, self.index)
        self.environments.append((name, role))
        return [] if role == "layout" else [self.create_token("begin", start, role)]

    def close_environment(self, start: int) -> list[Token]:
        name = self.read_raw_argument()
        if not self.environments or self.environments[-1][0] != name:
            raise FormulaError(f"the environment {name} is not open here", start, self.index)
        is_layout = self.environments.pop()[1] == "layout"
        return [] if is_layout else [self.create_token("end environment", start)]

    def create_word(self, text: str, start: int) -> Token:
        text = lexicon.SYNONYMS.get(text.strip(), text)
        return self.create_token("letter" if len(text) == 1 else "word", start, text)

    def read_words(self, is_text: bool, start: int) -> list[Token]:
        before = self.index
        text = re.sub(r"\\[,;: ]|~", " ", _REFERENCE.sub("", self.read_raw_argument()))
        if not is_text and not re.fullmatch(r"[a-zA-Z][a-zA-Z\d .-]*", text.strip()):
            self.index = before
            return self.read_argument()
        if re.search(r"(?<![a-zA-Z\d])\d|[$=<>]|\\\(", text):
            message = r"numbers and maths inside \text cannot be checked: close the \text first"
            raise FormulaError(message, start, self.index)
        if re.fullmatch(r"arg\s*m(in|ax)", text):
            text = "".join(text.split())
        if not text.strip():
            return []
        return [self.create_word(text if is_text else text.strip(), start)]

    def read_sized_delimiter(self, size: str, start: int) -> list[Token]:
        if self.consume(r"\s*\.(?!\d)"):
            return []
        if self.consume(r"\s*(\||\\vert(?![a-z]))"):
            opens, closes = size == "left" or size[-1] == "l", size == "right" or size[-1] == "r"
            return [self.create_token("⟨" if opens else "⟩" if closes else "|", start)]
        if size in ("left", "right") and self.consume(r"\s*(\\\||\\Vert(?![a-z]))"):
            return [self.create_token("⟪" if size == "left" else "⟫", start)]
        return []

    def read_stacked(self, name: str, start: int) -> list[Token]:
        note = [] if self.consume(_REFERENCE_NOTE) else self.read_braced_argument()
        base = self.read_argument()
        if [token.kind for token in base] == ["relation"]:
            if any(token.kind in ("number", "relation") for token in note):
                raise FormulaError("a note on a relation holds words alone", start, self.index)
            return base
        return [*base, self.create_token("_" if name == "underset" else "^", start), *note]


def _make_bold(tokens: list[Token]) -> list[Token]:
    """Letters become bold, and so does a lone 0 or 1, which is then the name of a vector."""
    if tokens and tokens[0].text in ("0", "1") and (len(tokens) == 1 or tokens[1].kind in "_^'"):
        tokens = [tokens[0]._replace(kind="letter"), *tokens[1:]]
    script_depth, result = 0, []
    for previous, token in zip([None, *tokens], tokens, strict=False):
        if token.kind == "{" and (script_depth or (previous and previous.kind == "_")):
            script_depth += 1
        is_symbol = (token.kind == "letter" or token.text == "Σ") and not script_depth
        result.append(Token("letter", to_bold(token.text), *token[2:]) if is_symbol else token)
        script_depth -= bool(script_depth and token.kind == "}")
    return result


def _wrap_in_braces(tokens: list[Token], around: Token) -> list[Token]:
    opening = Token("{", "", around.start, around.start)
    return [opening, *tokens, Token("}", "", around.end, around.end)]


def _format_unknown_command(lexeme: str) -> str:
    if lexeme == "%":
        return r"% hides the rest of its line from the reader: write \% for per cent"
    matches = difflib.get_close_matches(lexeme, _KNOWN_COMMANDS, 1, 0.7)
    return f"the checker cannot read {lexeme}" + (
        f": did you mean {matches[0]}?" if matches else ""
    )
