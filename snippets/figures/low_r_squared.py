import numpy as np
from figures.style import DATA, LINE, MEAN, panels
from least_squares import fit_line

rng = np.random.default_rng(1)
predictor = np.linspace(0, 10, 81)
noise = rng.normal(0, 1, len(predictor))
straight = predictor + noise
all_rows = np.full(len(predictor), True)
cases = {
    "Noise": (predictor + 5 * noise, all_rows),
    "A curve": ((predictor - 5) ** 2, all_rows),
    "Narrow range": (straight, abs(predictor - 5) <= 0.9),
    "An outlier": (np.where(predictor == 1, 40, straight), all_rows),
}

figure, grid = panels(2, 2, height=3.9)
for axes, (name, (response, included)) in zip(grid.flat, cases.items(), strict=True):
    line = fit_line(predictor[included], response[included])
    axes.plot(
        predictor[~included],
        response[~included],
        "o",
        color=MEAN,
        markersize=3,
        fillstyle="none",
        mew=0.5,
    )
    axes.plot(predictor[included], response[included], "o", color=DATA, markersize=2.5)
    axes.plot(predictor[included], line.y_hat, color=LINE)
    axes.set(title=f"{name}: R² {abs(line.r2):.2f}", xticks=[], yticks=[])

outlier = predictor[np.argmax(response)], response.max()
axes.plot(*outlier, "o", color=DATA, markersize=5)
arrow_style = {"arrowstyle": "->", "color": MEAN, "shrinkB": 4}
axes.annotate("one point", outlier, (26, -26), textcoords="offset points", arrowprops=arrow_style)
axes.margins(y=0.15)
