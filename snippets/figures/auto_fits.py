import numpy as np
from auto_quadratic import x, y
from figures.style import DATA, LINE, MEAN, RESIDUAL, panels

grid = np.linspace(x.min(), x.max(), 60)
figure, axes_grid = panels(2, 2, height=4.1, sharey="row")
for (above, below), title, degree in zip(axes_grid.T, ["Line", "Parabola"], [1, 2], strict=True):
    curve = np.polynomial.Polynomial.fit(x, y, degree)
    above.plot(x, y, "o", color=DATA, markersize=2, alpha=0.5)
    above.plot(grid, curve(grid), color=LINE)
    above.set(title=title, xlabel="horsepower")
    below.axhline(0, color=MEAN, linewidth=1)
    below.plot(curve(x), y - curve(x), "o", color=RESIDUAL, markersize=2, alpha=0.5)
    below.set(xlabel="fitted value")
axes_grid[0, 0].set_ylabel("mpg")
axes_grid[1, 0].set_ylabel("residual")
