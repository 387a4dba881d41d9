import numpy as np
from answers.boston_homes import b0, b1, rse, x, y
from figures.style import DATA, LINE, RESIDUAL, panels

x_limits = np.array([x.min(), x.max()])
fitted = b0 + b1 * x_limits

figure, axes = panels()
axes.plot(x, y, "o", color=DATA, markersize=3.5)
axes.plot(x_limits, fitted, color=LINE, label="fitted line")
axes.plot(x_limits, fitted + rse, "--", color=RESIDUAL, linewidth=1.2, label="one RSE either side")
axes.plot(x_limits, fitted - rse, "--", color=RESIDUAL, linewidth=1.2)
axes.set(xlabel="floor area (square feet)", ylabel="price (thousands of dollars)")
axes.legend(loc="upper left")
