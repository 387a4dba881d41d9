"""Part C's snippets against published values, and the lessons' qualitative claims."""

from importlib import import_module

import matplotlib.pyplot as plt
import numpy as np
import pytest
import statsmodels.api as sm
from linear_fit import fit_model
from scipy import stats
from statsmodels.formula.api import ols

# From ISLP's text, R's cv.glm, and statsmodels on the same data.
PUBLISHED = [
    ("five_point_matrices", "estimates", "2.200000 0.600000"),
    ("credit_student", "b0", "480.369444"),
    ("credit_student", "b1", "396.455556"),
    ("credit_interaction", "estimates", "200.623153 6.218169 476.675843 -1.999151"),
    ("answers.auto_curve", "line_intercept", "39.935861"),
    ("answers.auto_curve", "line_slope", "-0.157845"),
    ("answers.auto_curve", "line_r2", "0.60595"),
    ("answers.auto_curve", "parabola_r2", "0.68756"),
    ("auto_quadratic", "estimates", "56.9001 -0.46619 0.001231"),
    ("answers.credit_collinearity", "age_estimates", "-173.410901 -2.291486 0.173365"),
    ("answers.credit_collinearity", "rating_estimates", "-377.536795 2.201672 0.024514"),
]


def assert_rounds_to(values, expected):
    """Each value, rounded as the matching numeral in `expected` is, gives that numeral."""
    numerals = expected.split()
    decimals = [len(numeral.partition(".")[2]) for numeral in numerals]
    pairs = zip(np.atleast_1d(values), decimals, strict=True)
    assert [f"{value:.{count}f}" for value, count in pairs] == numerals


@pytest.mark.parametrize(("snippet", "name", "expected"), PUBLISHED)
def test_snippet_agrees_with_published_value(snippet, name, expected):
    assert_rounds_to(getattr(import_module(snippet), name), expected)


def test_cross_validation_errors_agree_with_cv_glm():
    from auto_cross_validation import cross_validate

    assert_rounds_to([cross_validate(degree) for degree in (1, 2, 3)], "24.23151 19.24821 19.33498")


def test_lowest_cv_error_is_within_a_standard_error_of_the_quadratic():
    from answers.auto_degree_errors import cv_errors, y, z
    from notation.curves import held_out_predictions

    squared_errors = (y - held_out_predictions(np.column_stack([z, z**2]), y)) ** 2
    assert squared_errors.mean() == pytest.approx(cv_errors[1])
    assert cv_errors[1] - min(cv_errors) < stats.sem(squared_errors)


def test_inflation_agrees_with_islp():
    from answers.credit_collinearity import age_errors, rating_errors
    from credit_vif import compute_vif, names

    assert_rounds_to([compute_vif(name) for name in names], "1.01 160.67 160.59")
    assert_rounds_to([age_errors[2], rating_errors[2]], "0.00503 0.06383")


def test_longley_agrees_with_nist_and_the_solver_is_more_accurate_than_the_inverse():
    from longley_accuracy import X, by_inverse, by_solver, y

    certified = np.array([-3482258.63459582, 15.0618722713733])
    assert by_solver[:2] == pytest.approx(certified, rel=1e-9)
    assert abs(by_solver[1] - certified[1]) < abs(by_inverse[1] - certified[1])
    model = fit_model(y, dict(enumerate(X.T[1:])))
    assert [*model.estimates[:2], model.rse] == pytest.approx([*certified, 304.854073561965], 1e-12)


def test_home_regression_agrees_with_statsmodels_and_is_heteroscedastic():
    from home_regression import X, estimates, homes, se, y
    from notation.nested import partial_f

    full, reduced = sm.OLS(y, X).fit(), ols("price ~ sqrft", homes).fit()
    np.testing.assert_allclose([estimates, se], [full.params, full.bse], rtol=1e-8)
    expected_f = full.compare_f_test(reduced)[0]
    assert partial_f(reduced.ssr, full.ssr, 2, np.sqrt(full.scale)) == pytest.approx(expected_f)
    assert sm.stats.het_breuschpagan(full.resid, X)[1] < 0.01


def test_slope_on_residual_bedrooms_is_the_multiple_regression_slope():
    from figures.bedroom_slopes import figure, homes, slope

    plt.close(figure)
    assert slope == pytest.approx(ols("price ~ bdrms + sqrft", homes).fit().params["bdrms"])


def test_dummy_slope_test_is_the_two_sample_t_test():
    from credit_student import x, y

    assert fit_model(y, {"x": x}).t[1] == pytest.approx(
        stats.ttest_ind(y[x == 1], y[x == 0]).statistic
    )


def test_error_decomposition_matches_a_simulation_and_is_least_for_the_cubic():
    from figures.error_decomposition import degrees, error_variance, figure, positions, total, truth

    plt.close(figure)
    errors = np.random.default_rng(0).normal(0, np.sqrt(error_variance), (2, len(truth), 5000))
    training, test = truth[:, None] + errors
    for degree, expected in zip(degrees, total, strict=True):
        fitted = np.vander(positions, degree + 1) @ np.polyfit(positions, training, degree)
        assert np.mean((test - fitted) ** 2) == pytest.approx(expected, rel=0.02)
    assert degrees[np.argmin(total)] == 3
