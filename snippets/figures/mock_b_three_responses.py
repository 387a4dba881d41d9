import numpy as np
from figures.simulated_data import simulate_response
from figures.style import DATA, panels

predictor = np.linspace(-1, 1, 40)
noise = simulate_response(predictor, 0, 0, rse=1, seed=5)
responses = {
    "A": -(predictor**2) + 0.03 * noise,
    "B": np.exp(3.5 * predictor) + 0.4 * noise,
    "C": -predictor + 0.45 * noise,
}

figure, row = panels(1, 3, height=1.9)
for axes, (name, response) in zip(row, responses.items(), strict=True):
    axes.plot(predictor, response, "o", color=DATA, markersize=2.5)
    axes.set(title=name, xlabel="$x$", xticks=[], yticks=[])
row[0].set(ylabel="$y$")
