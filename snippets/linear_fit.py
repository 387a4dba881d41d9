"""Fit a linear model with an intercept, and work out every number in its summary."""

from types import SimpleNamespace

import numpy as np
from scipy.special import fdtrc, stdtr  # tail areas of the F and t distributions


def fit_model(y, predictors):
    """Regress y on `predictors`, which maps each predictor's name to its column.

    The arrays `estimates`, `se`, `t` and `p_values` start with the intercept.
    """
    y, columns = validate_columns(y, predictors)
    n, p = columns.shape
    df = n - p - 1

    # Centring and scaling keep the digits of a predictor that is large, or in awkward units.
    means = columns.mean(axis=0)
    centred = columns - means
    scale = np.linalg.norm(centred, axis=0)
    if np.linalg.matrix_rank(centred / scale) < p:
        raise ValueError("one predictor is a combination of the others, so no single fit is best")
    solver = np.linalg.pinv(centred / scale) / scale[:, None]

    slopes = solver @ (y - y.mean())
    estimates = np.array([y.mean() - means @ slopes, *slopes])
    explained = centred @ slopes
    residuals = y - y.mean() - explained
    rss, ess = np.sum(residuals**2), np.sum(explained**2)
    rounding = 1e-14 * (np.abs(y) + np.abs(columns) @ np.abs(slopes))
    if rss <= np.sum(rounding**2):
        raise ValueError("the fit is perfect, so its standard errors, t and F mean nothing")

    # Each estimate is a weighted sum of the y values, and its weights give its standard error.
    weights = np.vstack([1 / n - means @ solver, solver])
    rse = np.sqrt(rss / df)
    se = rse * np.linalg.norm(weights, axis=1)
    t = estimates / se
    r2 = ess / (ess + rss)
    f_stat = ess / p / rse**2
    return SimpleNamespace(
        names=list(predictors),
        n=n,
        p=p,
        df=df,
        estimates=estimates,
        se=se,
        t=t,
        p_values=2 * stdtr(df, -np.abs(t)),
        fitted=y - residuals,
        residuals=residuals,
        rss=rss,
        rse=rse,
        r2=r2,
        r2_adj=1 - (1 - r2) * (n - 1) / df,
        f_stat=f_stat,
        f_p_value=fdtrc(p, df, f_stat),
    )


def validate_columns(y, predictors):
    y = np.asarray(y, float)
    columns = {name: np.asarray(column, float) for name, column in predictors.items()}
    if not columns:
        raise ValueError("give at least one predictor")
    if len(y) < len(columns) + 2:
        raise ValueError(f"too few points for an RSE: {len(y)} given, {len(columns) + 2} needed")
    for name, column in [("the response", y), *columns.items()]:
        if column.shape != (len(y),):
            raise ValueError(f"{name} must be one column of {len(y)} values")
        if not np.isfinite(column).all():
            raise ValueError(f"{name} has a missing or infinite value")
        if np.ptp(column) == 0:
            raise ValueError(f"{name} has only one distinct value")
    return y, np.column_stack(list(columns.values()))
