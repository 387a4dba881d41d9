import numpy as np
from figures.simulated_data import simulate_response
from figures.style import DATA, LINE, panels
from least_squares import fit_line

x = np.linspace(0, 10, 60)
y = simulate_response(x, 20, 5, rse=5, seed=8)
line = fit_line(x, y)
largest_residual = np.abs(line.e).max()

figure, axes = panels(height=3)
axes.plot(x, line.y_hat, color=LINE)
axes.plot(x, y, "o", color=DATA, markersize=3)
axes.set(xlabel="$x$", ylabel="$y$", yticks=range(10, 81, 10))
axes.grid(axis="y")
