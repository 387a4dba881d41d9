import numpy as np
from figures.style import DATA, LINE, MEAN, panels
from numpy.polynomial import Polynomial
from polynomial_errors import x, y

grid = np.linspace(x.min(), x.max(), 200)
cases = {1: "underfits", 3: "about right", 9: "overfits"}

figure, column = panels(3, 1, height=4.8, sharex=True, sharey=True)
for axes, (degree, description) in zip(column, cases.items(), strict=True):
    axes.plot(grid, np.sin(grid), "--", color=MEAN, linewidth=1.2, label="truth")
    axes.plot(grid, Polynomial.fit(x, y, degree)(grid), color=LINE, label="fit")
    axes.plot(x, y, "o", color=DATA)
    axes.set(title=f"Degree {degree}: {description}", ylabel="$y$")
column[0].legend(loc="lower left", ncols=2, borderpad=0)
column[-1].set(xlabel="$x$")
