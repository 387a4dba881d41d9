import numpy as np
from figures.style import DATA, panels

designs = {
    "A": np.linspace(1, 11, 6),
    "B": np.array([1, 1.5, 2, 10, 10.5, 11]),
    "C": np.linspace(4, 8, 9),
}
sxx_values = np.array([np.sum((points - points.mean()) ** 2) for points in designs.values()])

figure, axes = panels(height=1.7)
for name, points in designs.items():
    axes.plot(points, [name] * len(points), "o", color=DATA)
axes.set(xlabel="$x$", xticks=range(0, 13, 2), ylim=(2.5, -0.5))
axes.grid(axis="y")
