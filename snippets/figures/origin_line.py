from figures.style import DATA, INK, LINE, MEAN, RESIDUAL, panels
from five_points import b0, b1
from five_points_origin import origin_slope, x, y

figure, axes = panels()
axes.vlines(x, y, origin_slope * x, color=RESIDUAL, linestyle=(0, (2, 1)))
axes.axline((0, 0), slope=origin_slope, color=LINE, label=rf"$\tilde y = {origin_slope:.1f}x$")
axes.axline(
    (0, b0), slope=b1, color=MEAN, linestyle="--", label=rf"$\hat y = {b0:.1f} + {b1:.1f}x$"
)
axes.plot(x, y, "o", color=DATA)
axes.plot(0, 0, "s", color=INK, clip_on=False, zorder=3)
axes.set(xlabel="hours, $x$", ylabel="marks, $y$", xlim=(0, 5.6), ylim=(0, 7))
axes.legend(loc="lower right")
