"""The line through the origin. It wears a tilde, so that hats still mean the usual line."""

import numpy as np

SYMBOLS = {
    "b": "b",
    r"\tilde\beta": "origin_slope",
    r"\tilde y_i": "origin_fitted",
    r"\tilde y": "origin_fitted_at",
    r"\tilde e_i": "origin_residuals",
    r"\mathrm{RSS}_0": "origin_rss",
    r"\mathrm{RSE}_0": "origin_rse",
    "R_0^2": "uncentred_r2",
}

FREE = {"b": (-np.inf, np.inf)}


def origin_slope(x, y):
    # By a solver, so that the formula on the page is tested against another route.
    return np.linalg.lstsq(np.reshape(x, (-1, 1)), y)[0][0]


def origin_fitted(origin_slope, x):
    return origin_slope * x


def origin_fitted_at(origin_slope, x_at):
    return origin_slope * x_at


def origin_residuals(y, origin_fitted):
    return y - origin_fitted


def origin_rss(origin_residuals):
    return np.sum(origin_residuals**2)


def origin_df(n):
    return n - 1


def origin_rse(origin_rss, origin_df):
    return np.sqrt(origin_rss / origin_df)


def uncentred_r2(origin_fitted, y):
    return np.sum(origin_fitted**2) / np.sum(y**2)


def samples(rng):
    """Two more data sets, on which the uncentred score reaches its bounds."""
    x = np.array([0.125, 0.25, 0.5])
    for y in (3 * x, np.array([2.0, 1, -1])):
        yield {"x": x, "y": y, "only_for": "bounds"}
