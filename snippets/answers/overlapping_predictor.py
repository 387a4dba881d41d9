"""Two predictors with the squared correlation of the question."""

import numpy as np

shared, distinct = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
inputs = np.column_stack([shared, np.sqrt(0.96) * shared + np.sqrt(0.04) * distinct])
