import numpy as np
from figures.style import INK, LINE, panels
from numpy.polynomial import Polynomial
from polynomial_errors import simulate_y, x

grid = np.linspace(x.min(), x.max(), 120)
samples = [simulate_y(x) for _ in range(15)]
cases = {1: "high bias,\nlow variance", 9: "low bias,\nhigh variance"}

figure, axes_pair = panels(1, 2, height=2.8, sharey=True)
for axes, (degree, description) in zip(axes_pair, cases.items(), strict=True):
    for response in samples:
        axes.plot(
            grid, Polynomial.fit(x, response, degree)(grid), color=LINE, linewidth=0.7, alpha=0.6
        )
    axes.plot(grid, np.sin(grid), "--", color=INK)
    axes.set(title=f"Degree {degree}: {description}", xlabel="$x$")
axes_pair[0].set(ylabel="$y$", ylim=(-3, 3))
