import numpy as np
from figures.style import INK, LINE, panels
from numpy.polynomial import Polynomial

predictor, grid = np.linspace(-1, 1, 10), np.linspace(-1, 1, 80)
samples = 2 * predictor**2 + np.random.default_rng(3).normal(0, 0.35, (12, len(predictor)))
degrees = {"A": 8, "B": 1}

figure, row = panels(1, 2, height=2.3, sharey=True)
for axes, (name, degree) in zip(row, degrees.items(), strict=True):
    for response in samples:
        curve = Polynomial.fit(predictor, response, degree)
        axes.plot(grid, curve(grid), color=LINE, linewidth=0.7, alpha=0.7)
    axes.plot(grid, 2 * grid**2, "--", color=INK)
    axes.set(title=f"Model {name}", xlabel="$x$", xticks=[], yticks=[])
row[0].set(ylabel="$y$")
