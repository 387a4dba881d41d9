import numpy as np

known = np.array([1.5, -2, 1])

last_residual = -known.sum()
