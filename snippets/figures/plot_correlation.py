import numpy as np
from figures.simulated_data import simulate_response
from figures.style import DATA, panels

x = np.linspace(0, 10, 60)
y = simulate_response(x, 60, -3, rse=9.2, seed=4)

figure, axes = panels(height=2.4)
axes.plot(x, y, "o", color=DATA, markersize=3)
axes.set(xlabel="$x$", ylabel="$y$")
