import numpy as np
from figures.style import LINE, MEAN, PAPER, RESIDUAL, panels
from five_points import b0, b1, x, y


def compute_rss(intercept, slope):
    return sum((y_i - intercept - slope * x_i) ** 2 for x_i, y_i in zip(x, y, strict=True))


# A polar grid along the contours gives the surface a boundary of constant RSS.
transform = np.linalg.inv(np.linalg.cholesky([[len(x), x.sum()], [x.sum(), x @ x]])).T
radius, angle = np.meshgrid(np.linspace(0, 3, 25), np.linspace(0, 2 * np.pi, 97))
shift = np.tensordot(transform, [radius * np.cos(angle), radius * np.sin(angle)], axes=1)
grid = b0 + shift[0], b1 + shift[1]
minimum_rss = compute_rss(b0, b1)

figure, (placeholder, below) = panels(2, 1, height=5.2, height_ratios=[1.4, 1])
figure.get_layout_engine().set(hspace=0.08)
above = figure.add_subplot(placeholder.get_subplotspec(), projection="3d")
placeholder.remove()
above.plot_wireframe(*grid, compute_rss(*grid), rstride=6, cstride=4, color=RESIDUAL, linewidth=0.6)
above.plot(b0, b1, minimum_rss, "o", color=LINE, markersize=7, zorder=5)
above.set(xlabel="intercept", ylabel="slope", zlabel="RSS", zlim=(0, 12))
above.set(xticks=[0, 2, 4], yticks=[0, 1], zticks=[0, 5, 10])
above.view_init(elev=20, azim=-115)
above.set_box_aspect((1.5, 1.5, 1), zoom=1.12)
for axis in (above.xaxis, above.yaxis, above.zaxis):
    axis.pane.set_visible(False)

levels = [3, 6, 11]
flat = np.meshgrid(np.linspace(-1.2, 5.6, 90), np.linspace(-0.5, 1.7, 90))
below.contour(*flat, compute_rss(*flat), levels, colors=RESIDUAL, linewidths=1)
for level in levels:
    tip = np.array([b0, b1]) + transform @ [0, np.sqrt(level - minimum_rss)]
    below.text(*tip, f"{level}", ha="center", va="center", bbox={"color": PAPER, "pad": 1})
below.plot(b0, b1, "o", color=LINE, markersize=7)
arrow_style = {"arrowstyle": "-", "color": MEAN}
below.annotate(f"minimum RSS: {minimum_rss:.1f}", (b0, b1), (3, 1.15), arrowprops=arrow_style)
below.set(xlabel="intercept", ylabel="slope")
