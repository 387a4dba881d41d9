"""Each line and its bands, which the summaries determine. They do not determine any point."""

import numpy as np
from figures.style import DATA, FAINT, INK, LINE, MEAN, panels
from published_fits import FITS


def draw_fit(axes, name, fit):
    x_values = fit.x_bar + fit.sx * np.linspace(-2, 2, 40)
    line = fit.b0 + fit.b1 * x_values
    leverage = 1 / fit.n + (x_values - fit.x_bar) ** 2 / fit.sxx
    prediction_margin = fit.t_star * fit.rse * np.sqrt(1 + leverage)
    confidence_margin = fit.t_star * fit.rse * np.sqrt(leverage)

    axes.axhline(0, color=MEAN, linewidth=0.8)
    band = {"color": FAINT, "alpha": 0.6, "linewidth": 0, "label": "prediction band"}
    axes.fill_between(x_values, line - prediction_margin, line + prediction_margin, **band)
    band = {"color": DATA, "alpha": 0.45, "linewidth": 0, "label": "confidence band"}
    axes.fill_between(x_values, line - confidence_margin, line + confidence_margin, **band)
    axes.plot(x_values, line, color=LINE, label="fitted line")
    axes.plot([0, x_values[0]], [fit.b0, line[0]], ":", color=LINE, label="extrapolation")
    axes.plot(0, fit.b0, "s", color=INK, markersize=4, clip_on=False, zorder=3)
    axes.annotate("intercept", (0, fit.b0), (4, -13), textcoords="offset points")
    axes.set(xlabel=name, ylabel="Deaths", xlim=(0, None), ylim=(-3000, 5800))
    axes.locator_params(axis="x", nbins=5)


figure, both = panels(2, height=5.2)
for axes, (name, fit) in zip(both, FITS.items(), strict=True):
    draw_fit(axes, name, fit)
figure.legend(*both[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
