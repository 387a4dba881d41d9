import numpy as np

rng = np.random.default_rng(0)
x = np.array([1, 2, 3, 4, 5])
n, sample_count = len(x), 10_000
beta0, beta1, sigma = 2, 0.5, 3
sxx = np.sum((x - x.mean()) ** 2)

slopes = []
for _ in range(sample_count):
    errors = rng.normal(0, sigma, n)
    new_y = beta0 + beta1 * x + errors
    line = np.polyfit(x, new_y, deg=1)
    slopes.append(line[0])  # the slope

simulated_variance = np.var(slopes)
print(f"true slope {beta1:.2f}")
print(f"average    {np.mean(slopes):.2f}")
print(f"variance   {simulated_variance:.2f}")
print(f"formula    {sigma**2 / sxx:.2f}")
