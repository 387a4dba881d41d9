"""The regression notation: what each symbol is called in code, and how it is computed.

Each function is the rule for the variable of that name, and its parameters are its dependencies.
"""

import numpy as np
lazy from scipy.special import stdtr, stdtrit

from fitline.notation.types import Function, Matrix, Scalar, Vector

SYMBOLS = {
    # The data. A bare letter is the whole column, or the one value that a passage supposes.
    "n": "n",
    "p": "p",
    "i": "row_numbers",
    "x_i": "x",
    "X_i": "x",
    "x_{ij}": "inputs",
    "X_{ij}": "inputs",
    "x": "x_at",
    "X": "x_at",
    "y_i": "y",
    "Y_i": "y",
    "y": "y",
    "Y": "y",
    r"\bar x": "x_bar",
    r"\bar X": "x_bar",
    r"\bar y": "y_bar",
    r"\bar Y": "y_bar",
    "S_{xx}": "sxx",
    "S_{xy}": "sxy",
    "S_{yx}": "sxy",
    "S_{yy}": "syy",
    "S_{XX}": "sxx",
    "S_{XY}": "sxy",
    "S_{YY}": "syy",
    "s_x": "sx",
    "s_y": "sy",
    "s_X": "sx",
    "s_Y": "sy",
    "s_{xy}": "covariance",
    r"\mathrm{Cov}(x, y)": "covariance",
    r"\mathrm{Cov}(y, x)": "covariance",
    r"\mathrm{Cov}(X, Y)": "covariance",
    r"\mathrm{Var}(x)": "x_variance",
    r"\mathrm{Var}(X)": "x_variance",
    r"\mathrm{Var}(y)": "y_variance",
    "r": "r",
    "r_{xy}": "r",
    r"\mathrm{Cor}(X, Y)": "r",
    r"\mathrm{Cor}(x, y)": "r",
    # The true model
    r"\beta_0": "beta0",
    r"\beta_1": "beta1",
    r"\beta_j": "beta_by_index",
    r"\sigma": "sigma",
    r"\epsilon_i": "epsilon",
    r"\epsilon": "epsilon",
    # The fit
    r"\hat\beta_0": "b0",
    "b_0": "b0",
    r"\hat\beta_1": "b1",
    "b_1": "b1",
    r"\hat\beta_j": "b_by_index",
    r"\hat y_i": "y_hat",
    r"\hat Y_i": "y_hat",
    r"\hat y": "y_hat_at",
    r"\hat Y": "y_hat_at",
    r"\hat y(x)": "y_hat_of",
    "e_i": "e",
    r"\hat\epsilon_i": "e",
    "e": "e",
    # Goodness of fit
    r"\mathrm{RSS}": "rss",
    r"\mathrm{RSS}(\beta_0, \beta_1)": "rss_of",
    r"\mathrm{RSS}(\hat\beta_0, \hat\beta_1)": "rss_of",
    r"\mathrm{TSS}": "tss",
    r"\mathrm{ESS}": "ess",
    r"\mathrm{SSE}": "rss",
    r"\mathrm{SST}": "tss",
    r"\mathrm{SSTO}": "tss",
    r"\mathrm{SSR}": "ess",
    r"\mathrm{SS}_{\mathrm{res}}": "rss",
    r"\mathrm{SS}_{\mathrm{tot}}": "tss",
    r"\mathrm{SS}_{\mathrm{reg}}": "ess",
    "R^2": "r2",
    r"R^2_{\mathrm{adj}}": "r2_adj",
    r"\bar R^2": "r2_adj",
    r"\mathrm{df}": "df_residual",
    r"\mathrm{RSE}": "rse",
    r"\mathrm{RMSE}": "rmse",
    "h_i": "h",
    "h": "h",
    "h_{ij}": "hat_matrix",
    "D_i": "cook",
    # Likelihood
    r"\hat\sigma": "sigma_ml",
    r"\hat\sigma_{\mathrm{ML}}": "sigma_ml",
    r"\hat\sigma_{\mathrm{MLE}}": "sigma_ml",
    r"L(\beta_0, \beta_1, \sigma^2)": "likelihood_of",
    r"\ell(\beta_0, \beta_1, \sigma^2)": "log_likelihood_of",
    # Inference
    r"\mathrm{SE}(\hat\beta_0)": "se_b0",
    r"\mathrm{SE}(\hat\beta_1)": "se_b1",
    r"\widehat{\mathrm{SE}}(\hat\beta_0)": "se_b0",
    r"\widehat{\mathrm{SE}}(\hat\beta_1)": "se_b1",
    r"\mathrm{SE}(\hat\beta_j)": "se_by_index",
    r"\mathrm{SE}(b_0)": "se_b0",
    r"\mathrm{SE}(b_1)": "se_b1",
    "t": "t",
    "t_0": "t0",
    "t^*": "t_star",
    "t_{q,d}": "t_quantile",
    "F": "f_stat",
    r"\text{p-value}": "p_value",
    # A new point
    "x_0": "x0",
    "y_0": "y0",
    r"\hat y_0": "y0_hat",
    r"\epsilon_0": "epsilon0",
    "h_0": "h0",
}

