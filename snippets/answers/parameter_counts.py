import numpy as np

point_count = 10
degrees = np.array([1, 2, 9])

parameters = degrees + 1
residual_df = point_count - parameters
