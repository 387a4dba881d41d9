import numpy as np
from figures.simulated_data import simulate_response
from figures.style import DATA, panels
from least_squares import fit_line

predictor = np.linspace(-5, 5, 35)
responses = {
    "A": simulate_response(predictor, 0, 1.6, rse=4.5, seed=7),
    "B": 0.8 * predictor**2 - 8,
    "C": simulate_response(predictor, 0, -0.7, rse=0.5, seed=2),
    "D": simulate_response(predictor, 0, 0, rse=0.5, seed=3),
}
r2_values = np.array([fit_line(predictor, response).r2 for response in responses.values()])

figure, grid = panels(2, 2, height=3.2, sharex=True, sharey=True)
for axes, (name, response) in zip(grid.flat, responses.items(), strict=True):
    axes.plot(predictor, response, "o", color=DATA, markersize=2.5)
    axes.set(title=name, xticks=[], yticks=[])
