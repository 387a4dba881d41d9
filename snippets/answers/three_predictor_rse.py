import numpy as np

n, p, rss = 20, 3, 34

rse = np.sqrt(rss / (n - p - 1))
