"""The built-in functions of one real argument, which apply elementwise to a column."""

from collections.abc import Callable

import numpy as np
lazy from scipy import special

from fitline.formula.scope import Value

ELEMENTWISE_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "abs": np.abs,
    "exp": np.exp,
    "log": np.log,
    "sign": np.sign,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "arcsin": np.arcsin,
    "arccos": np.arccos,
    "arctan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "erf": lambda value: special.erf(value),
    "gamma": lambda value: special.gamma(value),
    "factorial": lambda value: special.gamma(np.where(value >= 0, value + 1, np.nan)[()]),
    "normal density": lambda value: np.exp(-(value**2) / 2) / np.sqrt(2 * np.pi),
    "normal cdf": lambda value: special.ndtr(value),
    "normal quantile": lambda value: special.ndtri(value),
}


def compute_binomial(total_count: Value, chosen_count: Value) -> Value:
    return special.binom(total_count, chosen_count)
