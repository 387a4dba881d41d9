"""A parabola in one predictor."""

import numpy as np


def inputs(x):
    return np.column_stack([x, x**2])


def y_hat_of(b0, fitted_slopes):
    return np.polynomial.Polynomial([b0, *fitted_slopes])


def y_hat_at(y_hat_of, x_at):
    return y_hat_of(x_at)
