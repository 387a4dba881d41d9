"""A schematic of the response vector and its projection onto the column space."""

import numpy as np
from figures.style import DATA, FAINT, INK, LINE, RESIDUAL, panels

origin, foot, tip = np.array([1.8, 0.7]), np.array([6.6, 1.4]), np.array([6.6, 4.8])

figure, axes = panels(height=2.6)
axes.fill([0, 8, 10, 2], [0, 0, 2.4, 2.4], color=FAINT, alpha=0.6, linewidth=0)
for start, end, colour in [(origin, tip, DATA), (origin, foot, LINE), (foot, tip, RESIDUAL)]:
    arrow = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=arrow).set_in_layout(False)
back, up = 0.14 * (origin - foot), np.array([0, 0.55])
axes.plot(*np.transpose([foot + back, foot + back + up, foot + up]), color=INK, linewidth=0.8)
axes.text(4.1, 3.1, r"responses, $\mathbf{y}$", ha="right")
axes.text(6.8, 3.3, r"residuals, $\mathbf{e}$")
axes.text(3.7, 0.45, r"fitted values, $\hat{\mathbf{y}}$")
axes.text(0, -0.5, r"the column space of $\mathbf{X}$")
axes.set(xlim=(-0.1, 10.1), ylim=(-0.7, 5), aspect="equal")
axes.set_axis_off()
