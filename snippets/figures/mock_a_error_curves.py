"""A schematic: the curves show the typical shapes, and come from no data set."""

import numpy as np
from figures.style import DATA, EXTRA, FAINT, panels

flexibility = np.linspace(0, 1)
squared_bias, variance = np.exp(-5 * flexibility), 0.9 * flexibility**2.5
noise_variance = 0.25

figure, axes = panels(height=2.4)
axes.plot(flexibility, squared_bias + variance + noise_variance, "--", color=EXTRA, label="test")
axes.plot(
    flexibility, squared_bias + noise_variance * (1 - flexibility), color=DATA, label="training"
)
axes.set(xlabel="flexibility", ylabel="MSE", yticks=[], ylim=(0, 1.6))
axes.set_xticks([0.08, 0.44, 0.92], ["A", "B", "C"])
axes.grid(axis="x", color=FAINT)
axes.legend(loc="upper center", ncols=2)
