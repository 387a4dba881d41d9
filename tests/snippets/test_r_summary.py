"""The summary printer against R's own output, and its numbers against statsmodels."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import r_printing
import statsmodels.api as sm
from linear_fit import fit_model
from r_summary import (
    format_call_block,
    format_coefficient_columns,
    format_residual_block,
    format_summary,
)

R_OUTPUT = Path(__file__).parent / "r_output"


def read_r_output(name):
    return (R_OUTPUT / f"{name}.txt").read_text(encoding="utf-8").strip("\n")


def test_running_example_prints_as_in_r():
    assert format_summary([2, 4, 5, 4, 5], {"x": [1, 2, 3, 4, 5]}) == read_r_output("five_points")


@pytest.mark.parametrize(
    ("name", "response", "predictors"),
    [
        ("statecrime", "murder", ["poverty"]),
        ("engel", "foodexp", ["income"]),
        ("longley", "TOTEMP", ["GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR"]),
    ],
)
def test_real_data_print_as_in_r(name, response, predictors):
    data = getattr(sm.datasets, name).load_pandas().data
    assert format_summary(data[response], data[predictors], response) == read_r_output(name)


@pytest.mark.parametrize("seed", range(20))
def test_fit_agrees_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    p = rng.integers(1, 5)
    columns = rng.normal(2, 3, (p + rng.integers(2, 40), p))
    y = columns @ rng.normal(size=p) + rng.normal(1, 2, len(columns))

    ours = fit_model(y, dict(zip("abcd", columns.T, strict=False)))
    theirs = sm.OLS(y, sm.add_constant(columns)).fit()

    for our_name, their_name in {
        "estimates": "params",
        "se": "bse",
        "t": "tvalues",
        "p_values": "pvalues",
        "fitted": "fittedvalues",
        "residuals": "resid",
        "rss": "ssr",
        "r2": "rsquared",
        "r2_adj": "rsquared_adj",
        "f_stat": "fvalue",
        "f_p_value": "f_pvalue",
    }.items():
        np.testing.assert_allclose(getattr(ours, our_name), getattr(theirs, their_name), rtol=1e-8)


def test_fit_keeps_its_digits_far_from_zero():
    model = fit_model([2, 4, 5, 4, 5], {"x": 1e9 + np.arange(1, 6)})
    intercept = Fraction(11, 5) - Fraction(3, 5) * 10**9
    assert model.estimates == pytest.approx([float(intercept), 0.6], rel=1e-13)
    assert model.rss == pytest.approx(2.4, rel=1e-13)


@pytest.mark.parametrize(
    ("y", "predictors", "cause"),
    [
        ([1, 2, 4], {}, "at least one predictor"),
        ([1, 2], {"x": [1, 2]}, "too few points"),
        ([1, 2, 4], {"x": [3, 3, 3]}, "x has only one distinct value"),
        ([2, 2, 2], {"x": [1, 2, 3]}, "the response has only one distinct value"),
        ([1, 2, 4], {"x": [1, 2]}, "x must be one column of 3 values"),
        ([1, np.nan, 4], {"x": [1, 2, 3]}, "missing or infinite"),
        ([0.1, 0.2, 0.3], {"x": [1, 2, 3]}, "perfect"),
        ([1, 2, 4, 3], {"a": [1, 2, 3, 4], "b": [3, 5, 7, 9]}, "combination of the others"),
    ],
)
def test_unusable_data_name_the_cause(y, predictors, cause):
    with pytest.raises(ValueError, match=cause):
        format_summary(y, predictors)


@pytest.mark.parametrize("seed", range(20))
def test_every_perfect_fit_is_refused(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(rng.uniform(-100, 100), 1, rng.integers(3, 30))
    with pytest.raises(ValueError, match="perfect"):
        fit_model(rng.normal() * (x - x.mean()) + rng.normal(), {"x": x})


def test_true_zeros_print_without_rounding_noise():
    model = fit_model([0.4, 0.5, 0.9, 1.1, 1.6], {"x": [1, 2, 3, 4, 5]})
    assert format_residual_block(model).split()[-5:] == ["0.1", "-0.1", "0.0", "-0.1", "0.1"]
    assert format_coefficient_columns(model)["Estimate"] == ["0.00000", "0.30000"]


def test_a_long_call_breaks_after_a_plus():
    rng = np.random.default_rng(0)
    model = fit_model(rng.normal(size=9), {letter * 25: rng.normal(size=9) for letter in "abc"})
    assert format_call_block(model).splitlines()[1:] == [
        f"lm(formula = y ~ {'a' * 25} + {'b' * 25} + ",
        f"    {'c' * 25})",
    ]


def test_numbers_take_the_narrower_format():
    assert r_printing.format_numbers([100000], 4) == ["1e+05"]
    assert r_printing.format_numbers([10000], 4) == ["10000"]
    assert r_printing.format_numbers([-1.5, 10.25], 4) == ["-1.50", "10.25"]


def test_wide_output_folds_at_the_console_edge():
    assert r_printing.format_table(["row"], {"a": ["x" * 40], "b": ["y" * 40]})[1::2] == [
        "row " + "x" * 40,
        "row " + "y" * 40,
    ]
    assert len(r_printing.format_vector(list("abcdefgh"), ["-1.000e-05"] * 8)) == 4
