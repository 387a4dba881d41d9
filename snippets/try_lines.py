import numpy as np

x = np.array([1, 2, 3, 4, 5])
y = np.array([2, 4, 5, 4, 5])


def compute_rss(intercept, slope):
    e = y - (intercept + slope * x)
    return np.sum(e**2)


lines = [(4, 0), (1, 1), (2.2, 0.6)]
for line in lines:
    total = compute_rss(*line)
    print(line, f"RSS {total:.1f}")
