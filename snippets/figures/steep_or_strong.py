import numpy as np
from figures.style import DATA, LINE, panels
from least_squares import fit_line

rng = np.random.default_rng(4)
predictor = np.linspace(0, 10, 40)
cases = {"Steep but loose": (2, 9), "Gentle but tight": (0.7, 0.7)}

figure, axes_pair = panels(1, 2, height=2.6, sharey=True)
for axes, (name, (slope, noise)) in zip(axes_pair, cases.items(), strict=True):
    response = 20 + slope * (predictor - 5) + rng.normal(0, noise, len(predictor))
    line = fit_line(predictor, response)
    axes.plot(predictor, response, "o", color=DATA, markersize=3)
    axes.plot(predictor, line.y_hat, color=LINE, linewidth=1.4)
    axes.set(title=f"{name}\nslope {line.b1:.1f}, R² {line.r2:.2f}", xlabel="$x$")
axes_pair[0].set(ylabel="$y$")
