"""A full model beside a reduced one, which lacks the last q predictors."""

import numpy as np

IMPLIED = ["p"]  # test every claim with several predictors too
SYMBOLS = {"q": "q", r"\mathrm{RSS}_0": "reduced_rss", r"F_{\mathrm{partial}}": "partial_f"}


def q(inputs):
    """For data that give no q: drop all the predictors but the first, if there are several."""
    return max(1, inputs.shape[1] - 1)


def reduced_rss(centred_inputs, y, y_bar, q):
    kept, centred_y = centred_inputs[:, : -int(q)], y - y_bar
    return np.sum((centred_y - kept @ np.linalg.lstsq(kept, centred_y)[0]) ** 2)


def partial_f(reduced_rss, rss, q, rse):
    return (reduced_rss - rss) / (q * rse**2)
