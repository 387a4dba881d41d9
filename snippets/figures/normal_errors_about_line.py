import numpy as np
from figures.normal_density import draw_density
from figures.style import DATA, MEAN, panels

rng = np.random.default_rng(7)
figure, axes = panels()
for position in [1, 3, 5]:
    centre = 2 + 0.9 * position
    draw_density(axes, position, centre, sigma=0.8, width_scale=2)
    sample = rng.normal(centre, 0.8, 14)
    axes.plot(np.full_like(sample, position), sample, "o", color=DATA, markersize=3.5)
axes.axline((0, 2), slope=0.9, color=MEAN, linestyle="--", label="true line")
axes.set(xlabel="$x$", ylabel="$y$", xlim=(0, 6.6), xticks=[], yticks=[])
axes.legend(loc="upper left")
