"""Regression in plain NumPy, which decides statements.txt. It imports nothing from Fitline."""

from functools import cache

import numpy as np

NODES, WEIGHTS = np.polynomial.legendre.leggauss(120)


def integrate(function, lower, upper):
    radius = (upper - lower) / 2
    return radius * WEIGHTS @ function(lower + radius * (NODES + 1))


def is_rounding(value, printed, decimals=None):
    decimals = len(str(printed).partition(".")[2]) if decimals is None else decimals
    return abs(round(value, decimals) - printed) < 1e-12


FUNCTIONS = {
    "np": np,
    **{name: getattr(np, name) for name in ["sum", "mean", "min", "max", "sqrt", "log", "exp"]},
    "pi": np.pi,
    "inv": np.linalg.inv,
    "norm": np.linalg.norm,
    "eq": lambda left, right: np.allclose(left, right, rtol=1e-7, atol=1e-7),
    "le": lambda left, right: np.all(left <= right + 1e-9 * (1 + np.abs(right))),
    "lt": lambda left, right: np.all(left < right - 1e-13 * np.abs(right)),
    "rounds": is_rounding,
    "integral": integrate,
    "diff": lambda function, point: function(point + 1e-30j).imag / 1e-30,  # complex step
}


def compute_variables(inputs, y, rng):
    n = len(y)
    one, identity = np.ones(n), np.eye(n)
    design = np.column_stack([one, inputs])
    p, x = design.shape[1] - 1, design[:, 1]
    weights = np.linalg.pinv(design)
    b, hat = weights @ y, design @ weights
    fitted, h = design @ b, np.diag(hat)
    e, dx, dy = y - fitted, x - x.mean(), y - y.mean()
    rss, tss, ess = e @ e, dy @ dy, np.sum((fitted - y.mean()) ** 2)
    rse = np.sqrt(rss / (n - p - 1))
    errors = rse * np.linalg.norm(weights, axis=1)
    beta = b + errors * rng.normal(size=p + 1)
    sigma, x0 = y.std() * rng.uniform(0.1, 2), x.mean() + 3 * x.std() * rng.normal()

    def compute_loss(intercept, slope):
        return np.sum((y - intercept - slope * x) ** 2)

    def compute_leverage(point):
        return np.sum((weights[0] + point * weights[1]) ** 2)

    shifts = weights * e / (1 - h)  # column i is the change in b when row i is left out
    return dict(
        FUNCTIONS,
        n=n, p=p, x=x, y=y, one=one, xb=x.mean(), yb=y.mean(), sx=x.std(ddof=1), sy=y.std(ddof=1),
        sxx=dx @ dx, sxy=dx @ dy, syy=tss, r=np.corrcoef(x, y)[0, 1], b=b, b0=b[0], b1=b[1],
        X=design, W=weights, H=hat, I=identity, M=identity - hat, h=h, yh=fitted, e=e,
        rss=rss, tss=tss, ess=ess, r2=ess / tss, adj=1 - rse**2 / y.var(ddof=1),
        rse=rse, rmse=np.sqrt(rss / n), se0=errors[0], se1=errors[1], t=b[1] / errors[1],
        F=ess / p / rse**2, cook=np.sum((design @ shifts) ** 2, axis=0) / ((p + 1) * rse**2),
        beta=beta, beta0=beta[0], beta1=beta[1], mu=design @ beta, sigma=sigma,
        x0=x0, h0=compute_leverage(x0), leverage=compute_leverage, loss=compute_loss,
        loglik=lambda a, b, v: -n / 2 * np.log(2 * np.pi * v) - compute_loss(a, b) / (2 * v),
        cov=lambda first, second: sigma**2 * first @ second.T,
    )  # fmt: skip


def iter_data(rng):
    for n in [3, 4, 5, 8, 20, 60] * 12:
        x_scale, y_scale = 10 ** rng.uniform(-2, 0.5, 2)
        x = rng.normal(size=n) + rng.uniform(-4, 4)
        y = rng.normal() * x + rng.standard_t(3, size=n) + rng.uniform(-4, 4)
        yield x * x_scale, y * y_scale
    index = np.arange(150.0)
    yield np.sin(index) / 40 + (index == 0) * 4, np.cos(index) + (index == 1) * 30  # outliers
    yield index / 100, (-1.0) ** index  # alternating residuals
    yield index / 100, index * 0.007 + 3 * (-1.0) ** index  # F just over 1
    yield np.array([-1.0, 0, 1]), np.array([1.0, 0, 1])  # no slope, and a point at the mean


def compute_residuals(x, y):
    return y - np.polyval(np.polyfit(x, y, 1), x)


TRANSFORMS = {
    "simple": lambda x, y: (x, y),
    "centred_x": lambda x, y: (x - x.mean(), y),
    "zero_slope": lambda x, y: (x, y.mean() + compute_residuals(x, y)),
    "perfect_fit": lambda x, y: (x, y[0] + y[-1] * x),
    "positive_slope": lambda x, y: (x, y * np.sign(np.cov(x, y)[0, 1]) + (x - x.mean()) / 100),
    "equal_spreads": lambda x, y: (x, y * x.std() / y.std()),
}


@cache
def build_data_sets(family):
    """The variables of each data set in the section `family` of statements.txt."""
    rng = np.random.default_rng(0)
    if family == "constants":
        return [FUNCTIONS]
    if family == "five_points":
        pairs = [(np.arange(1.0, 6), np.array([2.0, 4, 5, 4, 5]))]
    elif family == "multiple":
        pairs = [
            (rng.normal(size=(n, p)) * scale, rng.normal(size=n))
            for n, p in [(4, 1), (6, 2), (9, 3), (30, 5)]
            for scale in [0.05, 1, 4]
        ]
    else:
        pairs = [TRANSFORMS[family](x, y) for x, y in iter_data(rng)]
    with np.errstate(all="ignore"):  # a perfect fit has no t statistic
        return [compute_variables(x, y, rng) for x, y in pairs]


def evaluate_predicate(predicate, family):
    code = compile(predicate, "statements.txt", "eval")
    return all(eval(code, variables) for variables in build_data_sets(family))
