import numpy as np
from figures.style import DATA, LINE, MEAN, RESIDUAL, panels
from least_squares import fit_line

x = np.arange(1, 7)
truth = 1 + 0.8 * x
y = truth + np.array([1.7, 0.4, 1.5, -0.7, 0.6, -1.2])
y_hat = fit_line(x, y).y_hat

figure, (left, right) = panels(1, 2, height=2.6, sharey=True)
left.plot(x, truth, "--", color=MEAN, label="true line")
left.vlines(x, y, truth, color=MEAN)
left.set(title="Errors: never seen", ylabel="$y$", ylim=(0, 7))
right.plot(x, truth, "--", color=MEAN, linewidth=0.8)
right.plot(x, y_hat, color=LINE, label="fitted line")
right.vlines(x, y, y_hat, color=RESIDUAL)
right.set(title="Residuals: computed")
for axes in (left, right):
    axes.plot(x, y, "o", color=DATA)
    axes.set(xlabel="$x$", xlim=(0.4, 6.6))
    axes.legend(loc="lower right")