SOLUTIONS = {
    "least_squares": r"\beta_0 = \hat\beta_0, \beta_1 = \hat\beta_1",
    "max_likelihood": r"\beta_0 = \hat\beta_0, \beta_1 = \hat\beta_1, \sigma = \hat\sigma",
}

DECLARED = [
    r"\epsilon_i \sim N(0, \sigma^2)",
    r"\epsilon \sim N(0, \sigma^2)",
    r"Y \approx \beta_0 + \beta_1 X",
    r"H_0: \beta_1 = 0",
    r"H_1: \beta_1 \ne 0",
]


def draw_count(n: Scalar) -> Scalar:
    return n + 1


def redraw(true_line: Vector, sigma: Scalar) -> Function:
    """For E and Var: the new sample that draw_count standard normal draws would make."""
    return lambda z: {"y": true_line + sigma * z[:-1], "epsilon0": sigma * z[-1]}


def inputs(x: Vector) -> Matrix:
    return np.reshape(x, (-1, 1))


def n(y: Vector) -> Scalar:
    return len(y)


def p(inputs: Matrix) -> Scalar:
    return inputs.shape[1]


def row_numbers(n: Scalar) -> Vector:
    return np.arange(1, n + 1)


def x_at(x: Vector) -> Vector:
    return x


def x_bar(x: Vector) -> Scalar:
    return np.mean(x)


def y_bar(y: Vector) -> Scalar:
    return np.add.reduce(y) / np.size(y)  # np.mean has more overhead, and each draw calls this


def sxx(x: Vector, x_bar: Scalar) -> Scalar:
    return np.sum((x - x_bar) ** 2)


def sxy(x: Vector, y: Vector, x_bar: Scalar, y_bar: Scalar) -> Scalar:
    return np.sum((x - x_bar) * (y - y_bar))


def syy(y: Vector, y_bar: Scalar) -> Scalar:
    return np.sum((y - y_bar) ** 2)


def x_variance(sxx: Scalar, n: Scalar) -> Scalar:
    return sxx / (n - 1)


def y_variance(tss: Scalar, n: Scalar) -> Scalar:
    return tss / (n - 1)


def covariance(sxy: Scalar, n: Scalar) -> Scalar:
    return sxy / (n - 1)


def sx(x_variance: Scalar) -> Scalar:
    return np.sqrt(x_variance)


def sy(y_variance: Scalar) -> Scalar:
    return np.sqrt(y_variance)


def r(sxy: Scalar, sxx: Scalar, syy: Scalar) -> Scalar:
    return sxy / np.sqrt(sxx * syy)


def later_betas() -> Vector:
    return np.array([])


def beta_by_index(beta0: Scalar, beta1: Scalar, later_betas: Vector) -> dict[int, Scalar]:
    return dict(enumerate([beta0, beta1, *later_betas]))


def true_line(inputs: Matrix, beta0: Scalar, beta1: Scalar, later_betas: Vector) -> Vector:
    return beta0 + inputs @ np.array([beta1, *later_betas])


def epsilon(y: Vector, true_line: Vector) -> Vector:
    return y - true_line


def input_means(inputs: Matrix) -> Vector:
    return inputs.mean(axis=0)


def centred_inputs(inputs: Matrix, input_means: Vector) -> Matrix:
    return inputs - input_means


def pseudo_inverse(centred_inputs: Matrix) -> Matrix:
    # Not Sxy / Sxx: the formula that the pages teach is tested against another route.
    return np.linalg.pinv(centred_inputs)


def fitted_slopes(pseudo_inverse: Matrix, y: Vector, y_bar: Scalar) -> Vector:
    return pseudo_inverse @ (y - y_bar)


def b1(fitted_slopes: Vector) -> Scalar:
    return fitted_slopes[0]


def b0(fitted_slopes: Vector, input_means: Vector, y_bar: Scalar) -> Scalar:
    return y_bar - input_means @ fitted_slopes


def b_by_index(b0: Scalar, fitted_slopes: Vector) -> dict[int, Scalar]:
    return dict(enumerate([b0, *fitted_slopes]))


