"""The statistics that the browser computes agree with the snippets, statsmodels and NIST."""

from fractions import Fraction
from importlib.resources import files

import numpy as np
import pytest
import statsmodels.api as sm
from least_squares import fit_line
from numpy.polynomial import Polynomial
from scipy.stats import norm

from tests.browser.node import import_modules

NORRIS_PATH = files("scipy") / "stats/tests/data/nist_linregress/Norris.dat"


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    names = ["fit", "format", "own-data/inference"]
    with import_modules(names, tmp_path_factory.mktemp("modules")) as call:
        yield call


def generate_sample(seed):
    rng = np.random.default_rng(seed)
    n, scale = rng.integers(3, 200), 10 ** rng.uniform(-6, 6)
    x = rng.normal(rng.uniform(-5, 5), rng.uniform(0.1, 3), n)
    return x, scale * (rng.normal() + rng.normal() * x + rng.normal(size=n))


def test_the_line_and_its_statistics_are_those_of_the_snippet(call):
    for seed in range(30):
        x, y = generate_sample(seed)
        actual, expected = call("fitLine", {"x": x.tolist(), "y": y.tolist()}), fit_line(x, y)
        for name in ["b0", "b1", "sxx", "rss", "tss", "r2", "rse"]:
            assert actual[name] == pytest.approx(getattr(expected, name), rel=1e-9, abs=0), name
        slope = call("([x, y]) => createSlopeEstimator(x)(y)", [x.tolist(), y.tolist()])
        assert slope == pytest.approx(expected.b1, rel=1e-9, abs=0)
        assert actual["r"] == pytest.approx(np.corrcoef(x, y)[0, 1])
        np.testing.assert_allclose(actual["e"], expected.e, atol=1e-10 * y.std())
        np.testing.assert_allclose(actual["yHat"], expected.y_hat, atol=1e-10 * y.std())


@pytest.mark.parametrize("seed", range(3))
def test_x_near_a_billion_agrees_with_exact_fractions(call, seed):
    rng = np.random.default_rng(seed)
    x, y = 1e9 + rng.uniform(0, 0.01, 20), rng.normal(size=20)
    dx, dy = (v - v.sum() / len(v) for v in (np.array([*map(Fraction, v)]) for v in (x, y)))
    slope = (dx @ dy) / (dx @ dx)
    actual = call("fitLine", {"x": x.tolist(), "y": y.tolist()})
    assert actual["b1"] == pytest.approx(float(slope), rel=1e-12)
    assert actual["rss"] == pytest.approx(float(sum((dy - slope * dx) ** 2)), rel=1e-12)


@pytest.mark.parametrize(
    ("x", "cause"), [([1], "two points"), ([0.1] * 3, "same x"), ([1e200, 0, 1], "too large")]
)
def test_data_without_a_line_are_explained(call, x, cause):
    source = """x => {
        try { fitLine({x, y: x}); } catch (e) { return e instanceof FitError && e.message; }
    }"""
    assert cause in call(source, x)


def test_polynomials_of_every_degree_are_numpys(call):
    from polynomial_errors import x, x_test, y

    inputs, data = x_test[::25], {"x": x.tolist(), "y": y.tolist()}
    for degree in range(len(x)):
        actual = call(
            "([d, k, inputs]) => inputs.map(fitPolynomial(d, k))", [data, degree, inputs.tolist()]
        )
        np.testing.assert_allclose(actual, Polynomial.fit(x, y, degree)(inputs), atol=1e-9)


def test_a_contour_holds_lines_with_that_rss_and_likelihood(call):
    x, y = generate_sample(1)
    rss, sigma = 3 * fit_line(x, y).rss, y.std()
    line = call(
        "([data, rss]) => findLineWithRss(fitLine(data), rss, 2)",
        [{"x": x.tolist(), "y": y.tolist()}, rss],
    )
    residuals = y - line["b0"] - line["b1"] * x
    assert residuals @ residuals == pytest.approx(rss)
    actual = call("given => computeLogLikelihood(...given)", [len(x), rss, sigma])
    assert actual == pytest.approx(norm.logpdf(residuals, scale=sigma).sum())


