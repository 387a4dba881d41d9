import numpy as np
from figures.simulated_data import simulate_response
from figures.style import DATA, LINE, panels

x = np.linspace(2.4, 9.6, 12)
b0, b1 = 60, -5
y = simulate_response(x, b0, b1, rse=4, seed=1)
x_left, x_right = 2, 10
y_left, y_right = b0 + b1 * x_left, b0 + b1 * x_right
x_step, y_step = 2, 10

figure, axes = panels(height=2.6)
axes.plot([x_left, x_right], [y_left, y_right], color=LINE)
axes.plot(x, y, "o", color=DATA, markersize=4)
axes.set(xlabel="$x$", xlim=(x_left, x_right), xticks=range(x_left, x_right + 1, x_step))
axes.set(ylabel="$y$", ylim=(0, 60), yticks=range(0, 61, y_step))
axes.grid()
