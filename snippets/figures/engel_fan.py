from answers.engel_summary import x, y
from figures.diagnostics import compute_fitted_values, draw_residuals
from figures.style import panels

fitted = compute_fitted_values(x, y)
figure, axes = panels(height=2.4)
draw_residuals(axes, fitted, y - fitted, "fitted spending on food")
axes.set(ylabel="residual", xticks=range(500, 3000, 500), yticks=[-500, 0, 500])
