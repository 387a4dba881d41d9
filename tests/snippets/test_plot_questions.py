"""Each plot supports the key of its question, where the checker cannot verify a key in words."""

from importlib import import_module

import matplotlib.pyplot as plt
import numpy as np
import pytest
from figures.simulated_data import simulate_response
from least_squares import fit_line


@pytest.fixture
def load_figure():
    yield lambda name: import_module(f"figures.{name}")
    plt.close("all")


@pytest.mark.parametrize("seed", range(10))
def test_simulated_response_has_the_requested_fit(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rng.integers(3, 60))
    intercept, slope, rse = rng.normal(), rng.normal(), rng.uniform(0.1, 10)
    line = fit_line(x, simulate_response(x, intercept, slope, rse, seed + 100))
    assert [line.b0, line.b1, line.rse] == pytest.approx([intercept, slope, rse])


def test_set_c_has_the_highest_r2_and_sets_b_and_d_have_zero(load_figure):
    r2_values = load_figure("plot_four_strengths").r2_values
    assert r2_values.argmax() == 2
    assert r2_values[[1, 3]] == pytest.approx([0, 0], abs=1e-12)


def test_about_two_thirds_of_the_residuals_are_within_one_rse(load_figure):
    line = load_figure("plot_rse").line
    assert np.mean(np.abs(line.e) <= line.rse) == pytest.approx(2 / 3, abs=0.07)


def test_only_point_c_changes_the_slope(load_figure):
    plot = load_figure("plot_three_outliers")
    assert np.isclose(plot.slopes_with_outlier, plot.cluster_slope).tolist() == [True, True, False]


def test_only_plot_c_satisfies_both_normal_equations(load_figure):
    plot = load_figure("plot_possible_residuals")
    satisfied = {
        name: np.isclose([e.sum(), plot.predictor @ e], 0).tolist()
        for name, e in plot.candidates.items()
    }
    assert satisfied == {"A": [False, True], "B": [True, False], "C": [True, True]}


def test_contour_point_b_is_the_least_squares_fit(load_figure):
    plot = load_figure("mock_b_contours")
    line = fit_line(plot.x, plot.y)
    assert plot.candidates["B"] == pytest.approx((line.b0, line.b1))
    assert line.rss > 0


def test_the_two_lines_tie_on_absolute_residuals(load_figure):
    plot = load_figure("mock_a_two_lines")
    total_a, total_b = (np.abs(plot.y - a - b * plot.x).sum() for a, b in plot.lines.values())
    assert total_a == total_b
