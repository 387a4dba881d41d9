"""Fit a line to a few points, chosen so that both means are whole and the slope is short."""

from functools import partial

import numpy as np
from drills.deck import (
    choose_item,
    fill_template,
    format_operand,
    format_question,
    format_signed_term,
    format_table,
    has_few_decimals,
    print_drills,
    require,
)

SLOPE = r"""
    Start with the means.

    $$\begin{aligned}
    \bar x &= @sum_x / @n = @x_bar \\
    \bar y &= @sum_y / @n = @y_bar
    \end{aligned}$$

    Take each value's distance from its mean. Multiply the two distances, and square the first.

    @table

    The last two columns add up to $S_{xy}$ and $S_{xx}$.

    $$\hat\beta_1 = \frac{S_{xy}}{S_{xx}} = \frac{@sxy}{@sxx} = @b1$$
"""

INTERCEPT = r"""
    The line passes through the point of means, so

    $$\begin{aligned}
    \hat\beta_0 &= \bar y - \hat\beta_1 \bar x \\
    &= @y_bar - @b1 \times @x_bar = @b0
    \end{aligned}$$

    The fitted line is $\hat y = @b0 @slope x$.
"""


def ask_line(rng, name):
    n = choose_item(rng, [4, 5, 5, 6])
    x = np.sort(rng.choice(10, n, replace=False))
    require(x.sum() % n == 0)
    trend = choose_item(rng, [-2, -1.5, -1, 0.7, 1, 1.5, 2]) * (x - x.mean())
    y = np.round(rng.integers(5, 13) + trend + rng.normal(0, 1.3, n))
    require(y.sum() % n == 0 and y.min() >= 0)
    dx, dy = x - x.mean(), y - y.mean()
    b1 = (dx @ dy) / (dx @ dx)
    b0 = y.mean() - b1 * x.mean()
    require(has_few_decimals(b1, 2) and dy.any() and not np.isclose(b0, 0))
    require(0.5 < b1 * (dx @ dy) / (dy @ dy) < 0.98)  # R²: a clear trend, with some scatter

    parts = [
        "Fit the least-squares line to these points.",
        format_table({"$x_i$": x, "$y_i$": y}),
        ask_slope(f"{name}-slope", x, y, dx, dy),
        ask_intercept(f"{name}-intercept", x.mean(), y.mean(), b0, b1, list_slope_methods(dx, dy)),
    ]
    return "\n\n".join(parts), {"x": x, "y": y}


def list_slope_methods(dx, dy):
    """The slope as r times a ratio of spreads, with each divisor that a textbook uses."""
    sxy, sxx, syy, n = dx @ dy, dx @ dx, dy @ dy, len(dx)

    def compute_from_correlation(divisor, rounding):
        spread_x, spread_y = (rounding(np.sqrt(total / divisor)) for total in (sxx, syy))
        return rounding(sxy / np.sqrt(sxx * syy)) * spread_y / spread_x

    def compute_from_covariance(divisor, rounding):
        return rounding(sxy / divisor) / rounding(sxx / divisor)

    methods = (compute_from_correlation, compute_from_covariance)
    return [partial(method, divisor) for method in methods for divisor in (1, n - 1, n)]


def ask_slope(name, x, y, dx, dy):
    sxy, sxx, syy = dx @ dy, dx @ dx, dy @ dy
    mistakes = [
        (sxx / sxy, "S_{xx} / S_{xy}", "The fraction is upside down: $S_{xx}$ goes underneath."),
        (sxy / syy, "S_{xy} / S_{yy}", "You divided by $S_{yy}$, which predicts $x$ from $y$."),
        (
            (x @ y) / (x @ x),
            r"\frac{\sum_i x_i y_i}{\sum_i x_i^2}",
            "You used the raw values. Subtract each mean before you multiply.",
        ),
        (
            sxy / np.sqrt(sxx * syy),
            "r",
            "That is the correlation. For the slope, divide by $S_{xx}$ alone.",
        ),
    ]
    working = {
        "$i$": [*range(1, len(x) + 1), "Sum"],
        r"$x_i - \bar x$": [*dx, 0],
        r"$y_i - \bar y$": [*dy, 0],
        r'Product {is="(x_i - \bar x)(y_i - \bar y)"}': [*(dx * dy), sxy],
        r'Square {is="(x_i - \bar x)^2"}': [*dx**2, sxx],
    }
    means = {"n": len(x), "sum_x": x.sum(), "sum_y": y.sum(), "x_bar": x.mean(), "y_bar": y.mean()}
    answer = fill_template(
        SLOPE, table=format_table(working), sxy=sxy, sxx=sxx, b1=sxy / sxx, **means
    )
    stem = r"Find $\hat\beta_1$."
    return format_question(
        name,
        "The slope",
        stem,
        r"\hat\beta_1",
        sxy / sxx,
        mistakes,
        answer,
        methods=list_slope_methods(dx, dy),
    )


def ask_intercept(name, x_bar, y_bar, b0, b1, slope_methods):
    mistakes = [
        (
            y_bar + b1 * x_bar,
            r"\bar y + \hat\beta_1 \bar x",
            r"A sign has slipped. Subtract the slope times $\bar x$, keeping the slope's own sign.",
        ),
        (
            x_bar - b1 * y_bar,
            r"\bar x - \hat\beta_1 \bar y",
            r"You swapped the means. The slope multiplies $\bar x$.",
        ),
        (y_bar - b1, r"\bar y - \hat\beta_1", r"You did not multiply the slope by $\bar x$."),
        (y_bar, r"\bar y", r"That is the line's height at $\bar x$, not where $x$ is zero."),
    ]
    answer = fill_template(
        INTERCEPT,
        x_bar=x_bar,
        y_bar=y_bar,
        b0=b0,
        b1=format_operand(b1),
        slope=format_signed_term(b1),
    )
    methods = [
        lambda rounding, slope=slope: y_bar - rounding(slope(rounding)) * x_bar
        for slope in slope_methods
    ]
    stem = r"Now find $\hat\beta_0$."
    return format_question(
        name, "The intercept", stem, r"\hat\beta_0", b0, mistakes, answer, methods=methods
    )


if __name__ == "__main__":
    print_drills("line", ask_line)
