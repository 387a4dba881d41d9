import numpy as np
from figures.diagnostics import compute_fitted_values, draw_residuals
from figures.style import panels

rng = np.random.default_rng(11)
days = np.arange(60)
independent = rng.normal(0, 1, days.size)
autocorrelated = independent.copy()
for day in days[1:]:
    autocorrelated[day] += 0.92 * autocorrelated[day - 1]

figure, pair = panels(1, 2, height=2.2)
for axes, title, errors in zip(
    pair, ["Healthy", "Failing: long runs"], [independent, autocorrelated], strict=True
):
    draw_residuals(
        axes, days, errors - compute_fitted_values(days, errors), "time order", joined=True
    )
    axes.set_title(title)
pair[0].set_ylabel("residual")
