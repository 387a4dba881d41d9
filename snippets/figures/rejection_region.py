import numpy as np
from coefficient_table import n, t
from figures.style import DATA, INK, LINE, panels
from figures.t_density import compute_t_density
from two_intervals import t_star

figure, axes = panels(height=2.1)
grid = np.linspace(-6, 6, 241)
axes.plot(grid, compute_t_density(grid, n - 2), color=DATA)
for side in [-1, 1]:
    tail = side * np.linspace(t_star, 6, 60)
    axes.fill_between(tail, compute_t_density(tail, n - 2), color=LINE, linewidth=0)
    axes.vlines(side * t_star, 0, 0.12, color=LINE, linewidth=1)
    axes.text(side * 4.6, 0.06, "reject", ha="center")
axes.vlines(t, 0, 0.22, color=INK, linestyle=":")
axes.text(t, 0.23, f"observed: {t:.2f}", ha="left")
ticks = [-t_star, 0, t_star]
axes.set_xticks(ticks, [f"{tick:.4g}".replace("-", "−") for tick in ticks])
axes.set(xlabel="$t$, if the true slope were zero", ylabel="density", yticks=[], ylim=(0, None))
