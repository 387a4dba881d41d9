import numpy as np
from figures.simulated_data import simulate_response
from figures.style import DATA, LINE, panels
from least_squares import fit_line

x = np.random.default_rng(5).normal(0, 1, 300)
y = simulate_response(x, 0, 0.55, rse=0.75, seed=2)
line = fit_line(x, y)
slopes = {"A": y.std() / x.std(), "B": line.b1, "C": 0}
x_limits = np.array([-3, 3])

figure, axes = panels(height=2.9)
axes.plot(x, y, "o", color=DATA, markersize=2)
for name, slope in slopes.items():
    heights = y.mean() + slope * (x_limits - x.mean())
    axes.plot(x_limits, heights, color=LINE, linewidth=1.4)
    axes.text(x_limits[1] + 0.1, heights[1], name, va="center")
axes.set(xlabel="$x$", ylabel="$y$", xticks=[], yticks=[], xlim=(-3.2, 3.5))
