"""Random data whose least-squares fit is known exactly, for questions that are read from a plot."""

import numpy as np
from least_squares import fit_line


def simulate_response(x, intercept, slope, rse, seed):
    """Return y such that the fit of y on x has exactly this intercept, slope and RSE."""
    noise = fit_line(x, np.random.default_rng(seed).normal(size=len(x)))
    return intercept + slope * x + noise.e * rse / noise.rse
