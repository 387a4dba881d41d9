"""Simulated places in which income has no effect on risk, yet predicts the count of deaths."""

import numpy as np
from figures.style import DATA, LINE, panels

rng = np.random.default_rng(1)
place_count = 60
size = rng.uniform(-1.7, 1.7, place_count)
people = 3e6 * np.exp(0.7 * size)
income = 50 + 5 * size + rng.normal(0, 6, place_count)  # larger places tend to be richer
rate = rng.normal(20, 4, place_count)  # drawn with no regard to income
rate_base = 100_000
deaths = rate * people / rate_base

figure, both = panels(2, height=4.4, sharex=True)
responses = {"Deaths": deaths, f"Deaths per\n{rate_base:,} people": rate}
for axes, (name, response) in zip(both, responses.items(), strict=True):
    ends = np.array([income.min(), income.max()])
    axes.plot(income, response, "o", color=DATA, markersize=3.5)
    axes.plot(ends, np.polyval(np.polyfit(income, response, 1), ends), color=LINE)
    axes.set(ylabel=name, ylim=(0, 1.1 * response.max()))
both[0].set_title("Simulated: the count rises with income", loc="left")
both[1].set_title("Simulated: the risk does not", loc="left")
both[1].set_xlabel("Income (thousands)")
figure.align_ylabels()
