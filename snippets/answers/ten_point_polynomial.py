import numpy as np
import polynomial_errors as data
from numpy.polynomial import Polynomial

n = len(data.x)
p = n - 1  # the degree: each power of x counts as a predictor

curve = Polynomial.fit(data.x, data.y, p)
rss = np.round(np.sum((data.y - curve(data.x)) ** 2), 12)  # the rest is rounding error
