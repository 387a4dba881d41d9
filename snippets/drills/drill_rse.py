"""Find the RSE: of a line, with several predictors, and from the residuals themselves."""

import numpy as np
from drills.deck import (
    choose_item,
    fill_template,
    format_number,
    format_question,
    format_relation,
    print_drills,
    require,
)

SQUARES = r"""
    Square the residuals and add them up.

    $$\begin{aligned}
    \mathrm{RSS} &= @squares \\
    &= @rss
    \end{aligned}$$
"""

WORKING = r"""
    The fit estimates @estimated, which leaves @df{is=df_residual} degrees of freedom.
    Divide the RSS by that, then take the square root.

    $$\begin{aligned}
    \mathrm{RSE} &= \sqrt{\frac{\mathrm{RSS}}{n - p - 1}} \\
    &= \sqrt{\frac{@rss}{@n - @p - 1}} \\
    &= \sqrt{@variance} @rse
    \end{aligned}$$

    This estimates the standard deviation of the errors, in the units of $y$.
"""

VARIANCES = [0.25, 0.5, 0.8, 1.2, 1.44, 1.5, 2, 2.25, 2.5, 3, 4, 5, 6, 6.25, 7, 8, 9, 12, 16, 25]


def format_drill(name, stem, n, p, rss, first_step="", more_mistakes=()):
    df = n - p - 1
    lost = "Each estimated coefficient uses up one degree of freedom"
    mistakes = [
        (np.sqrt(rss / n), r"\sqrt{\mathrm{RSS} / n}", f"You divided by $n$. {lost}."),
        (
            np.sqrt(rss / (n - p)),
            r"\sqrt{\mathrm{RSS} / (n - p)}",
            f"Your divisor is one too large. {lost}: the intercept and every slope.",
        ),
        (rss / df, r"\mathrm{RSE}^2", "You left out the square root."),
        (
            np.sqrt(rss) / df,
            r"\sqrt{\mathrm{RSS}} / (n - p - 1)",
            "You took the root too early. Divide first, then take the root.",
        ),
        *more_mistakes,
    ]
    estimated = "an intercept and " + ("a slope" if p == 1 else f"{p}{{is=p}} slopes")
    rse = np.sqrt(rss / df)
    numbers = {
        "n": n,
        "p": p,
        "df": df,
        "rss": rss,
        "variance": rss / df,
        "rse": format_relation(rse),
    }
    answer = first_step + fill_template(WORKING, estimated=estimated, **numbers)
    methods = [
        lambda rounding: np.sqrt(rounding(rss / df)),
        lambda rounding: rounding(np.sqrt(rss)) / rounding(np.sqrt(df)),
    ]
    stem += "Find the RSE."
    return format_question(
        name, "The RSE", stem, r"\mathrm{RSE}", rse, mistakes, answer, methods=methods
    )


def ask_from_rss(rng, name):
    n = rng.integers(5, 18)
    rss = choose_item(rng, VARIANCES) * (n - 2)
    stem = f"A line fitted to {n}{{is=n}} points leaves an RSS of {format_number(rss)}{{is=rss}}. "
    return format_drill(name, stem, n, 1, rss), {"n": n, "p": 1, "rss": rss}


def ask_from_residuals(rng, name):
    n = choose_item(rng, [4, 5, 6])
    e = rng.integers(-4, 5, n)
    rss = e @ e
    # A line's residuals sum to zero, and change sign at least twice.
    require(e.sum() == 0 and np.count_nonzero(np.diff(np.sign(e[e != 0]))) >= 2)
    require(2 * rss % (n - 2) == 0)
    listed = ", ".join(map(str, e))
    stem = f"A fitted line leaves these residuals.\n\n$$e = ({listed})$$\n\n"
    squares = fill_template(SQUARES, squares=" + ".join(map(str, e**2)), rss=rss) + "\n\n"
    unsquared = (
        np.sqrt(np.abs(e).sum() / (n - 2)),
        r"\sqrt{\frac{\sum_i |e_i|}{n - 2}}",
        "You added the sizes of the residuals. Square each one first.",
    )
    return format_drill(name, stem, n, 1, rss, squares, [unsquared]), {"n": n, "p": 1, "e": e}


def ask_with_several_predictors(rng, name):
    p, df = rng.integers(2, 6), choose_item(rng, [5, 6, 8, 10, 12, 15])
    n, rss = df + p + 1, choose_item(rng, VARIANCES) * df
    stem = (
        f"A linear model with {p}{{is=p}} predictors and an intercept is fitted to {n}{{is=n}} "
        f"points. Its RSS is {format_number(rss)}{{is=rss}}. "
    )
    as_a_line = (
        np.sqrt(rss / (n - 2)),
        r"\sqrt{\mathrm{RSS} / (n - 2)}",
        "That divisor is for one predictor. Here each predictor has its own slope.",
    )
    return format_drill(name, stem, n, p, rss, more_mistakes=[as_a_line]), {
        "n": n,
        "p": p,
        "rss": rss,
    }


if __name__ == "__main__":
    print_drills("rse", ask_from_rss, ask_from_residuals, ask_with_several_predictors)
