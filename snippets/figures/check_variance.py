import numpy as np
from figures.diagnostics import draw_data_and_residuals

rng = np.random.default_rng(21)
x = np.linspace(0, 10, 120)
noise = rng.normal(0, 1, x.size)
draw_data_and_residuals(x, {"Healthy": x + noise, "Failing: a fan": x + 0.4 * x * noise})
