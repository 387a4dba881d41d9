"""Gathers the running example's tests and intervals under one name."""

from statistics import NormalDist

from coefficient_table import b1, p0, p_value, se_b0, se_b1, t, t0, x, y  # noqa: F401
from fit_statistics import f_p_value, f_stat, r2_adj  # noqa: F401
from two_intervals import level, t_star, x0  # noqa: F401

large_sample_t_star = NormalDist().inv_cdf((1 + level) / 2)
slope_interval = [b1 - t_star * se_b1, b1 + t_star * se_b1]
