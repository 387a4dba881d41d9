"""The recovery rules against simulated data, and the case study's qualitative claims."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from notation import recovered
from published_fits import FITS


@pytest.mark.parametrize("seed", range(20))
def test_recovery_rules_give_the_means_and_standard_deviations_of_the_data(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(5, 500))
    x = rng.uniform(1, 2, n) * 10 ** rng.uniform(-2, 5)
    y = rng.normal() * x / x.std() + rng.normal(rng.uniform(-9, 9), 2, n)
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    (b0, b1), (se_b0, se_b1), rse = fit.params, fit.bse, np.sqrt(fit.scale)

    x_bar = recovered.x_bar(se_b0, se_b1, rse, n)
    t_star = rng.uniform(1, 3)
    low = recovered.prediction_low(y.mean(), t_star, rse, n)
    pairs = [
        (x_bar, x.mean()),
        (recovered.y_bar(b0, b1, x_bar), y.mean()),
        (recovered.sxx(rse, se_b1), n * x.var()),
        (recovered.tss(recovered.rss(rse, n - 2), fit.rsquared), n * y.var()),
        (recovered.r(b1, fit.rsquared), np.corrcoef(x, y)[0, 1]),
        (recovered.p_value0(fit.tvalues[0], n - 2), fit.pvalues[0]),
        (recovered.f_p_value(fit.fvalue, 1, n - 2), fit.f_pvalue),
    ]
    level = recovered.level(t_star, n - 2)
    interval = fit.get_prediction([1, x.mean()]).conf_int(obs=True, alpha=1 - level)[0]
    pairs += zip((low, recovered.prediction_high(y.mean(), low)), interval, strict=True)

    np.testing.assert_allclose(*zip(*pairs, strict=True), rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "mean", "sd"), [("Income", 52900, 9900), ("Education", 31.9, 5.5)]
)
def test_the_figures_use_the_recovered_inputs(name, mean, sd):
    fit = FITS[name]
    assert (fit.x_bar, fit.sx) == pytest.approx((mean, sd), rel=0.01)
    assert fit.b0 - fit.b1 * fit.x_bar < 0, "the page rules out the negative root on this ground"


def test_the_simulation_shows_a_trend_in_the_count_and_none_in_the_rate():
    import matplotlib.pyplot as plt
    from figures.counts_and_rates import deaths, figure, income, rate

    plt.close(figure)
    assert np.corrcoef(income, deaths)[0, 1] > 0.4
    assert abs(np.corrcoef(income, rate)[0, 1]) < 0.1


def test_published_summary_has_the_layout_that_r_prints(monkeypatch, root):
    from published_summary import FACTS, format_published_summary

    expected = (root / "tests/snippets/r_output/statecrime.txt").read_text(encoding="utf-8").strip()
    numbers = re.findall(r"(?<!\S)-?\d[\d.e+-]*(?![\dQ])", re.sub(r"Signif.*", "", expected))
    names = "e_min e_q1 e_median e_q3 e_max b0 se_b0 t0 p_value0 b1 se_b1 t p_value"
    names += " rse df_residual r2 r2_adj f_stat p df_residual f_p_value"
    monkeypatch.setitem(FACTS, "crime", dict(zip(names.split(), numbers, strict=True)))
    assert format_published_summary("crime", "murder", "poverty") == expected
