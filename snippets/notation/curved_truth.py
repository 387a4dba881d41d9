"""A true mean that is not linear, so that a fitted line has a bias to test claims on."""

import numpy as np

SYMBOLS = {"f(x_0)": "true_mean", r"\mathrm{Bias}(\hat y_0)": "bias"}


def true_mean(beta0, beta1, sigma):
    return lambda x: beta0 + beta1 * x + 2 * sigma * np.sin(x)


def true_line(true_mean, x):
    return true_mean(x)


def y0(true_mean, x0, epsilon0):
    return true_mean(x0) + epsilon0


def bias(true_mean, x, x0):
    # Least squares is linear in y, so the mean fit is the fit to the mean responses.
    return np.polynomial.Polynomial.fit(x, true_mean(x), 1)(x0) - true_mean(x0)
