"""Format a variable of an example for a {{ name:spec }} directive."""

import re

import numpy as np

from fitline.claims import Given, ValueFormatError
from fitline.formula.errors import FormulaError
from fitline.verification.context_resolver import ContextResolver

MAX_FORMAT_WIDTH = 40


def format_variable(resolver: ContextResolver, given: Given, name: str, spec: str) -> str:
    if any(float(digits) > MAX_FORMAT_WIDTH for digits in re.findall(r"\d+", spec)):
        message = f"the format of {name} asks for more than {MAX_FORMAT_WIDTH} digits or columns"
        raise ValueFormatError(message)
    try:
        with np.errstate(all="ignore"):
            value = resolver.get_value(given, name)
    except FormulaError as error:
        raise ValueFormatError(error.message) from None
    if callable(value) or isinstance(value, dict) or not np.isfinite(value).all():
        raise ValueFormatError(f"{name} is not a finite number here")
    try:
        return ", ".join(_format_number(float(number), spec) for number in np.ravel(value))
    except ValueError:
        message = f"{name} cannot be printed as {spec}: try a format such as .3f"
        raise ValueFormatError(message) from None


def _format_number(number: float, spec: str) -> str:
    """With a real minus sign, and none on a number that has been rounded to zero."""
    is_integer = number.is_integer() and spec[-1:] in ("", "d", ",")
    text = format(int(number), spec) if is_integer else format(number, spec or "g")
    is_zero = not any(digit in text.partition("e")[0] for digit in "123456789")
    return text.replace("-", "" if is_zero else "−", 1) if text.lstrip().startswith("-") else text
