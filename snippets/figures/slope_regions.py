"""The joint confidence ellipse for the two slopes of each model."""

import numpy as np
from answers.credit_collinearity import credit, level, with_age, with_rating
from figures.style import INK, LINE, MEAN, panels
from scipy.special import fdtri

angles = np.linspace(0, 2 * np.pi, 120)
circle = np.array([np.cos(angles), np.sin(angles)])

figure, both = panels(2, height=3.6, sharex=True)
for axes, model in zip(both, [with_age, with_rating], strict=True):
    centred = (credit[model.names] - credit[model.names].mean()).to_numpy()
    covariance = model.rse**2 * np.linalg.inv(centred.T @ centred)
    radius = np.sqrt(2 * fdtri(2, model.df, level))
    other, limit = model.estimates[1:, None] + radius * np.linalg.cholesky(covariance) @ circle
    axes.axvline(0, color=MEAN, linestyle="--", linewidth=1)
    axes.fill(limit, other, color=LINE, alpha=0.6)
    axes.plot(model.estimates[2], model.estimates[1], "o", color=INK, markersize=3.5)
    axes.set_ylabel(f"slope on {model.names[0].lower()}")
both[1].set_xlabel("slope on limit")
