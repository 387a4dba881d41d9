import numpy as np
from figures.style import MEAN, RESIDUAL, panels
from least_squares import fit_line

x = np.linspace(1, 10, 110)
y = 5 + 4 * x + np.random.default_rng(6).normal(0, 0.6 * x)
line = fit_line(x, y)

figure, axes = panels(height=2.1)
axes.axhline(0, color=MEAN, linewidth=1)
axes.plot(line.y_hat, line.e, "o", color=RESIDUAL, markersize=3)
axes.set(xlabel="fitted value", ylabel="residual", xticks=[], yticks=[0])
