import numpy as np
from figures.style import INK, RESIDUAL, panels

x = np.array([0, 1, 2, 3])
y = np.array([4, 4, 6, 10])
candidates = {"A": (0.5, 0.5), "B": (3, 2), "C": (6, 0.72)}

intercepts, slopes = np.meshgrid(np.linspace(0, 7, 80), np.linspace(0, 4, 80))
rss_surface = sum((y_i - intercepts - slopes * x_i) ** 2 for x_i, y_i in zip(x, y, strict=True))

figure, axes = panels(height=2.6)
axes.contour(intercepts, slopes, rss_surface, [6, 16, 40, 80], colors=RESIDUAL, linewidths=1)
for name, point in candidates.items():
    axes.plot(*point, "o", color=INK)
    axes.annotate(name, point, (5, -4), textcoords="offset points")
axes.set(xlabel="intercept", ylabel="slope")
