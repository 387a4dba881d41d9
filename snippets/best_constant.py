import numpy as np

y = np.array([2, 4, 5, 4, 5])

for c in [2, 3, 4, 5, 6]:
    total = np.sum((y - c) ** 2)
    print(f"guess {c}: total {total}")

print(f"the mean is {y.mean()}")
