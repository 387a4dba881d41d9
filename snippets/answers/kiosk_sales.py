import numpy as np
from least_squares import fit_line

x = np.array([5, 7, 8, 9, 11, 13, 15, 16, 17, 19])  # temperature in degrees Celsius
y = np.array([55, 58, 48, 52, 46, 44, 46, 34, 39, 28])  # hot drinks sold

line = fit_line(x, y)
b0, b1, rss, tss, r2, rse = line.b0, line.b1, line.rss, line.tss, line.r2, line.rse
