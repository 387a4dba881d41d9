"""The least-squares line through any data, with its R² and RSE."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Fit:
    b0: float
    b1: float
    y_hat: np.ndarray
    e: np.ndarray
    sxx: float
    rss: float
    tss: float

    @property
    def r2(self):
        if self.tss == 0:
            raise ValueError("R² needs y to vary, but every y is the same")
        return 1 - self.rss / self.tss

    @property
    def rse(self):
        n = len(self.e)
        if n <= 2:
            raise ValueError(f"too few points for an RSE: it needs at least three, not {n}")
        return np.sqrt(self.rss / (n - 2))


def compute_deviations(values):
    # The mean of large values is rounded. Centring a second time removes that error.
    centred = values - values.mean()
    return centred - centred.mean()


def fit_line(x, y):
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if x.ndim != 1 or x.shape != y.shape:
        raise ValueError(f"x and y must be columns of one length, not {x.shape} and {y.shape}")
    if not np.isfinite([x, y]).all():
        raise ValueError("x and y must hold no missing or infinite values")
    if len(np.unique(x)) < 2:
        raise ValueError("a slope needs at least two distinct x values")

    dx, dy = compute_deviations(x), compute_deviations(y)
    sxx = np.sum(dx**2)
    b1 = np.sum(dx * dy) / sxx
    b0 = y.mean() - b1 * x.mean()
    e = dy - b1 * dx  # y - (b0 + b1 * x) loses digits when x is far from zero
    return Fit(b0, b1, y - e, e, sxx, rss=np.sum(e**2), tss=np.sum(dy**2))
