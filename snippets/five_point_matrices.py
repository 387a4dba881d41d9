import numpy as np

x = np.array([1, 2, 3, 4, 5])
y = np.array([2, 4, 5, 4, 5])
X = np.column_stack([np.ones(len(x)), x])

# Solve the normal equations.
estimates = np.linalg.solve(X.T @ X, X.T @ y)

print(X.T @ X)
print(X.T @ y)
print(estimates)
