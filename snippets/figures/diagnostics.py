"""What the healthy-against-failing figures share."""

import numpy as np
from figures.style import DATA, LINE, MEAN, RESIDUAL, panels


def compute_fitted_values(x, y):
    return np.polyval(np.polyfit(x, y, 1), x)


def draw_residuals(axes, x_values, residuals, label, joined=False):
    axes.axhline(0, color=MEAN, linewidth=1)
    axes.plot(x_values, residuals, "o-" if joined else "o", color=RESIDUAL, markersize=3, lw=0.7)
    y_limit = 1.15 * np.abs(residuals).max()
    axes.set(xlabel=label, xticks=[], yticks=[0], ylim=(-y_limit, y_limit))


def draw_data_and_residuals(x, responses):
    """One column for each titled response: its data and line, then its residual plot."""
    _, grid = panels(2, len(responses), height=3.7)
    for (above, below), (title, y) in zip(grid.T, responses.items(), strict=True):
        fitted = compute_fitted_values(x, y)
        above.plot(x, y, "o", color=DATA, markersize=3)
        above.plot(x, fitted, color=LINE)
        above.set(title=title, xlabel="$x$", xticks=[], yticks=[])
        draw_residuals(below, fitted, y - fitted, "fitted value")
    grid[0, 0].set_ylabel("$y$")
    grid[1, 0].set_ylabel("residual")
