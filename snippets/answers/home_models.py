from home_regression import X, n, p, y  # noqa: F401
from tables.critical_values import RESIDUAL_DFS, compute_critical_f

inputs = X[:, 1:]
significance = 0.05
table_df = max(df for df in RESIDUAL_DFS if df <= n - p - 1)
critical_f = compute_critical_f(2, table_df, significance)
