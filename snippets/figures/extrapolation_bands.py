import numpy as np
from figures.bands import draw_bands
from figures.style import INK, panels


def compute_true_mean(x):
    return 10 * np.tanh(x / 7)


rng = np.random.default_rng(2)
x = np.linspace(0.5, 4, 18)
y = compute_true_mean(x) + rng.normal(0, 0.35, x.size)
x_values = np.linspace(0, 14, 71)

figure, axes = panels(height=2.6)
draw_bands(axes, x, y, x_values)
axes.plot(x_values, compute_true_mean(x_values), ":", color=INK, label="true mean")
axes.set(xticks=[], yticks=[])
axes.legend(loc="upper left")
