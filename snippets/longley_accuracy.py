import numpy as np
from statsmodels.datasets import longley

economy = longley.load_pandas()
y = economy.endog.to_numpy()
ones = np.ones(len(y))
X = np.column_stack([ones, economy.exog])

by_inverse = np.linalg.inv(X.T @ X) @ X.T @ y
by_solver = np.linalg.lstsq(X, y)[0]

print(f"inverse {by_inverse[1]:.13f}")
print(f"lstsq   {by_solver[1]:.13f}")
