import numpy as np
from numpy.polynomial import Polynomial

rng = np.random.default_rng(2)


def simulate_y(x):
    noise = rng.normal(0, 0.3, len(x))
    return np.sin(x) + noise


x = np.linspace(0, 6, 10)
y = simulate_y(x)
x_test = np.linspace(0, 6, 1000)
y_test = simulate_y(x_test)


def compute_rmse(curve, x, y):
    e = y - curve(x)
    return np.sqrt(np.mean(e**2))


degrees = [1, 3, 9]
print("degree  training  test")
for degree in degrees:
    curve = Polynomial.fit(x, y, degree)
    train = compute_rmse(curve, x, y)
    test = compute_rmse(curve, x_test, y_test)
    row = f"{train:10.2f}{test:6.2f}"
    print(f"{degree:6}{row}")
