import numpy as np
from figures.style import DATA, EXTRA, LINE, MEAN, panels

rng = np.random.default_rng(0)
x = np.arange(20)
true_slope = 0.5
samples = true_slope * x + rng.normal(size=(4000, x.size))
least_squares = np.polyfit(x, samples.T, 1)[0]
end_points = (samples[:, -1] - samples[:, 0]) / (x[-1] - x[0])

grid = true_slope + np.linspace(-0.25, 0.25, 121)
variance = 1 / np.sum((x - x.mean()) ** 2)
density = np.exp(-((grid - true_slope) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)

figure, axes = panels(height=2.6)
shared = {"bins": grid[::3], "density": True}
axes.hist(
    least_squares, histtype="stepfilled", color=DATA, alpha=0.4, label="least squares", **shared
)
axes.hist(end_points, histtype="step", color=EXTRA, linewidth=1.6, label="end points", **shared)
axes.plot(grid, density, color=LINE)
axes.axvline(true_slope, color=MEAN, linestyle="--", linewidth=1)
axes.set_xticks([true_slope], ["true slope"])
axes.set(xlabel="estimated slope", ylabel="density", yticks=[])
axes.legend(loc="upper right", handlelength=1, borderaxespad=0)
