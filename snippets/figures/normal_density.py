"""Normal curves turned on their side, to stand on a regression line."""

import numpy as np
from figures.style import MEAN


def compute_density(distance, sigma):
    return np.exp(-(distance**2) / (2 * sigma**2)) / np.sqrt(2 * np.pi * sigma**2)


def draw_density(axes, x, centre, sigma, width_scale):
    distance = np.linspace(-3, 3, 61) * sigma
    outline = x + width_scale * compute_density(distance, sigma)
    axes.fill_betweenx(centre + distance, x, outline, color=MEAN, alpha=0.15, linewidth=0)
    axes.plot(outline, centre + distance, color=MEAN, linewidth=1)
