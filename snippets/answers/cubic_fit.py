n, p = 15, 3  # each power of x counts as a predictor

df_residual = n - p - 1