def y_hat(b0: Scalar, b1: Scalar, fitted_slopes: Vector, inputs: Matrix) -> Vector:
    return b0 + b1 * inputs[:, 0] + inputs[:, 1:] @ fitted_slopes[1:]


def y_hat_at(b0: Scalar, b1: Scalar, x_at: Vector) -> Vector:
    return b0 + b1 * x_at


def y_hat_of(b0: Scalar, b1: Scalar) -> Function:
    return lambda x: b0 + b1 * x


def e(y: Vector, y_hat: Vector) -> Vector:
    return y - y_hat


def rss(e: Vector) -> Scalar:
    return np.add.reduce(e**2)


def rss_of(x: Vector, y: Vector) -> Function:
    return lambda intercept, slope: np.sum((y - intercept - slope * x) ** 2)


def tss(syy: Scalar) -> Scalar:
    return syy


def ess(y_hat: Vector, y_bar: Scalar) -> Scalar:
    return np.sum((y_hat - y_bar) ** 2)


def r2(rss: Scalar, tss: Scalar) -> Scalar:
    return 1 - rss / tss


def df_residual(n: Scalar, p: Scalar) -> Scalar:
    return n - p - 1


def r2_adj(r2: Scalar, n: Scalar, df_residual: Scalar) -> Scalar:
    return 1 - (1 - r2) * (n - 1) / df_residual


def rse(rss: Scalar, df_residual: Scalar) -> Scalar:
    return np.sqrt(rss / df_residual)


def rmse(rss: Scalar, n: Scalar) -> Scalar:
    return np.sqrt(rss / n)


def hat_matrix(centred_inputs: Matrix, pseudo_inverse: Matrix, n: Scalar) -> Matrix:
    return 1 / n + centred_inputs @ pseudo_inverse


def h(centred_inputs: Matrix, pseudo_inverse: Matrix, n: Scalar) -> Vector:
    return 1 / n + np.einsum("ij,ji->i", centred_inputs, pseudo_inverse)


def cook(e: Vector, h: Vector, p: Scalar, rse: Scalar) -> Vector:
    return e**2 * h / ((p + 1) * rse**2 * (1 - h) ** 2)


def sigma_ml(rmse: Scalar) -> Scalar:
    return rmse


def log_likelihood_of(rss_of: Function, n: Scalar) -> Function:
    def log_likelihood(intercept: Scalar, slope: Scalar, variance: Scalar) -> Scalar:
        return -n / 2 * np.log(2 * np.pi * variance) - rss_of(intercept, slope) / (2 * variance)

    return log_likelihood


def likelihood_of(log_likelihood_of: Function) -> Function:
    return lambda intercept, slope, variance: np.exp(log_likelihood_of(intercept, slope, variance))


def se_b0(rse: Scalar, n: Scalar, x_bar: Scalar, sxx: Scalar) -> Scalar:
    return rse * np.sqrt(1 / n + x_bar**2 / sxx)


def se_b1(rse: Scalar, sxx: Scalar) -> Scalar:
    return rse / np.sqrt(sxx)


def se_by_index(
    rse: Scalar, pseudo_inverse: Matrix, input_means: Vector, n: Scalar
) -> dict[int, Scalar]:
    # Each coefficient is a weighted sum of y, so its standard error is RSE times the weights' norm.
    weights = np.vstack([1 / n - input_means @ pseudo_inverse, pseudo_inverse])
    return dict(enumerate(rse * np.linalg.norm(weights, axis=1)))


def t(b1: Scalar, se_b1: Scalar) -> Scalar:
    return b1 / se_b1


def t0(b0: Scalar, se_b0: Scalar) -> Scalar:
    return b0 / se_b0


def t_quantile() -> Function:
    return lambda probability, df: stdtrit(df, probability)


def t_star(t_quantile: Function, df_residual: Scalar) -> Scalar:
    return t_quantile(0.975, df_residual)


def p_value(t: Scalar, df_residual: Scalar) -> Scalar:
    return 2 * stdtr(df_residual, -abs(t))


def f_stat(r2: Scalar, p: Scalar, df_residual: Scalar) -> Scalar:
    return r2 / p / ((1 - r2) / df_residual)


def y0(beta0: Scalar, beta1: Scalar, x0: Scalar, epsilon0: Scalar) -> Scalar:
    return beta0 + beta1 * x0 + epsilon0


def y0_hat(b0: Scalar, b1: Scalar, x0: Scalar) -> Scalar:
    return b0 + b1 * x0


def h0(x0: Scalar, x_bar: Scalar, sxx: Scalar, n: Scalar) -> Scalar:
    return 1 / n + (x0 - x_bar) ** 2 / sxx
