import numpy as np
from least_squares import fit_line

x = np.array([2, 4, 6, 8])  # age in years
y = np.array([14, 13, 7, 6])  # price in thousands of pounds

line = fit_line(x, y)
b0, b1, rss, tss, r2, rse = line.b0, line.b1, line.rss, line.tss, line.r2, line.rse

x0 = 12  # older than any of the four
