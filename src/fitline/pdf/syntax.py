"""Builds Typst source. It is code, never markup, so text needs only a string literal's escapes."""

from collections.abc import Iterable

# A str is Typst source. The other types become the Typst literal of the same value.
type Argument = str | bool | int | Iterable[Argument] | None

# PDF/UA forbids these: control characters, the byte order mark, and non-characters.
FORBIDDEN_CHARACTERS = dict.fromkeys([*range(32), *range(127, 160), 0xFEFF, 0xFFFE, 0xFFFF])
ESCAPES = FORBIDDEN_CHARACTERS | str.maketrans(
    {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)
EMPTY_CONTENT = "[]"


def quote_string(text: str | None) -> str:
    return "none" if text is None else f'"{text.translate(ESCAPES)}"'


def format_argument(value: Argument) -> str:
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, int):
        return str(value).lower()
    return f"({''.join(f'{format_argument(item)}, ' for item in value)})"


def format_call(function: str, /, *positional: Argument, **named: Argument) -> str:
    pairs = (f"{name.replace('_', '-')}: {format_argument(v)}" for name, v in named.items())
    return f"{function}({', '.join([*map(format_argument, positional), *pairs])})"


def format_dictionary(**entries: Argument) -> str:
    return format_call("", **entries)


def join_content(pieces: Iterable[str]) -> str:
    """One content expression that holds `pieces` in order."""
    non_empty = [piece for piece in pieces if piece and piece != EMPTY_CONTENT]
    if len(non_empty) > 1:
        return "{\n" + "\n".join(non_empty) + "\n}"
    return non_empty[0] if non_empty else EMPTY_CONTENT
