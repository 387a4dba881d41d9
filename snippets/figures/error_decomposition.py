"""Each part of the expected test MSE, exactly, averaged over the training values of x."""

import numpy as np
from figures.style import EXTRA, INK, LINE, MEAN, panels

positions = np.linspace(-1, 1, 15)
truth, error_variance = np.sin(2.8 * positions + 0.6), 0.2
degrees = np.arange(1, 10)
mean_fits = [np.polyval(np.polyfit(positions, truth, degree), positions) for degree in degrees]
squared_bias = np.mean((mean_fits - truth) ** 2, axis=1)
fit_variance = error_variance * (degrees + 1) / len(positions)  # the leverages sum to degree + 1
total = squared_bias + fit_variance + error_variance

figure, axes = panels(height=3.1)
axes.plot(degrees, total, "o-", color=INK, label="expected test MSE")
axes.axhline(error_variance, color=MEAN, linestyle=":", label="irreducible error")
axes.plot(degrees, squared_bias, "s--", color=LINE, label="squared bias", clip_on=False)
axes.plot(degrees, fit_variance, "^-", color=EXTRA, label="variance")
axes.set(xlabel="degree of the polynomial", ylabel="squared error", xticks=degrees, ylim=(0, None))
figure.legend(loc="outside upper center", ncols=2)
