import numpy as np
from figures.style import MEAN, RESIDUAL, panels
from least_squares import fit_line

x = np.linspace(0, 10, 50)
y = 10 + 2 * x + 0.4 * x**2 + np.random.default_rng(2).normal(0, 1, len(x))
line = fit_line(x, y)

figure, axes = panels(height=2.1)
axes.axhline(0, color=MEAN, linewidth=1)
axes.plot(x, line.e, "o", color=RESIDUAL, markersize=3)
axes.set(xlabel="$x$", ylabel="residual", xticks=[], yticks=[0])
