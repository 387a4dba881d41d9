from statistics import NormalDist

import numpy as np
from figures.diagnostics import compute_fitted_values
from figures.style import MEAN, RESIDUAL, panels

rng = np.random.default_rng(3)
x = np.linspace(0, 10, 90)
errors = {"Healthy": rng.normal(0, 1, x.size), "Failing: a long tail": rng.exponential(1, x.size)}
normal_quantiles = [NormalDist().inv_cdf((rank + 0.5) / x.size) for rank in range(x.size)]

figure, grid = panels(2, 2, height=3.7)
for (above, below), (title, error) in zip(grid.T, errors.items(), strict=True):
    ordered = np.sort(error - compute_fitted_values(x, error))
    above.hist(ordered, bins=10, color=RESIDUAL, rwidth=0.9)
    above.set(title=title, xlabel="residual", xticks=[0], yticks=[])
    # The guide runs through the quartiles, as R's does.
    below.axline(*np.percentile([normal_quantiles, ordered], [25, 75], axis=1), color=MEAN, lw=1)
    below.plot(normal_quantiles, ordered, "o", color=RESIDUAL, markersize=2.5)
    below.set(xlabel="normal quantile", xticks=[0], yticks=[0])
grid[0, 0].set_ylabel("count")
grid[1, 0].set_ylabel("sorted residual")
