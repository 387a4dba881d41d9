import numpy as np

rng = np.random.default_rng(1)
x = np.array([1, 2, 3, 4, 5])
n, sigma = len(x), 3

rss_values = []
for _ in range(10_000):
    errors = rng.normal(0, sigma, n)
    new_y = 2 + x + errors
    line = np.polyfit(x, new_y, deg=1)
    e = new_y - np.polyval(line, x)
    rss_values.append(np.sum(e**2))

mean_rss = np.mean(rss_values)
print(f"true variance: {sigma**2:.1f}")
for df in [n, n - 1, n - 2]:
    print(f"RSS / {df}: {mean_rss / df:.1f}")
