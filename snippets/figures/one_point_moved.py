import numpy as np
from figures.style import DATA, LINE, MEAN, panels
from five_points import x, y
from least_squares import fit_line

moved = np.append(y[:-1], 1)

figure, axes_pair = panels(1, 2, height=2.6, sharey=True)
for axes, name, response in zip(
    axes_pair, ["As they were", "One point moved"], [y, moved], strict=True
):
    line = fit_line(x, response)
    axes.plot(x, line.y_hat, color=LINE)
    axes.plot(x, response, "o", color=DATA)
    summary = f"slope {line.b1:.1f}, R² {line.r2:.2f}".replace("-", "−")
    axes.set(title=f"{name}\n{summary}", xlabel="$x$", xticks=x, xlim=(0.5, 5.5))
axes_pair[0].set(ylabel="$y$", ylim=(0, 6))
axes_pair[1].plot(x[-1], y[-1], "o", color=MEAN, fillstyle="none")
arrow = {"arrowstyle": "->", "color": MEAN, "shrinkA": 5, "shrinkB": 5}
axes_pair[1].annotate("", (x[-1], moved[-1]), (x[-1], y[-1]), arrowprops=arrow)
