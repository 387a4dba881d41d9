"""Symbols for tests, the ANOVA table and the Gauss–Markov argument."""

import numpy as np

SYMBOLS = {
    r"\alpha": "alpha",
    "F^*": "f_star",
    r"\mathrm{MSR}": "msr",
    r"\mathrm{MSE}": "mse",
    "w_i": "slope_weights",
    "d_i": "weight_changes",
}


def alpha():
    return 0.05


def f_star(alpha, p, df_residual):
    from scipy.special import fdtri  # slow to import, and few claims need it

    return fdtri(p, df_residual, 1 - alpha)


def msr(tss, rss, p):
    return (tss - rss) / p


def mse(rse):
    return rse**2


def slope_weights(x):
    # By a solver, so that the formula on the page is tested against another route.
    return np.polyfit(x, np.eye(len(x)), 1)[0]


def weight_changes(x):
    """An arbitrary change to slope_weights that leaves the estimator unbiased."""
    arbitrary = np.random.default_rng(0).normal(size=len(x))
    centred = x - np.mean(x)
    return arbitrary - np.polyval(np.polyfit(centred, arbitrary, 1), centred)
