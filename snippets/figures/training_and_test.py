from figures.style import DATA, EXTRA, panels
from numpy.polynomial import Polynomial
from polynomial_errors import compute_rmse, x, x_test, y, y_test

degrees = range(len(x))
curves = [Polynomial.fit(x, y, degree) for degree in degrees]
training_rmse = [compute_rmse(curve, x, y) for curve in curves]
test_rmse = [compute_rmse(curve, x_test, y_test) for curve in curves]

figure, axes = panels()
axes.plot(degrees, test_rmse, "s--", color=EXTRA, label="test: new points")
axes.plot(
    degrees, training_rmse, "o-", color=DATA, label="training: the fitted points", clip_on=False
)
axes.set(xlabel="degree of the polynomial", ylabel="error (RMSE)", xticks=degrees, ylim=(0, 1.1))
axes.legend(loc="upper center")
