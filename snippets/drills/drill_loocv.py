"""Find the leave-one-out error of a line through four points, from residuals and leverages."""

import numpy as np
from drills.deck import (
    fill_template,
    format_number,
    format_question,
    format_relation,
    format_table,
    has_few_decimals,
    print_drills,
    require,
)

WORKING = r"""
    Divide each residual by one minus its leverage. Then average the squares.

    @table

    $$\mathrm{CV} = \frac{@squares}{4} @cv$$
"""


def draw_responses(rng, x, h):
    """Responses whose held-out errors are integers, and their residuals. Few are, so try many."""
    y = rng.integers(0, 10, (1000, 4))
    slopes, intercepts = np.polyfit(x, y.T, 1)
    e = y - intercepts[:, None] - np.outer(slopes, x)
    held_out = e / (1 - h)
    is_suitable = (np.isclose(held_out, held_out.round()) & (np.abs(e) > 0.05)).all(axis=1)
    require(is_suitable.any())
    return y[is_suitable][0], e[is_suitable][0]


def ask_cross_validation_error(rng, name):
    x = np.sort(rng.integers(0, 8, 4))
    require(len(set(x)) > 2)
    h = 1 / 4 + (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
    require(has_few_decimals(h, 2) and h.max() < 0.9)
    y, e = draw_responses(rng, x, h)
    held_out = e / (1 - h)
    require(has_few_decimals(e, 2))
    cv = np.mean(held_out**2)
    mistakes = [
        (np.mean(e**2), r"\mathrm{RSS} / n", "That is the training MSE. Allow for the leverages."),
        (4 * cv, r"n\,\mathrm{CV}", "That is the sum of the squares. Take their mean."),
        (
            np.mean(e**2 / (1 - h)),
            r"\frac{1}{n} \sum_i \frac{e_i^2}{1 - h_i}",
            "Divide first, and then square the whole ratio.",
        ),
    ]
    stem = (
        "A line through four points has these residuals and leverages. "
        f"Find its leave-one-out MSE.\n\n{format_table({'$e_i$': e, '$h_i$': h})}"
    )
    squares = " + ".join(map(format_number, held_out**2))
    answer = fill_template(
        WORKING,
        table=format_table({"$e_i / (1 - h_i)$": held_out}),
        squares=squares,
        cv=format_relation(cv),
    )
    title = "Leave one out"
    markdown = format_question(name, title, stem, "cv", cv, mistakes, answer, given="curves")
    return markdown, {"x": x, "y": y}


if __name__ == "__main__":
    print_drills("loocv", ask_cross_validation_error)
