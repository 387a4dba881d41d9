"""Each predictor regressed on the others. The index j counts the predictors from one."""

import numpy as np

IMPLIED = ["p"]  # test every claim with several predictors too
SYMBOLS = {
    "j": "predictor_numbers",
    "R_j^2": "predictor_r2",
    "S_j": "predictor_tss",
    r"\mathrm{VIF}_j": "vif",
    "u_i": "first_predictor_residuals",
}


def predictor_numbers(p):
    return np.arange(1, p + 1)


def predictor_residuals(centred_inputs):
    """One row for each predictor: what is left after regressing it on the others."""

    def compute_residuals(index):
        column, others = centred_inputs[:, index], np.delete(centred_inputs, index, axis=1)
        return column - others @ np.linalg.lstsq(others, column)[0]

    return np.array([compute_residuals(index) for index in range(centred_inputs.shape[1])])


def first_predictor_residuals(predictor_residuals):
    return predictor_residuals[0]


def predictor_tss(centred_inputs):
    return np.sum(centred_inputs**2, axis=0)


def predictor_r2(predictor_residuals, predictor_tss):
    return 1 - np.sum(predictor_residuals**2, axis=1) / predictor_tss


def vif(inputs):
    # From the correlation matrix, so that the formula on the page is tested against another route.
    return np.diag(np.linalg.inv(np.atleast_2d(np.corrcoef(inputs, rowvar=False))))
