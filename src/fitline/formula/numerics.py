"""Derivatives, minima and expectations of plain functions."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, product

import numpy as np
lazy from scipy.optimize import minimize

from fitline.formula.scope import Value
from fitline.formula.state import snap_to_zero

_STENCIL = {1: 4 / 5, 2: -1 / 5, 3: 4 / 105, 4: -1 / 280}  # central differences, eighth order

type WeightedPoint = tuple[float, np.ndarray]


def differentiate(function: Callable[[Value], Value], point: Value) -> Value:
    step = 3e-3 * np.where(np.abs(point) < 1e-4, 1.0, np.abs(point))[()]
    difference = sum(
        weight * (function(point + offset * step) - function(point - offset * step))
        for offset, weight in _STENCIL.items()
    )
    return difference / step


def find_minimizer(function: Callable[[np.ndarray], float], start: np.ndarray) -> np.ndarray | None:
    """The point that minimises `function`, or None if the search does not converge."""

    def evaluate_finite(point: np.ndarray) -> float:
        value = function(point)
        return value if np.isfinite(value) else np.inf

    # Nelder-Mead only compares values, so a likelihood of 1e-21 is as easy as its logarithm.
    options = {
        "xatol": 1e-8,
        "fatol": np.inf,
        "maxfev": 400 * len(start) ** 2,
        "adaptive": len(start) > 2,
    }
    result = minimize(evaluate_finite, start, method="Nelder-Mead", options=options)
    return np.asarray(result.x) if result.success else None


def compute_gaussian_mean(
    function: Callable[[np.ndarray], Value], size: int, reserve_steps: Callable[[int], None]
) -> Value | None:
    """The exact mean of a polynomial in standard normal draws, or None for another function.

    Each rule is run on two sets of points. They agree only if it is exact for this function.
    `reserve_steps` is told the cost of each rule before its points are built.
    """
    for degree in (3, 5):
        reserve_steps(4 * size ** (2 if degree == 3 else 3))
        terms, check = (
            np.array([weight * function(point) for weight, point in points])
            for points in _get_cubature_rules(size, degree)
        )
        scale = np.abs([terms, check]).sum(axis=1).max()
        if not np.any(np.abs((terms - check).sum(axis=0)) > 1e-8 * scale):
            return snap_to_zero(terms.sum(axis=0), 1e-12 * scale)
    return None


@lru_cache(maxsize=32)
def _get_cubature_rules(size: int, degree: int) -> tuple[list[WeightedPoint], list[WeightedPoint]]:
    """A rule of this degree, and a second one whose points are rotated."""
    first = list(_iter_cubic_rule(size, 1.0) if degree == 3 else _iter_quintic_rule(size))
    second = _iter_cubic_rule(size, 1.7) if degree == 3 else first
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(size, size)))[0]
    return first, [(weight, rotation @ point) for weight, point in second]


def _iter_cubic_rule(size: int, radius: float) -> Iterator[WeightedPoint]:
    yield 1 - size / radius**2, np.zeros(size)
    for axis, sign in product(np.eye(size), (radius, -radius)):
        yield 1 / (2 * radius**2), sign * axis


def _iter_quintic_rule(size: int) -> Iterator[WeightedPoint]:
    axes = np.sqrt(3) * np.eye(size)
    yield 1 + (size**2 - 7 * size) / 18, np.zeros(size)
    for axis, sign in product(axes, (1, -1)):
        yield (4 - size) / 18, sign * axis
    for (first_axis, second_axis), first, second in product(
        combinations(axes, 2), (1, -1), (1, -1)
    ):
        yield 1 / 36, first * first_axis + second * second_axis
