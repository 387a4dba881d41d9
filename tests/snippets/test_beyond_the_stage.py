"""The snippets on assumptions, likelihood and output, against values from R 4.2.2."""

from importlib import import_module

import pytest

FROM_R = {
    "five_point_influence": {
        "h": [0.6, 0.3, 0.2, 0.3, 0.6],
        "cook": [1.5, 0.137755102, 0.1953125, 0.137755102, 0.09375],
    },
    "five_point_likelihood": {"variance": 0.48, "log_likelihood": -5.259769728},
    "coefficient_table": {
        "b0": 2.2,
        "b1": 0.6,
        "rse": 0.8944271910,
        "se_b0": 0.9380831520,
        "se_b1": 0.2828427125,
        "t0": 2.345207880,
        "t": 2.121320344,
        "p0": 0.1007434561,
        "p_value": 0.1240270627,
    },
    "fit_statistics": {"r2": 0.6, "r2_adj": 0.4666666667, "f_stat": 4.5, "f_p_value": 0.1240270627},
    "two_intervals": {
        "y0_hat": 5.8,
        "confidence": [2.814600739, 8.785399261],
        "prediction": [1.675078142, 9.924921858],
    },
    "five_points_origin": {
        "origin_slope": 1.2,
        "centred": -0.1333333333,
        "uncentred": 0.9209302326,
    },
    "answers.five_point_inference": {"slope_interval": [-0.3001317453, 1.500131745]},
}


@pytest.mark.parametrize(
    ("snippet", "name"), [(snippet, name) for snippet in FROM_R for name in FROM_R[snippet]]
)
def test_snippet_agrees_with_r(snippet, name):
    assert getattr(import_module(snippet), name) == pytest.approx(FROM_R[snippet][name], rel=1e-9)


def test_simulation_shows_the_bias():
    simulation = import_module("variance_bias")
    assert simulation.mean_rss / simulation.n == pytest.approx(1.35, rel=0.005)
    assert simulation.mean_rss / (simulation.n - 2) == pytest.approx(2.25, rel=0.005)
