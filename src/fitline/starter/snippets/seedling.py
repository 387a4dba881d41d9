import numpy as np

x = np.array([1, 2, 3, 4])
y = np.array([3, 5, 6, 9])

b1, b0 = np.polyfit(x, y, deg=1)
print(f"slope {b1:.2f}")
