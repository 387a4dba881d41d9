import numpy as np
from figures.simulated_data import simulate_response
from figures.style import MEAN, RESIDUAL, panels
from least_squares import fit_line

predictor = np.linspace(-1, 1, 25)
noise = simulate_response(predictor, 0, 0, rse=0.3, seed=1)
candidates = {
    "A": noise + 0.8,
    "B": noise + 1.2 * predictor,
    "C": noise + fit_line(predictor, -2 * predictor**2).e,
}

figure, row = panels(1, 3, height=1.9, sharey=True)
for axes, (name, residuals) in zip(row, candidates.items(), strict=True):
    axes.axhline(0, color=MEAN, linewidth=1)
    axes.plot(predictor, residuals, "o", color=RESIDUAL, markersize=2.5)
    axes.set(title=name, xlabel="$x$", xticks=[], yticks=[0])
row[0].set(ylabel="residual")
