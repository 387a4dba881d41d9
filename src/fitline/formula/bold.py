"""Bold letters name vectors and matrices. They are stored as Unicode's mathematical bold."""

import unicodedata
from functools import lru_cache

_CODE_POINTS = [
    *range(0x1D400, 0x1D434),  # Latin
    *range(0x1D6A8, 0x1D6DB),  # Greek
    *range(0x1D7CE, 0x1D7D0),  # 0 and 1
]
_TO_PLAIN = {point: unicodedata.normalize("NFKC", chr(point)) for point in _CODE_POINTS}
_TO_BOLD = {ord(plain): chr(point) for point, plain in reversed(_TO_PLAIN.items())}


def to_bold(text: str) -> str:
    return text.translate(_TO_BOLD)


def to_plain(text: str) -> str:
    return text.translate(_TO_PLAIN)


@lru_cache(maxsize=4096)
def is_bold(text: str) -> bool:
    """Whether `text` contains a bold letter."""
    return not text.isascii() and to_plain(text) != text
