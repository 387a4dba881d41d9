import numpy as np

x = np.array([1, 2, 3, 4, 5])
y = np.array([2, 4, 5, 4, 5])

origin_slope = np.sum(x * y) / np.sum(x**2)
residuals = y - origin_slope * x
origin_rss = np.sum(residuals**2)

tss = np.sum((y - y.mean()) ** 2)
centred = 1 - origin_rss / tss
uncentred = 1 - origin_rss / np.sum(y**2)

print(f"slope {origin_slope:.1f}")
print(f"residual sum {residuals.sum():.1f}")
print(f"centred R² {centred:.3f}")
print(f"uncentred R² {uncentred:.3f}")
