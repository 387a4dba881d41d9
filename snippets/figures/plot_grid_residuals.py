import numpy as np
from figures.style import DATA, LINE, panels
from least_squares import fit_line

x = np.array([1, 2, 3, 4, 5])
y = np.array([4, 3, 7, 11, 10])
line = fit_line(x, y)

figure, axes = panels(height=3)
axes.axline((0, line.b0), slope=line.b1, color=LINE)
axes.plot(x, y, "o", color=DATA)
axes.annotate("P", (x[1], y[1]), (6, -11), textcoords="offset points")
axes.set(xlabel="$x$", xlim=(0, 5.5), ylabel="$y$", ylim=(0, 12), yticks=range(13))
axes.grid()
