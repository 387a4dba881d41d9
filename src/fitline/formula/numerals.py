"""A number as it is printed: its value, and how precisely it is stated."""

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from fitline.formula.tree import Node

_NUMERAL = re.compile(r"([-+]?)(\d*)(\.\d*)?(?:[eE]([-+]?\d{1,3}))?(…?)(%?)")


@dataclass(frozen=True)
class NumericLiteral:
    value: float
    unit: float  # the place value of its last digit
    is_integer: bool
    has_ellipsis: bool  # written like 0.8944…
    is_percent: bool
    exponent: int | None

    @property
    def rounding_radius(self) -> float:
        """How far the true value may be. Just short of half a unit, so neighbours never overlap."""
        return 0.4999 * self.unit * (2 if self.has_ellipsis else 1)

    @property
    def significant_digits(self) -> int:
        """How many significant digits it shows."""
        return len(f"{abs(self.value) / self.unit:.0f}")

    def strip_trailing_zeros(self) -> NumericLiteral:
        """52,900 as a number given to the nearest hundred."""
        digits = f"{self.value:.0f}"
        zeros = len(digits) - len(digits.rstrip("0")) if self.is_integer and self.value else 0
        return replace(self, unit=self.unit * 10**zeros, is_integer=False)

    def is_rounding_of(self, exact_value: float) -> bool:
        tie_tolerance = 1 + 1e-9  # ties go either way
        if not math.isfinite(exact_value):
            return False
        if (
            self.has_ellipsis
            and 0 <= (exact_value - self.value) * math.copysign(1, self.value) <= self.unit
        ):
            return True
        radius = self.strip_trailing_zeros().unit / 2
        return abs(exact_value - self.value) <= radius * tie_tolerance

    def format_value(self, exact_value: float) -> str:
        """The true value, in this numeral's style and at its precision."""
        scale = 0.01 if self.is_percent else 10.0 ** (self.exponent or 0)
        decimal_places = max(0, round(-math.log10(self.unit / scale)))
        if self.exponent is not None:
            return f"{exact_value:.{decimal_places}e}"
        return f"{exact_value / scale:.{decimal_places}f}" + "%" * self.is_percent


@lru_cache(maxsize=4096)
def parse_numeral(text: str) -> NumericLiteral | None:
    """Read `−1,203`, `.6`, `60%` or `8.43e-12`. Anything else, such as `3.1.1`, gives None.

    A final point, as in `2000.`, says that the trailing zeros are significant.
    """
    plain = re.sub(r"(?<=\d)[,\s](?=\d{3}(?!\d))|\s(?=%)", "", re.sub("[−–]", "-", text))
    match = _NUMERAL.fullmatch(plain)
    if not match or not (match[2] or (match[3] or "")[1:]) or len(plain) > 60:
        return None
    sign, whole, fraction, exponent, dots, percent = match.groups("")
    decimals = fraction[1:]
    power = int(exponent or 0) - 2 * bool(percent)
    if abs(power) > 240:
        return None
    return NumericLiteral(
        value=float(f"{sign}{whole or 0}.{decimals or 0}e{power}"),
        unit=10.0 ** (power - len(decimals)),
        is_integer=not (fraction or exponent or percent),
        has_ellipsis=bool(dots),
        is_percent=bool(percent),
        exponent=int(exponent) if exponent else None,
    )


def get_literal(number: Node) -> NumericLiteral:
    literal = parse_numeral(number.text)
    assert literal, "a number node holds a numeral that has been read once already"
    return literal


def format_number(value: float) -> str:
    """A value for a message: exact if it is short, and otherwise with an ellipsis."""
    if not math.isfinite(value):
        return "undefined"
    short = f"{value + 0.0:.6g}" if abs(value) < 1e5 else f"{value:.10g}"
    is_exact = math.isclose(float(short), value, rel_tol=1e-11)
    return short if is_exact or "e" in short else short + "…"
