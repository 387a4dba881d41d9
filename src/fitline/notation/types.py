"""The shapes of the values that rules exchange.

A value may be a Python or NumPy number, so these aliases document a rule and do not constrain it.
"""

from collections.abc import Callable
from typing import Any

type Scalar = Any
type Vector = Any  # a 1-D array
type Matrix = Any  # a 2-D array
type Function = Callable[..., Any]
