import numpy as np

x = np.array([30, 50, 80, 40, 70, 90])
dummy = np.array([0, 0, 0, 1, 1, 1])
y = 80 + 3 * x + 20 * dummy + 0.5 * x * dummy
x0 = 60
