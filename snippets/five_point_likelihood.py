import numpy as np

x = np.array([1, 2, 3, 4, 5])
y = np.array([2, 4, 5, 4, 5])
n = len(x)

b1, b0 = np.polyfit(x, y, 1)
e = y - (b0 + b1 * x)
rss = np.sum(e**2)
variance = rss / n

densities = np.exp(-(e**2) / (2 * variance))
densities /= np.sqrt(2 * np.pi * variance)
likelihood = np.prod(densities)
log_likelihood = np.sum(np.log(densities))

print("densities", densities.round(3))
print(f"likelihood {likelihood:.5f}")
print(f"log-likelihood {log_likelihood:.3f}")
