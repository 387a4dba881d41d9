import numpy as np
from figures.style import DATA, LINE, panels


def compute_height(c):
    return (c - 3) ** 2 + 1


figure, axes = panels()
grid = np.linspace(0, 6)
axes.plot(grid, compute_height(grid), color=DATA)
for c, direction, offset in [
    (1, "falling", (38, 4)),
    (3, "flat", (0, 14)),
    (5, "rising", (-38, 4)),
]:
    slope = 2 * (c - 3)
    offsets = np.array([-0.8, 0.8])
    axes.plot(c + offsets, compute_height(c) + slope * offsets, color=LINE, linestyle="--")
    axes.plot(c, compute_height(c), "o", color=LINE)
    label = f"{direction}:\nslope {slope}".replace("-", "−")
    axes.annotate(label, (c, compute_height(c)), offset, textcoords="offset points", ha="center")
axes.set(xlabel="$c$", ylabel="height", ylim=(0, 10))
