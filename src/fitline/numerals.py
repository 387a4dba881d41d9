"""Find the numerals in plain text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

# Stands for a token, a code span or an image in the text that is searched.
HIDDEN = "\0"

_NUMERAL = re.compile(
    r"(?P<digits>(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|(?<![.\w])(?=\.[0-9]))"
    r"(?:\.[0-9]+)*(?:[eE][-+−]?[0-9]+)?)(?P<percent>[ \u00a0\u202f]?%)?"
)
_PER_CENT = re.compile(r"[\0*_]*\s+per\s?cent\b")
_SUFFIX = re.compile(r"[^\W\d_]*")
_NAME = re.compile(r"(?:[^\W\d_]\w*|\b[Rr]\^)\Z")
# Emphasis, a link or a currency may come between a sign and its digits. After a word it is a dash.
_SIGN = re.compile(r"(?:(?<![^\W_])(?<![-%)\]\0.])[-\u2010-\u2013]|−)(?=(?:(?<=−) )?[*_\[£€$]*\Z)")
_NON_ASCII = re.compile(r"[^\0-\x7f]")


class Numeral(NamedTuple):
    start: int
    end: int  # after any letters joined to it, as in 2mg
    text: str


def find_minus_sign(text: str, offset: int) -> int | None:
    """Where the minus sign of a number that starts here is, if it has one."""
    sign = _SIGN.search(text, max(offset - 5, 0), offset)
    return sign.start() if sign else None


def find_numerals(text: str) -> Iterator[Numeral]:
    for match in _NUMERAL.finditer(text):
        start, end = match.span()
        digits = match["digits"]
        if _NAME.search(text, max(start - 40, 0), start):
            # The digits of a name such as A2, but a name has no decimals to hide a value in.
            if "." not in digits and "," not in digits:
                continue
        elif (sign := find_minus_sign(text, start)) is not None:
            start, digits = sign, ("-" if text[sign] == "-" else "−") + digits
        suffix = _SUFFIX.match(text, end)
        is_percent = match["percent"] or _PER_CENT.match(text, end)
        yield Numeral(start, suffix.end() if suffix else end, digits + "%" * bool(is_percent))


def find_unicode_numerals(text: str) -> Iterator[int]:
    """Where a number is written with a character such as ½, or with a raised power as in 10³."""
    for match in _NON_ASCII.finditer(text):
        if match[0] == "√" and text[match.end() :][:1].isdigit():
            yield match.start()
        elif match[0].isnumeric():
            stem = text[max(match.start() - 4, 0) : match.start()].rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉*_")
            script = match[0].isdigit() and not match[0].isdecimal()
            if not (script and (stem[-1:].isalpha() or stem[-1:] in (")", "\u0302", "\u0304"))):
                yield match.start()


@lru_cache(maxsize=4)
def _compile_phrases(phrases: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(phrases, key=len, reverse=True)
    spaced = (r"\s+".join(map(re.escape, phrase.split())) for phrase in longest_first)
    # "Chapter 3" does not vouch for "Chapter 31" or "Chapter 3.1".
    return re.compile(rf"(?<![^\W_])(?<!\d[.,])(?:{'|'.join(spaced)})(?!(?<=\d)[.,]?\d)")


def find_phrases(text: str, phrases: Sequence[str]) -> list[tuple[int, int]]:
    """The ranges that are cited phrases, and so need no annotation."""
    if not phrases:
        return []
    plain = text.replace("\u2018", "'").replace("\u2019", "'")
    ascii_phrases = tuple(
        phrase.replace("\u2018", "'").replace("\u2019", "'") for phrase in phrases
    )
    return [match.span() for match in _compile_phrases(ascii_phrases).finditer(plain)]


def is_within(numeral: Numeral, ranges: Sequence[tuple[int, int]]) -> bool:
    return any(start <= numeral.start < end for start, end in ranges)
