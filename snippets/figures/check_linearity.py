import numpy as np
from figures.diagnostics import draw_data_and_residuals

rng = np.random.default_rng(5)
x = np.linspace(0, 10, 50)
noise = rng.normal(0, 0.7, x.size)
draw_data_and_residuals(x, {"Healthy": x + noise, "Failing: a curve": 0.16 * x**2 + noise})
