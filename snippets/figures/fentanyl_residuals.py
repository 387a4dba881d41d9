"""The five printed residuals of each fit, beside what normal errors would typically leave."""

import numpy as np
from figures.style import MEAN, RESIDUAL, panels
from published_fits import FITS
from scipy.special import ndtri

income = FITS["Income"]
extreme = (1 - 3 / 8) / (income.n + 1 / 4)  # Blom's rule for the expected smallest of a sample
normal = income.rse * ndtri(np.array([extreme, 0.25, 0.5, 0.75, 1 - extreme]))

boxes = {
    name: ([fit.e_min, fit.e_q1, fit.e_median, fit.e_q3, fit.e_max], RESIDUAL)
    for name, fit in FITS.items()
}
boxes["Normal errors,\nin theory"] = (normal, MEAN)

figure, axes = panels(height=2.5)
axes.axvline(0, color=MEAN, linewidth=0.8, linestyle=":")
for row, ((minimum, lower, median, upper, maximum), colour) in enumerate(boxes.values()):
    axes.hlines([row, row], [minimum, upper], [lower, maximum], color=colour)
    axes.barh(row, upper - lower, 0.5, lower, fill=False, edgecolor=colour, linewidth=1.5)
    axes.vlines(median, row - 0.25, row + 0.25, color=colour, linewidth=2.5)
    axes.vlines([minimum, maximum], row - 0.12, row + 0.12, color=colour)
axes.set_yticks(range(len(boxes)), boxes)
axes.set(xlabel="Residual (deaths)", xlim=(-5500, 10000), ylim=(2.5, -0.5))
axes.set_xticks([-4000, 0, 4000, 8000])
