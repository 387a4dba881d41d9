import numpy as np
from figures.normal_density import compute_density, draw_density
from figures.style import DATA, EXTRA, LINE, MEAN, panels
from five_points import b1, x, y

SIGMA, WIDTH_SCALE = 1, 2


def predict_through_means(slope):
    return y.mean() + slope * (x - x.mean())


def compute_likelihood(slope):
    return np.prod(compute_density(y - predict_through_means(slope), SIGMA))


def draw_candidate(axes, slope, title, colour):
    centres = predict_through_means(slope)
    for position, centre in zip(x, centres, strict=True):
        draw_density(axes, position, centre, SIGMA, WIDTH_SCALE)
    axes.axline((x[0], centres[0]), slope=slope, color=colour)
    axes.hlines(
        y, x, x + WIDTH_SCALE * compute_density(y - centres, SIGMA), color=DATA, linewidth=2.2
    )
    axes.plot(x, y, "o", color=DATA, markersize=4)
    axes.set(title=title, xlabel="$x$", xticks=x, xlim=(0.5, 6), ylim=(-0.5, 8.5))


figure, grid = panels(2, 2, height=4.3, height_ratios=[3, 2])
draw_candidate(grid[0, 0], 0, "A flat line", EXTRA)
draw_candidate(grid[0, 1], b1, "Least squares", LINE)
grid[0, 0].set_ylabel("$y$")

for unused in grid[1]:
    unused.remove()
profile = figure.add_subplot(grid[0, 0].get_gridspec()[1, :])
slopes = np.linspace(-0.4, 1.6, 101)
profile.plot(slopes, [compute_likelihood(slope) for slope in slopes], color=MEAN)
profile.plot(0, compute_likelihood(0), "s", color=EXTRA, markersize=7, label="flat")
profile.plot(b1, compute_likelihood(b1), "o", color=LINE, markersize=7, label="least squares")
profile.set(xlabel="slope of a line through the means", ylabel="likelihood")
profile.set(xticks=[0, b1, 2 * b1], yticks=[0], ylim=(0, 1.15 * compute_likelihood(b1)))
profile.legend(loc="upper right", handletextpad=0, borderpad=0, borderaxespad=0)
