import numpy as np
from figures.style import INK, LINE, panels
from least_squares import fit_line

beta0, beta1, sigma = 2, 1, 1
x = np.linspace(1, 5, 5)
designs = {"spread out": x, "bunched": (x + x.mean()) / 2}
noise = np.random.default_rng(3).normal(0, sigma, (1000, len(x)))
span = np.array([0, 6])

figure, grid = panels(2, 2, height=4.1, sharex="row", sharey="row", height_ratios=[2, 1])
for (above, below), (name, predictor) in zip(grid.T, designs.items(), strict=True):
    lines = [fit_line(predictor, beta0 + beta1 * predictor + errors) for errors in noise]
    for line in lines[:25]:
        above.plot(span, line.b0 + line.b1 * span, color=LINE, linewidth=0.7, alpha=0.6)
    above.plot(span, beta0 + beta1 * span, "--", color=INK)
    above.plot(predictor, np.zeros(len(predictor)), "^", color=INK, clip_on=False)
    above.set(title=f"Predictor {name}", xlabel="$x$", ylim=(0, 10))
    below.hist([line.b1 for line in lines], np.linspace(-1, 3, 26), color=LINE)
    below.axvline(beta1, linestyle="--", color=INK)
    below.set(xlabel="fitted slope", yticks=[])
grid[0, 0].set(ylabel="$y$")
grid[1, 0].set(ylabel="samples")
