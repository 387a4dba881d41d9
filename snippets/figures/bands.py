"""Confidence and prediction bands round a fitted line."""

import numpy as np
from figures.style import DATA, LINE
from linear_fit import fit_model
from scipy.special import stdtrit


def draw_bands(axes, x, y, x_values):
    model = fit_model(y, {"x": x})
    centre = np.polyval(model.estimates[::-1], x_values)
    leverage = 1 / model.n + (x_values - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
    margin = stdtrit(model.df, 0.975) * model.rse
    inner, outer = margin * np.sqrt(leverage), margin * np.sqrt(1 + leverage)
    axes.fill_between(
        x_values, centre - inner, centre + inner, color=LINE, alpha=0.25, lw=0, label="confidence"
    )
    axes.plot(x_values, centre + outer, "--", color=LINE, linewidth=1.2, label="prediction")
    axes.plot(x_values, centre - outer, "--", color=LINE, linewidth=1.2)
    axes.plot(x_values, centre, color=LINE)
    axes.plot(x, y, "o", color=DATA, markersize=4)
    axes.set(xlabel="$x$", ylabel="$y$", xlim=(x_values[0], x_values[-1]))
