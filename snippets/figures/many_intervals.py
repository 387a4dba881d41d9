import numpy as np
from figures.style import DATA, EXTRA, MEAN, panels
from linear_fit import fit_model
from scipy.special import stdtrit

rng = np.random.default_rng(6)
x = np.arange(12)
true_slope, repeats, miss_count = 0.5, 40, 0

figure, axes = panels(height=2.3)
axes.axhline(true_slope, color=MEAN, linestyle="--", linewidth=1)
for sample in range(repeats):
    model = fit_model(true_slope * x + rng.normal(0, 1, x.size), {"x": x})
    estimate, margin = model.estimates[1], stdtrit(model.df, 0.975) * model.se[1]
    is_miss = abs(estimate - true_slope) > margin
    miss_count += is_miss
    style = (
        {"fmt": "X", "color": EXTRA, "ms": 8} if is_miss else {"fmt": ".", "color": DATA, "lw": 1}
    )
    axes.errorbar(sample, estimate, margin, **style)
axes.set_yticks([true_slope], ["true\nslope"])
axes.set(xlabel=f"{repeats} samples; intervals that miss: {miss_count}", xticks=[])
