"""Predict from a model with a dummy variable and its interaction."""

import numpy as np
from drills.deck import (
    choose_item,
    fill_template,
    format_number,
    format_question,
    format_signed_term,
    print_drills,
    require,
)

STEM = r"""
    A model with a dummy variable $d$ is fitted as

    $$\hat y = @b0 @b1\,x @b2\,d @b3\,x d$$

    Predict the response at $x_0 = @x0$, for the group that is coded one.
"""

WORKING = r"""
    That group's intercept is $\hat\beta_0 + \hat\beta_2 = @intercept$, and its slope is
    $\hat\beta_1 + \hat\beta_3 = @slope$. So the prediction is

    $$@intercept @signed_slope \times @x0 = @prediction$${is="@quantity"}
"""

ADDITIVE = r"\hat\beta_0 + \hat\beta_1 x_0 + \hat\beta_2"
PREDICTION = ADDITIVE + r" + \hat\beta_3 x_0"


def ask_prediction(rng, name):
    b0, x0 = rng.integers(10, 60), rng.integers(3, 13)
    b1, b2 = choose_item(rng, [2, 3, 4, 5, 6]), choose_item(rng, [-9, -8, -6, -5, 4, 7, 10, 12, 15])
    b3 = choose_item(rng, [-3, -2, -1.5, -0.5, 0.5, 1.5, 2, 2.5])
    require(b1 + b3 != 0)
    baseline = b0 + b1 * x0
    prediction = baseline + b2 + b3 * x0
    mistakes = [
        (baseline, r"\hat\beta_0 + \hat\beta_1 x_0", "That is the prediction for the baseline."),
        (baseline + b2, ADDITIVE, "You left out the interaction. The slope changes too."),
        (baseline + b2 + b3, ADDITIVE + r" + \hat\beta_3", "Multiply the interaction by $x_0$."),
    ]
    stem = fill_template(
        STEM,
        b0=b0,
        b1=format_signed_term(b1),
        b2=format_signed_term(b2),
        b3=format_signed_term(b3),
        x0=x0,
    )
    line = {"intercept": b0 + b2, "slope": b1 + b3, "signed_slope": format_signed_term(b1 + b3)}
    answer = fill_template(
        WORKING, x0=x0, prediction=format_number(prediction), quantity=PREDICTION, **line
    )
    x, dummy = np.array([1, 2, 4, 1, 3, 5]), np.repeat([0, 1], 3)
    values = {"x": x, "dummy": dummy, "y": b0 + b1 * x + b2 * dummy + b3 * x * dummy, "x0": x0}
    return format_question(
        name, "The other line", stem, PREDICTION, prediction, mistakes, answer, given="interaction"
    ), values


if __name__ == "__main__":
    print_drills("interaction", ask_prediction)