def test_numbers_are_printed_as_a_textbook_would(call):
    values = [0.1 + 0.2, -0.8, 0.894427191, 1e9 + 0.25, 0.000123456]
    assert call("v => v.map(formatNumber)", values) == [
        "0.3",
        "−0.8",
        "0.89443",
        "1000000000.25",
        "0.00012346",
    ]
    assert call("v => v.map(isExact)", values) == [True, True, False, True, False]
    assert call("v => v.map(formatNumber)", [-1e20 / 3, 1e10 / 3]) == [
        "−3.3333e+19",
        "3333333333.33",
    ]
    assert call("formatFixed", -0.001) == "0.00"


def test_inference_and_diagnostics_agree_with_statsmodels(call):
    source = """(data, level, x0) => {
        const fit = fitLine(data), inference = computeInference(fit, level);
        return {...inference, ...predictAt(fit, inference.criticalValue, x0),
                ...computeInfluence(fit)};
    }"""
    for seed in range(20):
        (x, y), level, x0 = generate_sample(seed), [0.8, 0.95, 0.999][seed % 3], seed - 7
        x, y = (x[: seed + 3], y[: seed + 3]) if seed < 4 else (x, y)
        actual = call(source, {"x": x.tolist(), "y": y.tolist()}, level, x0)
        model = sm.OLS(y, sm.add_constant(x)).fit()
        influence, prediction = model.get_influence(), model.get_prediction([1, x0])
        expected = {
            "ess": model.ess,
            "mse": model.mse_resid,
            "f": model.fvalue,
            "adjustedR2": model.rsquared_adj,
            "confidence": prediction.conf_int(alpha=1 - level)[0],
            "prediction": prediction.conf_int(obs=True, alpha=1 - level)[0],
            "leverages": influence.hat_matrix_diag,
            "standardized": influence.resid_studentized_internal,
            "cooksDistances": influence.cooks_distance[0],
        }
        for name, value in expected.items():
            np.testing.assert_allclose(actual[name], value, rtol=1e-8, err_msg=name)
        columns = [model.params, model.bse, model.tvalues, model.pvalues, model.conf_int(1 - level)]
        for name, column in zip(["estimate", "se", "t", "p", "interval"], columns, strict=True):
            values = [actual["intercept"][name], actual["slope"][name]]
            np.testing.assert_allclose(values, column, rtol=1e-8, err_msg=name)


def test_norris_data_give_the_values_that_nist_certifies(call):
    y, x = np.loadtxt(NORRIS_PATH, skiprows=60, unpack=True)
    data = {"x": x.tolist(), "y": y.tolist()}
    actual = call("data => computeInference(fitLine(data), 0.95)", data)
    intercept, slope = actual["intercept"], actual["slope"]
    values = [intercept["estimate"], intercept["se"], slope["estimate"], slope["se"]]
    certified = [-0.262323073774029, 0.232818234301152, 1.00211681802045, 0.429796848199937e-3]
    assert values == pytest.approx(certified, rel=1e-11)
    anova = [actual["ess"], actual["mse"], actual["f"]]
    assert anova == pytest.approx(
        [4255954.13232369, 0.782864662630069, 5436385.54079785], rel=1e-11
    )


def test_normal_quantiles_are_those_that_r_plots(call):
    expected = [-1.1797611176, -0.4972005707, 0, 0.4972005707, 1.1797611176]  # qnorm(ppoints(5))
    assert call("computeNormalQuantiles", 5) == pytest.approx(expected, abs=1e-9)
    expected = norm.ppf((np.arange(50) + 0.5) / 50)
    assert call("computeNormalQuantiles", 50) == pytest.approx(expected, abs=1e-9)


def test_the_plane_is_the_least_squares_one(call):
    for seed in range(10):
        x1, y = generate_sample(seed)
        x2 = x1 + np.random.default_rng(seed + 100).normal(size=len(x1))
        actual = call("fitPlane", {"x1": x1.tolist(), "x2": x2.tolist(), "y": y.tolist()})
        model = sm.OLS(y, sm.add_constant(np.c_[x1, x2])).fit()
        expected = [*model.params[1:], model.ssr]
        np.testing.assert_allclose([actual[name] for name in ["b1", "b2", "rss"]], expected, 1e-8)
