import numpy as np
from figures.normal_density import compute_density
from figures.style import DATA, EXTRA, panels

distance = np.linspace(-5.5, 5.5, 221)
figure, axes = panels(height=2.3)
axes.plot(distance, compute_density(distance, 1), color=DATA, label=r"small $\sigma$")
axes.plot(distance, compute_density(distance, 2), "--", color=EXTRA, label=r"large $\sigma$")
axes.set_xticks([0], ["the mean"])
axes.set(ylabel="density", yticks=[], ylim=(0, None))
axes.legend()
