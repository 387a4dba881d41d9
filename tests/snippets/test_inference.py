"""The inference lesson and the tables of t and F, against R 4.2.2 and tail areas."""

from math import inf

import numpy as np
import pytest
from scipy import stats
from tables.critical_values import compute_critical_f, format_f_table, format_t_table


def parse_table(markdown):
    """The header's cells, and the cells of each row by its degrees of freedom."""
    header, _, *rows = (line.strip("| ").split(" | ") for line in markdown.splitlines())
    return header[1:], {float(row[0].strip("*").replace("∞", "inf")): row[1:] for row in rows}


def get_rounding_bounds(cell):
    return float(cell) + np.array([-0.5, 0.5]) * 1.000001 / 10 ** len(cell.partition(".")[2])


def test_cars_agree_with_r():
    from cars_statsmodels import anova_lm, fit

    assert list(fit.params) == pytest.approx([-17.579095, 3.932409], abs=5e-7)
    assert list(fit.bse) == pytest.approx([6.75844, 0.41551], abs=5e-6)
    assert list(anova_lm(fit).sum_sq) == pytest.approx([21185.46, 11353.52], abs=5e-3)
    assert fit.fvalue == pytest.approx(89.567, abs=5e-4)


def test_galton_slope_agrees_with_r():
    from answers.galton_fit import b1

    assert b1 == pytest.approx(0.646291, abs=5e-7)


def test_each_t_cell_leaves_its_level_in_the_two_tails():
    levels, rows = parse_table(format_t_table())
    assert (rows[3][1], rows[10][1], rows[inf][1]) == ("3.182", "2.228", "1.960")
    for df, cells in rows.items():
        for level, cell in zip(levels, cells, strict=True):
            upper, lower = 2 * stats.t.sf(get_rounding_bounds(cell), df)
            assert lower <= float(level) <= upper


@pytest.mark.parametrize("alpha", [0.05, 0.01])
def test_each_f_cell_leaves_its_level_in_the_upper_tail(alpha):
    numerator_dfs, rows = parse_table(format_f_table(alpha))
    for df, cells in rows.items():
        for numerator_df, cell in zip(numerator_dfs, cells, strict=True):
            upper, lower = stats.f.sf(get_rounding_bounds(cell), int(numerator_df), min(df, 1e8))
            assert lower <= alpha <= upper


def test_critical_f_of_one_slope_is_the_square_of_critical_t():
    assert compute_critical_f(1, 3, 0.05) == pytest.approx(3.182446305**2)


def test_end_point_slope_is_unbiased_and_about_twice_as_variable():
    import matplotlib.pyplot as plt
    from figures.slope_distribution import end_points, figure, least_squares, true_slope

    plt.close(figure)
    assert [end_points.mean(), least_squares.mean()] == pytest.approx([true_slope] * 2, abs=0.005)
    assert end_points.std() / least_squares.std() == pytest.approx(2, abs=0.2)
