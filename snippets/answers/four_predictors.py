n, p = 30, 4

df_residual = n - p - 1
