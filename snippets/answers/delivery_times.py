import numpy as np
from least_squares import fit_line

x = np.array([1, 3, 4, 5, 7])  # distance in kilometres
y = np.array([11, 14, 20, 19, 26])  # time in minutes

line = fit_line(x, y)
b0, b1, rss, tss, r2, rse = line.b0, line.b1, line.rss, line.tss, line.r2, line.rse

x0 = 6
distant_x = 40
