"""The regression model in matrix form. A bold symbol whose value is 1-D is a column vector."""

import numpy as np

from fitline.formula.errors import MAX_MATRIX_SIZE
from fitline.formula.shapes import ScaledIdentity
from fitline.notation.types import Function, Matrix, Scalar, Vector

SYMBOLS = {
    r"\mathbf X": "design_matrix",
    r"\mathbf x": "x",
    r"\mathbf x_i": "design_row_of",
    r"\mathbf X_i": "design_row_of",
    r"\mathbf x_0": "new_design_row",
    r"\mathbf y": "y",
    r"\mathbf Y": "y",
    r"\hat{\mathbf y}": "y_hat",
    r"\hat{\mathbf Y}": "y_hat",
    r"\mathbf e": "e",
    r"\hat{\boldsymbol\epsilon}": "e",
    r"\boldsymbol\epsilon": "epsilon",
    r"\boldsymbol\beta": "beta_vector",
    r"\hat{\boldsymbol\beta}": "b_vector",
    r"\mathbf b": "b_vector",
    r"\mathbf H": "hat_matrix",
    r"\mathbf I": "identity_matrix",
    r"\mathbf I_n": "identity_matrix_of",
    r"\mathbf 1": "ones_vector",
    r"\mathbf 1_n": "ones_vector_of",
    r"\mathbf 0": "zero_vector",
    r"\mathbf 0_n": "zero_vector_of",
    r"\mathbf O": "zero_vector",
    r"\mathbf J": "ones_matrix",
    r"\mathbf J_n": "ones_matrix_of",
    r"\mathrm{RSS}(\boldsymbol\beta)": "vector_rss_of",
    r"\mathrm{SSE}(\boldsymbol\beta)": "vector_rss_of",
    r"L(\boldsymbol\beta, \sigma^2)": "vector_likelihood_of",
    r"\ell(\boldsymbol\beta, \sigma^2)": "vector_log_likelihood_of",
}
for _label in ("OLS", "LS", "MLE", "ML"):
    for _script in "_^":
        SYMBOLS[rf"\hat{{\boldsymbol\beta}}{_script}\mathrm{{{_label}}}"] = "b_vector"

_COEFFICIENTS = (
    r"\beta_0 = \hat\beta_0, \beta_1 = \hat\beta_1, \boldsymbol\beta = \hat{\boldsymbol\beta}"
)
SOLUTIONS = {
    "least_squares": _COEFFICIENTS,
    "max_likelihood": _COEFFICIENTS + r", \sigma = \hat\sigma",
}


def _to_size(size: Scalar) -> int:
    if size != int(size) or not 1 <= size <= MAX_MATRIX_SIZE:
        raise ValueError(
            f"the size is {size:g}, but must be an integer from 1 to {MAX_MATRIX_SIZE}"
        )
    return int(size)


def design_matrix(inputs: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(inputs)), inputs])


def design_row_of(design_matrix: Matrix) -> Function:
    return lambda row: design_matrix[_to_size(row) - 1, :, None]


def new_design_row(x0: Scalar, p: Scalar) -> Vector:
    # The new point has one input, so any others are zero, as y0 and y0_hat assume.
    return np.array([1, x0, *np.zeros(int(p) - 1)])


def beta_vector(beta0: Scalar, beta1: Scalar, later_betas: Vector) -> Vector:
    return np.array([beta0, beta1, *later_betas])


def assign_beta_vector() -> Function:
    """Assigning the vector assigns its elements, so that whatever depends on them follows."""
    return lambda vector: {"beta0": vector[0], "beta1": vector[1], "later_betas": vector[2:]}


def b_vector(b0: Scalar, b1: Scalar, fitted_slopes: Vector) -> Vector:
    return np.array([b0, b1, *fitted_slopes[1:]])


def assign_b_vector() -> Function:
    return lambda vector: {"b0": vector[0], "b1": vector[1], "fitted_slopes": vector[1:]}


def identity_matrix(n: Scalar) -> Matrix:
    return np.eye(_to_size(n)).view(ScaledIdentity)


def identity_matrix_of() -> Function:
    return lambda size: np.eye(_to_size(size))


def ones_vector(n: Scalar) -> Vector:
    return np.ones(int(n))


def ones_vector_of() -> Function:
    return lambda size: np.ones((_to_size(size), 1))


def ones_matrix(n: Scalar) -> Matrix:
    return np.ones((_to_size(n),) * 2)


def ones_matrix_of() -> Function:
    return ones_matrix


def zero_vector() -> Scalar:
    # A scalar zero conforms to every shape.
    return 0.0


def zero_vector_of() -> Function:
    return lambda size: np.zeros((_to_size(size), 1))


def vector_rss_of(design_matrix: Matrix, y: Vector) -> Function:
    return lambda coefficients: np.sum((y - design_matrix @ np.ravel(coefficients)) ** 2)


def vector_log_likelihood_of(vector_rss_of: Function, n: Scalar) -> Function:
    def compute_log_likelihood(coefficients: Matrix, variance: Scalar) -> Scalar:
        return -n / 2 * np.log(2 * np.pi * variance) - vector_rss_of(coefficients) / (2 * variance)

    return compute_log_likelihood


def vector_likelihood_of(vector_log_likelihood_of: Function) -> Function:
    return lambda coefficients, variance: np.exp(vector_log_likelihood_of(coefficients, variance))
