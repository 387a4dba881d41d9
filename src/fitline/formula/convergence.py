"""Integrals, limits and infinite sums of plain functions. Each gives None unless it converges."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice, pairwise

import numpy as np
lazy from scipy.integrate import quad

from fitline.formula.errors import MAX_TERMS

# Relative errors that a result is trusted to. Each method aims well below its figure.
INTEGRAL_TOLERANCE = 1e-8
LIMIT_TOLERANCE = 1e-7

type RealFunction = Callable[[float], float]

_SCAN_DENSITIES = (70, 1500)  # points for each sign; the second is used if the first finds nothing
_MAX_PEAKS = 4
_WINDOW_SIZE = 9
_SEQUENCE_LENGTH = 48


def integrate(function: RealFunction, lower: float, upper: float) -> float | None:
    if not lower < upper:
        if lower > upper and (result := integrate(function, upper, lower)) is not None:
            return -result
        return 0.0 if lower == upper else None
    # Quadrature misses a narrow peak far from the origin, so a scan locates the mass first.
    for density in _SCAN_DENSITIES:
        magnitudes = np.geomspace(1e-4, 1e8, density)
        points = np.concatenate([-magnitudes[::-1], magnitudes])
        points = points[(lower < points) & (points < upper)]
        mass = np.abs(points * [function(point) for point in points])
        finite = np.flatnonzero(np.isfinite(mass))
        if scale := mass[finite].max(initial=0):
            break
    if not scale and math.isinf(upper - lower):
        return None
    if scale:  # drop an infinite tail that has vanished before its formula overflows
        first, last = finite[0], finite[-1]
        if math.isinf(lower) and first > 0 and mass[first] < 1e-15 * scale:
            lower = points[first]
        if math.isinf(upper) and last < len(points) - 1 and mass[last] < 1e-15 * scale:
            upper = points[last]
    breaks = {point for point in (0, *_find_peak_bounds(points, mass)) if lower < point < upper}
    pieces, error = [], 0.0
    for start, end in pairwise([lower, *sorted(breaks), upper]):
        piece = _integrate_piece(function, start, end)
        if piece is None:
            return None
        pieces.append(piece[0])
        error += piece[1]
    magnitude, total = sum(map(abs, pieces)), math.fsum(pieces)
    if abs(total) <= max(1e-12 * magnitude, error) and error <= 1e-10 * max(magnitude, scale):
        return 0.0
    return total if error <= INTEGRAL_TOLERANCE * abs(total) else None


def _find_peak_bounds(points: np.ndarray, mass: np.ndarray) -> Iterator[float]:
    """The scan points around each of the highest local maxima."""
    padded = np.pad(np.where(np.isfinite(mass), mass, 0), 1)
    peaks = np.flatnonzero((padded[1:-1] > padded[:-2]) & (padded[1:-1] >= padded[2:]))
    for peak in sorted(peaks, key=lambda index: -mass[index])[:_MAX_PEAKS]:
        yield from points[max(peak - 1, 0) : peak + 2]


def _integrate_piece(
    function: RealFunction, start: float, end: float
) -> tuple[float, float] | None:
    """The integral and an estimate of its absolute error."""
    # QUADPACK maps an infinite range at unit scale, so a tail is rescaled to where it starts.
    unit = max(min(abs(start), abs(end)), 1) if math.isinf(end - start) else 1
    value, error, _, *warning = quad(
        lambda point: unit * function(unit * point),
        start / unit,
        end / unit,
        epsabs=1e-300,
        epsrel=1e-11,
        limit=100,
        full_output=True,
    )
    # Round-off leaves the error estimate valid. After any other warning, it is meaningless.
    is_trusted = not warning or warning[0].startswith("The occurrence of roundoff")
    return (value, error) if is_trusted and math.isfinite(value) else None


def find_limit(function: RealFunction, target: float, sides: Iterable[int]) -> float | None:
    """The limit at `target` from each of `sides` (1 is from above) on which `function` exists."""
    estimates = []
    for side in sides:
        # Odd and even integers must agree, or (-1)ⁿ would have a limit.
        for first_distance in (2, 3) if math.isinf(target) else (0.5, 0.37):
            points = _iter_approach(target, side, first_distance)
            values = _iter_defined_run(map(function, points))
            first_value = next(values, None)
            if first_value is not None:
                estimates.append(_extrapolate_sequence(values))
    return _merge_estimates(estimates)


def _iter_approach(target: float, side: int, first_distance: float) -> Iterator[float]:
    for step in range(_SEQUENCE_LENGTH):
        if math.isinf(target):
            yield math.copysign(2.0 ** (step + 1) + first_distance - 2, target)
        elif step < 40 or not target:
            yield target + side * first_distance * (abs(target) or 1) / 2**step


def _iter_defined_run(values: Iterable[float]) -> Iterator[float]:
    """The first unbroken run of finite values."""
    has_started = False
    for value in values:
        if math.isfinite(value):
            has_started = True
            yield value
        elif has_started:
            return


def _merge_estimates(estimates: list[float | None]) -> float | None:
    values = [estimate for estimate in estimates if estimate is not None]
    if not values or len(values) < len(estimates):
        return None
    is_agreed = max(values) - min(values) <= LIMIT_TOLERANCE * max(map(abs, values))
    return values[0] if is_agreed else None


def _extrapolate_sequence(values: Iterable[float]) -> float | None:
    """The limit of a sequence whose error shrinks geometrically. It reads no more than it needs."""
    sequence: list[float] = []
    estimates: list[float] = []
    for value in values:
        sequence.append(value)
        window = sequence[-_WINDOW_SIZE:]
        steps = np.abs(np.diff(window))[-4:]
        # Extrapolation also assigns values to divergent sequences, so the steps must shrink.
        if len(window) < 5 or not (steps.all() and (steps[1:] < 0.9 * steps[:-1]).all()):
            estimates.clear()
            continue
        estimates.append(_apply_epsilon_algorithm(window))
        if len(estimates) < 3:
            continue
        if max(map(abs, estimates[-3:])) <= 1e-9 * abs(value):
            return 0.0
        if np.ptp(estimates[-3:]) <= LIMIT_TOLERANCE / 20 * abs(estimates[-1]):
            return estimates[-1]
    return _find_plateau(sequence)


def _apply_epsilon_algorithm(window: list[float]) -> float:
    """Wynn's algorithm, stopped where round-off would take over."""
    previous, column, estimate = np.zeros(len(window) + 1), np.array(window), window[-1]
    for order in range(1, len(window)):
        differences = np.diff(column)
        if (np.abs(differences) <= 1e-14 * np.abs(column[1:])).any():
            break
        previous, column = column, previous[1:-1] + 1 / differences
        if order % 2 == 0:
            estimate = column[-1]
    return estimate


