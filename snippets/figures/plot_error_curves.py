import numpy as np
from figures.style import DATA, EXTRA, panels
from numpy.polynomial import Polynomial

rng = np.random.default_rng(11)
x_training, x_validation = np.linspace(-1, 1, 12), np.linspace(-1, 1, 200)
y_training, y_validation = (
    np.cos(4 * points) + 1.2 * points + 1.5 * points**2 + rng.normal(0, 0.3, len(points))
    for points in (x_training, x_validation)
)
degrees = np.arange(1, 11)
curves = [Polynomial.fit(x_training, y_training, degree) for degree in degrees]
training_mse = np.array([np.mean((y_training - curve(x_training)) ** 2) for curve in curves])
validation_mse = np.array([np.mean((y_validation - curve(x_validation)) ** 2) for curve in curves])
best_degree = degrees[validation_mse.argmin()]
best_training_degree = degrees[training_mse.argmin()]

figure, axes = panels(height=2.6)
axes.plot(degrees, validation_mse, "s--", color=EXTRA, label="validation")
axes.plot(degrees, training_mse, "o-", color=DATA, label="training", clip_on=False)
axes.set(xlabel="degree of the polynomial", ylabel="MSE", xticks=degrees, ylim=(0, None))
axes.legend()
