import numpy as np
from figures.style import DATA, LINE, MEAN, panels
from five_point_likelihood import log_likelihood, n, rss

variances = np.linspace(0.14, 2, 150)
curve = -n / 2 * np.log(2 * np.pi * variances) - rss / (2 * variances)

figure, axes = panels(height=2.4)
axes.plot(variances, curve, color=DATA)
axes.vlines(rss / n, curve.min(), log_likelihood, color=MEAN, linestyle=":")
axes.plot(rss / n, log_likelihood, "o", color=LINE, markersize=7)
axes.text(rss / n + 0.04, curve.min() + 0.2, rf"$\hat\sigma^2 = {rss / n:.2f}$")
axes.set(xlabel=r"candidate variance $\sigma^2$", ylabel="log-likelihood", xlim=(0, 2))
axes.set_ylim(bottom=curve.min())
