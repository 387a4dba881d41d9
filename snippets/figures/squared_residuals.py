from figures.style import DATA, LINE, RESIDUAL, panels
from five_points import b0, b1, x, y
from matplotlib.patches import Rectangle

figure, axes_pair = panels(1, 2, height=2.8, sharey=True)
for axes, name, intercept, slope in zip(
    axes_pair, ["A guess", "Least squares"], [1, b0], [1, b1], strict=True
):
    residuals = y - (intercept + slope * x)
    for x_i, y_i, residual in zip(x, y, residuals, strict=True):
        square = Rectangle(
            (x_i, y_i), -abs(residual), -residual, color=RESIDUAL, alpha=0.35, linewidth=0
        )
        axes.add_patch(square)
    axes.vlines(x, y, y - residuals, color=RESIDUAL)
    axes.axline((0, intercept), slope=slope, color=LINE)
    axes.plot(x, y, "o", color=DATA)
    axes.set(title=f"{name}: RSS {sum(residuals**2):.1f}", xlabel="$x$", aspect="equal")
    axes.set(xlim=(0, 5.6), ylim=(0.5, 6.5))
axes_pair[0].set(ylabel="$y$")
