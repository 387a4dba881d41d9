import numpy as np
from figures.style import DATA, EXTRA, LINE, MEAN, panels

rng = np.random.default_rng(4)
x = np.linspace(1, 5, 14)
y = 1 + 0.7 * x + rng.normal(0, 0.3, x.size)
odd_points = {"Outlier": (3, 7), "High leverage": (10, 8.2), "Influential": (10, 2)}
ends = [0, 11]

figure, row = panels(1, 3, height=2.4, sharey=True)
for axes, (title, (odd_x, odd_y)) in zip(row, odd_points.items(), strict=True):
    without, including = np.polyfit(x, y, 1), np.polyfit([*x, odd_x], [*y, odd_y], 1)
    axes.plot(ends, np.polyval(including, ends), color=LINE, label="with the diamond")
    axes.plot(ends, np.polyval(without, ends), "--", color=MEAN, label="without it")
    axes.plot(x, y, "o", color=DATA, markersize=3)
    axes.plot(odd_x, odd_y, "D", color=EXTRA, markersize=7)
    axes.set(title=title, xlabel="$x$", xticks=[], yticks=[])
row[0].set_ylabel("$y$")
figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
