from math import gamma

import numpy as np


def compute_t_density(value, df):
    peak = gamma((df + 1) / 2) / (np.sqrt(df * np.pi) * gamma(df / 2))
    return peak * (1 + value**2 / df) ** (-(df + 1) / 2)
