import numpy as np

point_count = 12
degrees = np.array([1, 2, 7])
rss_values = np.array([250, 81, 64])

residual_df = point_count - degrees - 1
rse_values = np.sqrt(rss_values / residual_df)
