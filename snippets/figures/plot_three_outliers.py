import numpy as np
from figures.simulated_data import simulate_response
from figures.style import DATA, panels
from least_squares import fit_line

cluster_x = np.linspace(1, 7, 14)
cluster_y = simulate_response(cluster_x, 2, 1, rse=0.6, seed=1)
outliers = {"A": (4, 15), "B": (14, 16), "C": (14, 9)}

cluster_slope = fit_line(cluster_x, cluster_y).b1
slopes_with_outlier = np.array(
    [fit_line([*cluster_x, x_i], [*cluster_y, y_i]).b1 for x_i, y_i in outliers.values()]
)

figure, axes = panels(height=2.6)
axes.plot(cluster_x, cluster_y, "o", color=DATA, markersize=4)
for name, point in outliers.items():
    axes.plot(*point, "o", color=DATA, markersize=7, fillstyle="none")
    axes.annotate(name, point, (8, 0), textcoords="offset points", va="center")
axes.set(xlabel="$x$", ylabel="$y$", xticks=[], yticks=[], xlim=(0, 15.5), ylim=(0, 18))
