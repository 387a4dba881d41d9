import numpy as np
from coefficient_table import n, p_value, t
from figures.style import DATA, LINE, panels
from figures.t_density import compute_t_density

figure, axes = panels(height=2.3)
grid = np.linspace(-6, 6, 241)
axes.plot(grid, compute_t_density(grid, n - 2), color=DATA)
for side in [-1, 1]:
    tail = side * np.linspace(t, 6, 60)
    axes.fill_between(tail, compute_t_density(tail, n - 2), color=LINE, linewidth=0)
    axes.annotate(
        f"area {p_value / 2:.3f}",
        (side * 2.6, 0.04),
        (side * 4.2, 0.15),
        ha="center",
        arrowprops={"arrowstyle": "-", "color": LINE},
    )
axes.set_xticks(np.round([-t, 0, t], 2))
axes.set(xlabel="$t$, if the true slope were zero", ylabel="density", yticks=[], ylim=(0, None))
