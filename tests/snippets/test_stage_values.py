"""The stage's snippets, against values from R 4.2.2 and against what the prose says of them."""

from importlib import import_module

import numpy as np
import pytest
from least_squares import fit_line
from numpy.polynomial import Polynomial
from statsmodels.stats.diagnostic import het_breuschpagan

REFERENCE = {
    "five_points": {"sxy": 6, "sxx": 10, "b0": 2.2, "b1": 0.6},
    "five_points_score": {
        "y_hat": [2.8, 3.4, 4.0, 4.6, 5.2],
        "rss": 2.4,
        "tss": 6,
        "r2": 0.6,
        "r": 0.7745966692,
    },
    "five_points_rse": {"rse": 0.8944271910},
    "slide_typos": {"rss": 2.4, "no_brackets": 81.6, "no_square": 0},
    "answers.twelve_point_rse": {"rse": 3},
    "answers.falling_line": {"r": -0.6},
    "answers.ten_point_polynomial": {"n": 10, "p": 9, "rss": 0},
}


@pytest.mark.parametrize("name", REFERENCE)
def test_snippet_gives_the_reference_values(name):
    snippet = import_module(name)
    for variable, expected in REFERENCE[name].items():
        assert getattr(snippet, variable) == pytest.approx(expected, abs=5e-11), variable


@pytest.mark.parametrize(
    ("name", "expected"), [("three_predictor_rse", 1.457738), ("four_point_rse", 1.449138)]
)
def test_rse_from_sums(name, expected):
    assert import_module(f"answers.{name}").rse == pytest.approx(expected, abs=5e-7)


def test_fit_on_the_running_example_both_ways_round():
    from five_points import x, y

    line, swapped = fit_line(x, y), fit_line(y, x)
    assert line.e == pytest.approx([-0.8, 0.6, 1.0, -0.6, -0.2])
    assert [line.b0, line.b1, line.rss, line.r2] == pytest.approx([2.2, 0.6, 2.4, 0.6])
    assert line.rse == pytest.approx(0.8944271910, abs=5e-11)
    assert [swapped.b0, swapped.b1] == pytest.approx([-1, 1])


@pytest.mark.parametrize(
    "name", ["try_lines", "five_points_score", "five_points_rse", "slide_typos"]
)
def test_self_contained_snippets_share_the_running_example(name):
    snippet, original = import_module(name), import_module("five_points")
    assert np.array_equal([snippet.x, snippet.y], [original.x, original.y])


def test_training_error_falls_while_test_error_turns():
    from polynomial_errors import compute_rmse, degrees, x, x_test, y, y_test

    curves = [Polynomial.fit(x, y, degree) for degree in range(len(x))]
    test_rmse = [compute_rmse(curve, x_test, y_test) for curve in curves]
    assert np.all(np.diff([compute_rmse(curve, x, y) for curve in curves]) < 0)
    assert [np.argmin(test_rmse), np.argmax(test_rmse)] == degrees[1:]


def test_only_the_degrees_of_freedom_recover_the_variance():
    from which_divisor import n, rss_values, sigma

    assert np.mean(rss_values) / sigma**2 == pytest.approx(n - 2, rel=0.03)


def test_simulated_slopes_vary_as_the_formula_says():
    from many_slopes import sigma, slopes, sxx

    assert np.var(slopes) == pytest.approx(sigma**2 / sxx, rel=0.05)


def test_house_price_residuals_have_a_variance_that_increases_with_area():
    from answers.boston_homes import line, x

    _, p_value, *_ = het_breuschpagan(line.e, np.column_stack([np.ones_like(x), x]))
    assert p_value == pytest.approx(0.0008, abs=5e-5)
    assert fit_line(x, line.e**2).b1 > 0
