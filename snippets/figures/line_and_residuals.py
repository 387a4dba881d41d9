from figures.style import DATA, LINE, RESIDUAL, panels
from five_points import b0, b1, x, y

figure, axes = panels()
axes.vlines(x, y, b0 + b1 * x, color=RESIDUAL, linestyle=(0, (2, 1)), label="residuals")
axes.axline((0, b0), slope=b1, color=LINE, label=rf"$\hat y = {b0:.1f} + {b1:.1f}x$")
axes.plot(x, y, "o", color=DATA, label="data")
first_residual = y[0] - (b0 + b1 * x[0])
axes.annotate(
    f"$e_1 = {first_residual:.1f}$",
    (x[0] + 0.12, y[0] - first_residual / 2),
    va="center",
    color=RESIDUAL,
)
axes.set(xlabel="$x$ (hours)", ylabel="$y$ (marks)", xlim=(0, 6), ylim=(0, 6))
axes.legend(loc="lower right")
