"""Data with the size and the t statistic of the question, so that the rest follows from rows."""

import numpy as np

n, t = 27, 3

x = np.arange(n) - np.arange(n).mean()
e = x**2 - np.mean(x**2)  # sums to zero and is orthogonal to x, as residuals must
y = t * np.sqrt(np.sum(e**2) / (n - 2) / np.sum(x**2)) * x + e
