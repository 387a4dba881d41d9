"""Seeded regression data sets for general claims. Implements `formula.samples.DataGenerator`."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Any

import numpy as np

type Data = dict[str, Any]

MAX_ROW_COUNT = 1000
MAX_PREDICTOR_COUNT = 20

_DISTRIBUTIONS: dict[str, Callable[[np.random.Generator, tuple[int, ...]], np.ndarray]] = {
    "normal": lambda rng, shape: rng.normal(0, 1, shape),
    "skewed": lambda rng, shape: rng.lognormal(0, 1.5, shape),
    "tied": lambda rng, shape: rng.integers(0, 3, shape).astype(float),
    "outlier": lambda rng, shape: rng.normal(0, 1, shape) + _create_spike(shape),
    # These depend on the order of the rows, as a time series does.
    "increasing": lambda rng, shape: np.sort(rng.uniform(-2, 2, shape), axis=0),
    "alternating": lambda rng, shape: rng.normal(np.resize([1, -1], shape), 0.02),
    "periodic": lambda rng, shape: np.cos(np.linspace(0, 2 * np.pi, shape[0])),
}

# Rows, predictors, slope, and the offset of x in standard deviations.
_TYPICAL_DESIGNS = [
    (5, 1, 0.8, 2), (6, 1, -1.7, 1), (7, 1, 0.2, -3), (9, 1, -0.4, 1), (8, 1, 2.5, -1),
    (8, 2, 0.7, 2), (9, 3, -0.7, 1), (11, 4, 0.7, -1),
]  # fmt: skip

# Rows, predictors, slope, offset of x, scale of x and of y, distribution of x and of the errors.
_EXTREME_DESIGNS = [
    (3, 1, 1, 0, 1e-3, 1e6, "normal", "normal"),
    (3, 1, -30, -5, 1e3, 1e-3, "skewed", "normal"),
    (4, 1, -0.1, 100, 1e6, 1, "tied", "skewed"),
    (4, 2, 1, 3, 1e2, 1e-3, "normal", "normal"),
    (6, 1, 100, 3, 1e-3, 1e-3, "normal", "tied"),
    (7, 3, -2, -1, 1e-3, 1e6, "skewed", "outlier"),
    (12, 1, -1, 200, 10, 1e6, "outlier", "normal"),
    (20, 5, 0, 0, 1, 1e3, "tied", "normal"),
    (30, 1, 0, -20, 1, 1e2, "tied", "tied"),
    (40, 1, 1, 2, 1, 0.1, "increasing", "periodic"),
    (50, 1, -0.5, 0, 0.1, 10, "increasing", "alternating"),
    (60, 2, 10, 10, 1e6, 1, "outlier", "skewed"),
    (150, 1, 0.01, 0, 1e6, 1e-3, "skewed", "outlier"),
    (300, 8, 0.3, 0, 1, 1, "normal", "normal"),
    (MAX_ROW_COUNT, 1, -3, 1, 1e-2, 1e3, "outlier", "outlier"),
]

# Pairs of x and y on which statistics reach their bounds.
_EDGE_CASES: list[tuple[list[float], list[float]]] = [
    ([1, 2, 3], [1, 2, 3]),  # perfect fits
    ([1, 2, 3], [5, 3, 1]),
    ([0, 1, 2, 5], [1, 4, 7, 16]),
    ([1, 2, 3], [1, 2, 1]),  # zero slopes
    ([-3, -1, 1, 3], [-7, -2, -2, -7]),
    ([-1, 0, 1], [1, -2, 1]),  # orthogonal, with zero means
    ([1, 1, 2], [1, 2, 4]),  # a leverage of one
    ([1, 2, 3], [2, 2, 2]),  # a constant response
    ([1, 3], [2, 7]),  # no degrees of freedom
    ([-5, -1], [3, -4]),
]


@cache
def generate_typical() -> list[Data]:
    """Small, well-conditioned data sets with no special structure."""
    rng = np.random.default_rng(1)
    return [_round_data(_generate_data(rng, *design), 3) for design in _TYPICAL_DESIGNS]


@cache
def generate_extreme() -> list[Data]:
    """Data sets of widely varied size, scale, sign and distribution, smallest first."""
    rng = np.random.default_rng(2)
    return [_generate_data(rng, *design) for design in _EXTREME_DESIGNS]


def generate_counts() -> list[Data]:
    """Sizes with no data, for claims about n, p or a quantile beyond `MAX_ROW_COUNT`."""
    return [{"n": 100_000, "p": 1}, {"n": 100_000, "p": 5_000, "only_for": "p"}]


@cache
def generate_round() -> list[Data]:
    """Tiny data sets of small integers, simplest first. They include the edge cases."""
    rng = np.random.default_rng(3)
    pairs = [
        _draw_integer_pair(rng, row_count, 1, low)
        for row_count, low in [(3, 0), (3, 0), (3, -3), (4, 0), (4, -4), (5, -2)]
        for _ in range(5)
    ]
    pairs[12:12] = [(np.array(x, float)[:, None], np.array(y, float)) for x, y in _EDGE_CASES]
    for row_count, predictor_count in [(4, 2), (5, 2), (5, 3), (3, 2)]:
        inputs, y = _draw_integer_pair(rng, row_count, predictor_count, -2)
        pairs += [(inputs, y), (inputs, 1 + inputs.sum(axis=1))]
    return [_add_integer_parameters(rng, inputs, y) for inputs, y in pairs]


def generate_by_shape(counts: Collection[int]) -> Iterator[Data]:
    """Data sets of many shapes, some with exact structure. `counts` are extra values of n and p."""
    rng = np.random.default_rng(4)
    extra_counts = {count + offset for count in counts for offset in (-1, 0, 1)}
    row_counts = {*range(2, 13), 20, 30, 100, 250} | extra_counts
    for row_count in sorted(count for count in row_counts if 2 <= count <= MAX_ROW_COUNT):
        for predictor_count in sorted({1, 2, 3, 4, 5} | extra_counts):
            if not 1 <= predictor_count <= min(row_count - 1, MAX_PREDICTOR_COUNT):
                continue
            repeat_count = (3 if predictor_count == 1 else 1) * (4 if row_count in counts else 1)
            for _ in range(repeat_count):
                yield _generate_structured_data(rng, row_count, predictor_count)


def mutate_data(data: Data, name: str, rng: np.random.Generator) -> Data:
    """Changes to `data` that move the variable `name` by a random amount."""
    value = data[name]
    step = (2 * rng.integers(2) - 1) * 10 ** rng.uniform(-2, 1.5)
    if np.ndim(value) == 0:
        return {
            name: value * np.exp(step / 4) if rng.random() < 0.5 else value + step * (value or 1)
        }
    if np.size(value) == 0:
        return {}
    spread = np.std(value) or 1.0
    move = rng.integers(7 if name == "later_betas" else 10)
    if move < 2:
        return {name: value * np.exp(step / 4)}
    if move < 3:
        return {name: value + step * spread}
    if move < 4:
        return {name: value + step * spread * rng.normal(0, 0.3, value.shape)}
    if move < 7:
        changed = value.copy()
        changed.flat[rng.integers(value.size)] += step * spread
        return {name: changed}
    row_count = len(data["y"])
    if move < 8:
        rows = np.arange(row_count)
        is_added = rng.random() < 0.6
        row = rng.integers(row_count)
        return _select_rows(data, np.append(rows, row) if is_added else np.delete(rows, row))
    fitted, residuals = _split_response(_get_inputs(data), data["y"])
    if move < 9:
        return {"y": fitted + np.exp(step / 4) * residuals}
    return {"y": data["y"] + step * (fitted - fitted.mean())}


def iter_simplifications(data: Data) -> Iterator[Data]:
    """Changes that make `data` easier to read: fewer rows, or fewer digits."""
    rows = np.arange(len(data["y"]))
    for kept_count in dict.fromkeys([3, len(rows) // 2, len(rows) * 9 // 10]):
        if 3 <= kept_count < len(rows):
            yield _select_rows(data, rows[:kept_count])
            yield _select_rows(data, rows[-kept_count:])
    for row in rows if 3 < len(rows) <= 20 else ():
        yield _select_rows(data, np.delete(rows, row))
    for digit_count in (1, 2, 3):
        for name, value in _round_data(data, digit_count).items():
            if not np.array_equal(value, data[name]):
                yield {name: value}


def is_valid(data: Data) -> bool:
    """Whether the model is identifiable, and well enough conditioned for double precision."""
    inputs = _get_inputs(data)
    row_count, predictor_count = inputs.shape
    if row_count <= predictor_count:
        return False
    centred = inputs - inputs.sum(axis=0) / row_count
    spreads = np.sqrt((centred**2).sum(axis=0) / row_count)
    if not all(
        1e-9 < scale < 1e12 for scale in (data["sigma"], abs(data["y"]).max() or 1, *spreads)
    ):
        return False
    if (abs(inputs) > 1e5 * spreads).any():
        return False
    return predictor_count == 1 or bool(np.linalg.cond(centred) < 1e3)


def _generate_data(
    rng: np.random.Generator,
    row_count: int,
    predictor_count: int,
    slope: float,
    x_offset: float,
    x_scale: float = 1.5,
    y_scale: float = 1.2,
    x_distribution: str = "normal",
    error_distribution: str = "normal",
) -> Data:
    while True:
        inputs = _DISTRIBUTIONS[x_distribution](rng, (row_count, predictor_count))
        inputs = x_scale * (inputs + x_offset)
        slopes = slope * rng.uniform(0.5, 1.5, predictor_count) * y_scale / x_scale
        beta0, sigma = y_scale * rng.uniform(-4, 4), y_scale * rng.uniform(0.5, 1.5)
        errors = sigma * _DISTRIBUTIONS[error_distribution](rng, (row_count,))
        data = _assemble_data(inputs, beta0 + inputs @ slopes + errors, beta0, slopes, sigma)
        if is_valid(data):
            x0 = x_scale * rng.normal(x_offset, 2)
            return data | {"x0": x0, "epsilon0": rng.normal(0, sigma)}


def _generate_structured_data(
    rng: np.random.Generator, row_count: int, predictor_count: int
) -> Data:
    slope, x_offset = rng.normal(0, [2, 3])
    x_scale, y_scale = 10 ** rng.uniform(-1.5, 1.5, 2)
    distribution = str(rng.choice(["normal", "normal", "skewed", "tied"]))
    data = _generate_data(
        rng, row_count, predictor_count, slope, x_offset, x_scale, y_scale, distribution
    )
    inputs = _get_inputs(data)
    if rng.random() < 0.2:
        data[_get_input_name(data)] -= inputs.mean(axis=0)
    fitted, residuals = _split_response(inputs, data["y"])
    responses = [data["y"], fitted, fitted.mean() + residuals, np.full(row_count, np.round(slope))]
    return data | {"y": responses[rng.choice(4, p=[0.55, 0.25, 0.12, 0.08])]}


def _draw_integer_pair(
    rng: np.random.Generator, row_count: int, predictor_count: int, low: int
) -> tuple[np.ndarray, np.ndarray]:
    while True:
        inputs = rng.integers(low, 6, (row_count, predictor_count)).astype(float)
        if np.linalg.matrix_rank(inputs - inputs.mean(axis=0)) == predictor_count:
            return inputs[np.argsort(inputs[:, 0])], rng.integers(low, 7, row_count).astype(float)


def _add_integer_parameters(rng: np.random.Generator, inputs: np.ndarray, y: np.ndarray) -> Data:
    beta0, x0, epsilon0, *slopes = rng.integers(-2, 4, 3 + inputs.shape[1]).astype(float)
    data = _assemble_data(inputs, y, beta0, np.array(slopes), rng.choice([1, 1, 2, 3, 0.5]))
    return data | {"x0": x0, "epsilon0": epsilon0}


def _assemble_data(
    inputs: np.ndarray, y: np.ndarray, beta0: float, slopes: np.ndarray, sigma: float
) -> Data:
    data: Data = {"x": inputs[:, 0]} if len(slopes) == 1 else {"inputs": inputs, "only_for": "p"}
    parameters = {"beta0": beta0, "beta1": slopes[0], "later_betas": slopes[1:], "sigma": sigma}
    return data | {"y": y} | parameters


def _create_spike(shape: tuple[int, ...]) -> np.ndarray:
    spike = np.zeros(shape)
    spike.flat[0] = 20 * shape[0] ** 0.5
    return spike


def _get_input_name(data: Data) -> str:
    return "x" if "x" in data else "inputs"


def _get_inputs(data: Data) -> np.ndarray:
    return np.reshape(data[_get_input_name(data)], (len(data["y"]), -1))


def _select_rows(data: Data, rows: np.ndarray) -> Data:
    return {name: data[name][rows] for name in (_get_input_name(data), "y")}


def _split_response(inputs: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The fitted values and the residuals."""
    centred = inputs - inputs.mean(axis=0)
    fitted = y.mean() + centred @ np.linalg.lstsq(centred, y - y.mean())[0]
    return fitted, y - fitted


def _round_data(data: Data, digit_count: int) -> Data:
    """Each variable, rounded to `digit_count` significant digits of its largest element."""
    rounded = dict(data)
    for name, value in data.items():
        if name != "only_for" and (largest := np.max(np.abs(value), initial=0)):
            rounded[name] = np.round(value, digit_count - 1 - int(np.floor(np.log10(largest))))
    return rounded
