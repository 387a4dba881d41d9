import numpy as np
from figures.style import DATA, LINE, panels

x = np.array([1, 2, 3, 4])
y = np.array([2, 3, 4, 8])
lines = {"A": (1, 1), "B": (0, 2)}
rss_a, rss_b = (np.sum((y - a - b * x) ** 2) for a, b in lines.values())

figure, row = panels(1, 2, height=2.7, sharey=True)
for axes, (name, (intercept, slope)) in zip(row, lines.items(), strict=True):
    axes.axline((0, intercept), slope=slope, color=LINE)
    axes.plot(x, y, "o", color=DATA)
    axes.set(title=f"Line {name}", xlabel="$x$", xlim=(0, 4.5), xticks=range(5))
    axes.grid()
row[0].set(ylabel="$y$", ylim=(0, 9), yticks=range(10))
