"""The reusable fit, against statsmodels and against exact arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from least_squares import fit_line


@pytest.mark.parametrize("seed", range(25))
def test_agrees_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(rng.uniform(-10, 10), rng.uniform(0.5, 20), rng.integers(3, 200))
    y = rng.normal(0, 5) + rng.normal(0, 3) * x + rng.normal(0, rng.uniform(0.1, 10), len(x))
    actual, expected = fit_line(x, y), sm.OLS(y, sm.add_constant(x)).fit()

    assert [actual.b0, actual.b1] == pytest.approx(expected.params, rel=1e-9)
    assert actual.y_hat == pytest.approx(expected.fittedvalues, abs=1e-9)
    assert actual.e == pytest.approx(expected.resid, abs=1e-9)
    assert [actual.rss, actual.tss, actual.r2, actual.rse**2] == pytest.approx(
        [expected.ssr, expected.centered_tss, expected.rsquared, expected.scale], rel=1e-9
    )


def compute_exact_fit(x, y):
    """Solve the normal equations in fractions, with no centring and no rounding."""
    x, y = (np.array([Fraction(value) for value in column]) for column in (x, y))
    n = len(x)
    b1 = (n * sum(x * y) - sum(x) * sum(y)) / (n * sum(x * x) - sum(x) ** 2)
    b0 = (sum(y) - b1 * sum(x)) / n
    rss = sum((y - b0 - b1 * x) ** 2)
    tss = sum(y * y) - sum(y) ** 2 / n
    return [float(value) for value in (b0, b1, rss, 1 - rss / tss, rss / (n - 2))]


@pytest.mark.parametrize("spread", [10, 1, 1e-3])
@pytest.mark.parametrize("seed", range(5))
def test_is_accurate_when_x_has_a_large_mean_and_small_spread(seed, spread):
    rng = np.random.default_rng(seed)
    offsets = rng.uniform(0, 1, 30)
    x, y = 1e9 + spread * offsets, 3 * offsets + rng.normal(0, 0.2, 30)
    line = fit_line(x, y)

    actual = [line.b0, line.b1, line.rss, line.r2, line.rse**2]
    assert actual == pytest.approx(compute_exact_fit(x, y), rel=1e-12)


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ([2, 2, 2], [1, 2, 3], "two distinct x"),
        ([0.1, 0.1, 0.1], [1, 2, 3], "two distinct x"),  # their mean is not quite any of them
        ([1], [1], "two distinct x"),
        ([], [], "two distinct x"),
        ([1, 2, 3], [1, 2], "one length"),
        ([[1, 2], [3, 4]], [[1, 2], [3, 4]], "columns"),
        ([1, 2, 3], [1, np.nan, 3], "missing"),
        ([1, np.inf, 3], [1, 2, 3], "infinite"),
    ],
)
def test_rejects_invalid_data_with_the_reason(x, y, reason):
    with pytest.raises(ValueError, match=reason):
        fit_line(x, y)


def test_two_points_give_a_line_but_no_rse():
    line = fit_line([1, 3], [2, 8])
    assert (line.b0, line.b1, line.rss) == (-1, 3, 0)
    with pytest.raises(ValueError, match="too few points for an RSE"):
        _ = line.rse


@pytest.mark.parametrize("height", [4, 0.1])
def test_constant_y_gives_a_flat_line_but_no_r2(height):
    line = fit_line([1, 2, 4], [height] * 3)
    assert (line.b1, line.rse) == (0, 0)
    with pytest.raises(ValueError, match="every y is the same"):
        _ = line.r2
