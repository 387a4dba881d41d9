from auto_quadratic import estimates, x, y
from linear_fit import fit_model

line = fit_model(y, {"x": x})
line_intercept, line_slope = line.estimates
line_r2 = line.r2
parabola_r2 = fit_model(y, {"x": x, "square": x**2}).r2

low_power, high_power = 100, 150
low_slope = estimates[1] + 2 * estimates[2] * low_power
high_slope = estimates[1] + 2 * estimates[2] * high_power
turning_point = -estimates[1] / (2 * estimates[2])