def _find_plateau(sequence: list[float]) -> float | None:
    """The last value, if the distance from it falls steadily and ends negligible."""
    if len(sequence) < 6:
        return None
    distances = np.abs(np.array(sequence) - sequence[-1])
    envelope = [block.max() for block in np.array_split(distances, 3 if len(sequence) < 24 else 6)]
    floor = 1e-9 * abs(sequence[-1])
    is_falling = all(later <= max(earlier, floor) for earlier, later in pairwise(envelope))
    if is_falling and envelope[-1] <= floor:
        return sequence[-1]
    is_vanishing = max(map(abs, sequence[-6:])) <= 1e-9 * envelope[0]
    return 0.0 if is_falling and is_vanishing else None


def sum_infinite_series(get_term: Callable[[int], float], first_index: int) -> float | None:
    terms: list[float] = []

    def extend_terms(length: int) -> None:
        terms.extend(map(get_term, islice(count(first_index + len(terms)), length - len(terms))))

    def iter_partial_sums(extra_terms: int) -> Iterator[float]:
        for exponent in range(1, MAX_TERMS.bit_length()):
            length = 2**exponent + extra_terms
            extend_terms(max(length, len(terms)))
            yield math.fsum(terms[:length]) if np.isfinite(terms[:length]).all() else math.nan

    # A series that converges geometrically is summed directly, before its terms overflow.
    for length in range(32, 1025, 16):
        extend_terms(length)
        magnitudes = np.abs(terms)
        if not np.isfinite(magnitudes.sum()):
            return None
        if magnitudes[-16:].sum() < 1e-17 * magnitudes.sum():
            total = math.fsum(terms)
            if abs(total) <= 1e-15 * magnitudes.max() <= 1e-13 * magnitudes[0]:
                return 0.0
            return total if 1e-15 * magnitudes.sum() <= LIMIT_TOLERANCE * abs(total) else None
    estimates = [
        _extrapolate_sequence(_iter_defined_run(iter_partial_sums(extra))) for extra in (0, 1)
    ]
    return _merge_estimates(estimates)
