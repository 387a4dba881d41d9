import numpy as np
from scipy.special import fdtrc

x = np.array([1, 2, 3, 4, 5])
y = np.array([2, 4, 5, 4, 5])
n, p = len(x), 1
df = n - p - 1

b1, b0 = np.polyfit(x, y, 1)
rss = np.sum((y - b0 - b1 * x) ** 2)
tss = np.sum((y - y.mean()) ** 2)

r2 = 1 - rss / tss
r2_adj = 1 - (rss / df) / (tss / (n - 1))
f_stat = ((tss - rss) / p) / (rss / df)

# fdtrc is the F curve's area to the right.
f_p_value = fdtrc(p, df, f_stat)

print(f"R² {r2:.4g}, adjusted {r2_adj:.4g}")
print(f"F {f_stat:.4g}, p-value {f_p_value:.4g}")
