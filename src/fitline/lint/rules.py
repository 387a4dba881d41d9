"""Rules that extend the packaged notation with other authors' conventions.

The coefficient vectors are primary here, so that a derivative or a solver can vary one element.
"""

import numpy as np

from fitline.notation.types import Function, Matrix, Scalar, Vector


def x(inputs: Matrix) -> Vector:
    return inputs[:, 0]


def y(
    design_matrix: Matrix, true_coefficients: Vector, error_draws: Matrix, outcome: Scalar
) -> Vector:
    return design_matrix @ true_coefficients + error_draws[int(outcome) - 1, 1:]


def epsilon0(error_draws: Matrix, outcome: Scalar) -> Scalar:
    return error_draws[int(outcome) - 1, 0]


def prediction_error(y0: Scalar, y0_hat: Scalar) -> Scalar:
    return y0 - y0_hat


def outcome_indicator(error_draws: Matrix, outcome: Scalar) -> Vector:
    return np.eye(len(error_draws))[int(outcome) - 1]


def design_inverse(design_matrix: Matrix) -> Matrix:
    return np.linalg.pinv(design_matrix)


def estimates(design_inverse: Matrix, y: Vector) -> Vector:
    return design_inverse @ y


def b0(estimates: Vector) -> Scalar:
    return estimates[0]


def fitted_slopes(estimates: Vector) -> Vector:
    return estimates[1:]


def beta0(parameters: Vector) -> Scalar:
    return parameters[0]


def beta1(parameters: Vector) -> Scalar:
    return parameters[1]


def true_line(design_matrix: Matrix, parameters: Vector) -> Vector:
    return design_matrix @ parameters


def y_hat(design_matrix: Matrix, estimates: Vector) -> Vector:
    return design_matrix @ estimates


def coefficient_count(p: Scalar) -> Scalar:
    return p + 1


def residual_maker(hat_matrix: Matrix) -> Matrix:
    return np.eye(len(hat_matrix)) - hat_matrix


def input_column_of(design_matrix: Matrix) -> Function:
    return lambda column: design_matrix[:, int(column)]


def unit_vector_of(n: Scalar) -> Function:
    return lambda row: np.eye(int(n))[int(row) - 1]


def ones_matrix(n: Scalar) -> Matrix:
    return np.ones((int(n), int(n)))


def x_population_variance(sxx: Scalar, n: Scalar) -> Scalar:
    return sxx / n


def y_population_variance(syy: Scalar, n: Scalar) -> Scalar:
    return syy / n


def population_covariance(sxy: Scalar, n: Scalar) -> Scalar:
    return sxy / n


def x_population_sd(x_population_variance: Scalar) -> Scalar:
    return np.sqrt(x_population_variance)


def y_population_sd(y_population_variance: Scalar) -> Scalar:
    return np.sqrt(y_population_variance)


def mean_squared_residual(rss: Scalar, n: Scalar) -> Scalar:
    return rss / n


def half_rss(rss: Scalar) -> Scalar:
    return rss / 2


def half_mean_squared_residual(mean_squared_residual: Scalar) -> Scalar:
    return mean_squared_residual / 2


def residual_variance(rse: Scalar) -> Scalar:
    return rse**2


def regression_mean_square(ess: Scalar, p: Scalar) -> Scalar:
    return ess / p


def mean_absolute_residual(e: Vector) -> Scalar:
    return np.mean(np.abs(e))


def multiple_correlation(r2: Scalar) -> Scalar:
    return np.sqrt(r2)


def log_likelihood(rss: Scalar, n: Scalar, sigma: Scalar) -> Scalar:
    return -n / 2 * np.log(2 * np.pi * sigma**2) - rss / (2 * sigma**2)


def likelihood(log_likelihood: Scalar) -> Scalar:
    return np.exp(log_likelihood)
