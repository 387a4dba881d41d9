import numpy as np
from figures.style import DATA, EXTRA, INK, LINE, RESIDUAL, panels
from five_points import x, y
from least_squares import fit_line

usual, swapped = fit_line(x, y), fit_line(y, x)
span = np.array([0, 7])

figure, (left, right) = panels(1, 2, height=2.6, sharey=True)
left.plot(span, usual.b0 + usual.b1 * span, color=LINE)
left.vlines(x, y, usual.y_hat, color=RESIDUAL)
left.set(title="Predict $y$ from $x$", ylabel="$y$")
right.plot(span, usual.b0 + usual.b1 * span, "--", color=LINE, linewidth=0.9)
right.plot(swapped.b0 + swapped.b1 * span, span, color=EXTRA)
right.hlines(y, x, swapped.y_hat, color=RESIDUAL)
right.set(title="Predict $x$ from $y$")
for axes in (left, right):
    axes.plot(x, y, "o", color=DATA)
    axes.plot(x.mean(), y.mean(), "x", color=INK, markersize=8, markeredgewidth=1.8)
    axes.set(xlabel="$x$", xlim=(0, 6), ylim=(0.5, 6.5), aspect="equal")
