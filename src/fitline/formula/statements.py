"""Split a formula's tokens into statements, at rows, gaps, arrows and words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from fitline.formula import lexicon
from fitline.formula.lexicon import CLOSERS, OPENERS
from fitline.formula.tokenizer import Token

_BINARY_OPERATORS = {"relation", "+", "-", "±", "*", "/"}
_BREAKS = {"row", "gap", "&&", "so", "prose", "column"}
_SIDE_NOTE = -1

IsSymbol = Callable[[str], bool]


def split_statements(tokens: list[Token], is_symbol: IsSymbol) -> list[list[Token]]:
    """The tokens of each statement, which may span several rows that have side notes.

    Each column pair of an aligned row is a statement, which that pair of the next row continues.
    """
    columns: defaultdict[int, list[list[Token]]] = defaultdict(list)
    column, row_has_maths = 0, False
    tokens = _mark_prose(_mark_columns(_unwrap_system(tokens)), is_symbol)
    for opener, segment in _iter_segments(tokens):
        if opener == "row":
            column, row_has_maths = 0, False
        elif opener in ("&&", "column") and column != _SIDE_NOTE:
            column += row_has_maths or bool(columns.get(column + 1))
        elif opener == "prose" and row_has_maths:
            column = _SIDE_NOTE
        maths = [token for token in segment if token.kind != "&"]
        if not maths:
            continue
        target = columns[column]
        can_continue = opener in ("row", "gap") or (opener in ("&&", "column") and column > 0)
        if target and can_continue and _is_continuation(target[-1], segment, maths):
            target[-1] += maths
        else:
            target.append(maths)
        row_has_maths = True
    statements = (
        statement for column_statements in columns.values() for statement in column_statements
    )
    return [bare for statement in statements if (bare := _strip_punctuation(statement))]


def _unwrap_system(tokens: list[Token]) -> list[Token]:
    """A formula that is one cases environment is a system of equations, one to a row."""
    kinds = [token.kind for token in tokens]
    if not tokens or tokens[0][:2] != ("begin", "cases") or kinds.count("begin") > 1:
        return tokens
    end = kinds.index("end environment")
    if set(kinds[end + 1 :]) - {".", ","}:
        return tokens
    layout_kinds = {"next row": "row", "next cell": "&"}
    return [
        token._replace(kind=layout_kinds.get(token.kind, token.kind)) for token in tokens[1:end]
    ]


def _mark_columns(tokens: list[Token]) -> list[Token]:
    """Every second & of a row starts a column pair, unless an operator spans it, as in a &=& b."""
    marked, separator_count = list(tokens), 0
    for index, token in enumerate(tokens):
        separator_count = 0 if token.kind == "row" else separator_count + (token.kind == "&")
        if token.kind == "&" and separator_count % 2 == 0:
            following = tokens[index + 1].kind if index + 1 < len(tokens) else ""
            is_spanned = tokens[index - 1].kind in _BINARY_OPERATORS or (
                following in _BINARY_OPERATORS - {"-"}
            )
            if not is_spanned:
                marked[index] = token._replace(kind="column")
    return marked


def _iter_segments(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    opener, depth = "row", 0
    segment: list[Token] = []
    for token in tokens:
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        if token.kind not in _BREAKS:
            segment.append(token)
        elif depth == 0:
            if token.kind == "gap" and all(earlier.kind == "&" for earlier in segment):
                continue  # an indent
            yield opener, segment
            opener, segment = token.kind, []
    yield opener, segment


def _is_continuation(previous: list[Token], segment: list[Token], maths: list[Token]) -> bool:
    if previous[-1].kind in _BINARY_OPERATORS:
        return True
    if maths[0].kind == "-":  # a new equation may start with a minus, too
        return segment[0].kind == "&" or all(token.kind != "relation" for token in maths)
    return maths[0].kind in _BINARY_OPERATORS


def _mark_prose(tokens: list[Token], is_symbol: IsSymbol) -> list[Token]:
    """Tell words that are prose or units from words that name a quantity."""
    marked: list[Token] = []
    depth = skip_count = 0
    for index, token in enumerate(tokens):
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        if skip_count:
            skip_count -= 1
            continue
        word = token.text.strip()
        if token.kind != "word" or is_symbol(word):
            marked.append(token._replace(text=word))
            continue
        before = marked[-1].kind if marked else "start"
        following = [later.kind for later in tokens[index + 1 : index + 6]] + ["end"]
        power_length = 4 if before == "number" and following[:4] == ["^", "{", "number", "}"] else 0
        is_last = following[power_length] in _BREAKS | CLOSERS | {"end", ".", ",", "&", "relation"}
        first_word = re.split("[ ,:]", word.lower())[0]
        is_connective = first_word in lexicon.CONNECTIVES or word.endswith(":")
        if is_last and not is_connective and _accepts_unit(marked) and not word.isupper():
            skip_count = power_length
        elif depth == 0 and (is_connective or _is_standalone_word(token, before, following[0])):
            marked.append(token._replace(kind="prose"))
        else:
            marked.append(token._replace(text=word))
    return marked


def _accepts_unit(before: list[Token]) -> bool:
    """A word is the unit of a whole number, as in = −3 kg. In 2 + 3 size, it is a factor."""
    kinds = ["start", "start", *(token.kind for token in before)]
    opener = kinds[-3] if kinds[-2] == "-" else kinds[-2]
    return kinds[-1] == "number" and opener in _BREAKS | OPENERS | {
        "start",
        "relation",
        ",",
        "&",
        "±",
    }


def _is_standalone_word(word: Token, before: str, after: str) -> bool:
    """A remark comes after the maths. A word before it, as in "Adjusted R²", is part of it."""
    if before in _BINARY_OPERATORS or after == "relation":
        return False
    is_last = after in _BREAKS | {"end", ".", ","}
    if word.text == word.text.strip():
        return is_last and before in _BREAKS | {"&"}
    return (is_last and before != "number") or before in ("&&", "column", "gap", "prose")


def _strip_punctuation(tokens: list[Token]) -> list[Token]:
    while tokens and (tokens[-1].kind in (".", ",") or tokens[-1].text == ":"):
        tokens = tokens[:-1]
    while tokens and tokens[0].kind == ",":
        tokens = tokens[1:]
    kinds = [token.kind for token in tokens]
    is_remark = kinds[:1] == ["("] and kinds[-1] == ")" and "(" not in kinds[1:]
    if is_remark and ("relation" in kinds or kinds == ["(", "word", ")"]):
        return tokens[1:-1] if "relation" in kinds else []
    return tokens
