import numpy as np
from figures.diagnostics import compute_fitted_values, draw_residuals
from figures.style import panels

rng = np.random.default_rng(4)
x = np.linspace(0, 10, 90)
y = x + rng.normal(0, 2.2 - 0.2 * x)
fitted = compute_fitted_values(x, y)

figure, axes = panels(height=1.9)
draw_residuals(axes, fitted, y - fitted, "fitted value")
axes.set_ylabel("residual")
