import numpy as np
from answers.galton_fit import b1, x, y
from figures.style import DATA, LINE, MEAN, panels

pairs, counts = np.unique(np.column_stack([x, y]), axis=0, return_counts=True)
means = x.mean(), y.mean()

figure, axes = panels(height=3.3)
axes.scatter(*pairs.T, s=3 * counts, color=DATA, alpha=0.55, linewidth=0)
axes.axline(means, slope=1, color=MEAN, linestyle="--", label="slope of one")
axes.axline(means, slope=b1, color=LINE, label="least squares")
axes.set(xlabel="parents' mean height (inches)", ylabel="child's height (inches)")
figure.legend(loc="outside upper center", ncols=2)
