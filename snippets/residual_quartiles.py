import numpy as np

x = np.array([1, 2, 3, 4, 5])
y = np.array([2, 4, 5, 4, 5])

b1, b0 = np.polyfit(x, y, 1)
e = y - (b0 + b1 * x)

proportions = [0, 0.25, 0.5, 0.75, 1]
print(np.quantile(e, proportions).round(1))
