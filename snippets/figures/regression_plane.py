"""A plane through points, in an oblique view that is drawn on ordinary axes."""

import numpy as np
from figures.style import DATA, INK, LINE, MEAN, RESIDUAL, panels

x1 = np.array([1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 9, 9])
x2 = np.array([2, 8, 5, 1, 9, 3, 6, 8, 1, 5, 2, 8])
y = np.array([3.8, 4.1, 5.4, 2.2, 7.2, 5.9, 4.6, 8.1, 4.1, 7.9, 5.6, 7.4])
X = np.column_stack([np.ones(len(y)), x1, x2])
estimates = np.linalg.lstsq(X, y)[0]


def project_point(first, second, height):
    return first + 0.45 * second, height + 0.12 * second - 0.12 * first


def project_plane(first, second):
    return project_point(first, second, estimates[0] + estimates[1] * first + estimates[2] * second)


figure, axes = panels(height=3.2)
corners = np.array([[0, 10, 10, 0], [0, 0, 10, 10]])
axes.fill(*project_point(*corners, 0), facecolor="none", edgecolor=MEAN, linewidth=0.8)
axes.plot(*project_point(np.zeros(2), np.zeros(2), np.array([0, 8])), color=MEAN, linewidth=0.8)
axes.fill(*project_plane(*corners), color=LINE, alpha=0.18)
ends = np.array([0, 10])
for position in np.linspace(0, 10, 6):
    axes.plot(*project_plane(ends, np.full(2, position)), color=LINE, linewidth=0.6)
    axes.plot(*project_plane(np.full(2, position), ends), color=LINE, linewidth=0.6)
horizontal, vertical = project_point(x1, x2, y)
axes.vlines(horizontal, vertical, project_plane(x1, x2)[1], color=RESIDUAL)
axes.plot(*project_plane(x1, x2), ".", color=RESIDUAL, markersize=4)
axes.plot(horizontal, vertical, "o", color=DATA)
for label, position in {"x₁": (5, 0, -0.8), "x₂": (10.7, 5, -0.4), "y": (-0.5, 0, 7.5)}.items():
    axes.text(*project_point(*position), label, color=INK, ha="center", style="italic")
axes.set(xlim=(-1, 15), ylim=(-1.8, 9.4))
axes.set_axis_off()
