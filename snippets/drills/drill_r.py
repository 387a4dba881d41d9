"""Recover r from R². The sign comes from a slope, an equation or a trend told in words."""

import numpy as np
from drills.deck import (
    choose_item,
    fill_template,
    format_prose_number,
    format_question,
    format_relation,
    format_signed_term,
    generate_points,
    print_drills,
)

WORKING = r"""
    With one predictor $R^2 = r^2$, so the square root gives the size of $r$.
    Its sign is that of the slope, and this line @direction.

    $$r = @sign\sqrt{@r2} @r$$
"""

RISING = [
    "Larger flats in a town tend to have higher rents",
    "A kiosk tends to sell more ice cream on warmer days",
    "Heavier vans tend to use more fuel",
]
FALLING = [
    "Older cars tend to sell for less",
    "A house tends to burn less gas on warmer days",
    "Runners who train more tend to finish in less time",
]


def draw_line(rng):
    """Mostly falling lines, where the sign is easy to lose, and mostly exact roots."""
    r2 = choose_item(rng, [(rng.integers(3, 10) / 10) ** 2] * 2 + [rng.integers(3, 19) / 20])
    b0 = choose_item(rng, [-1, 1, 1]) * rng.integers(2, 30)
    b1 = choose_item(rng, [-1, -1, 1]) * choose_item(rng, [0.2, 1.2, 1.5, 1.8, 2.4, 2.5, 3, 4])
    return r2, b0, b1


def format_drill(rng, name, stem, r2, b0, b1):
    r = np.sign(b1) * np.sqrt(r2)
    direction = "falls" if b1 < 0 else "rises"
    mistakes = [
        (-r, "-r", f"The size is right. But $r$ has the slope's sign, and this line {direction}."),
        (r2, "R^2", "That is $R^2$ itself. Take its square root, then think about the sign."),
        (-r2, "-R^2", "You left out the square root."),
        (r2**2, "(R^2)^2", "You squared it. To go from $R^2$ to $r$, take the square root."),
        (np.sqrt(1 - r2), r"\sqrt{1 - R^2}", "You took the root of the unexplained proportion."),
        (b1, r"\hat\beta_1", "That is the slope. It shares its sign with $r$, but not its size."),
    ]
    answer = fill_template(
        WORKING, direction=direction, sign="-" if b1 < 0 else "", r2=r2, r=format_relation(r)
    )
    stem += " Find the correlation, $r$."
    data = generate_points(rng, rss=b1**2 * (1 - r2) / r2, b0=b0, b1=b1, sxx=1)
    return format_question(name, "The correlation", stem, "r", r, mistakes, answer), data


def ask_from_the_slope(rng, name):
    r2, b0, b1 = draw_line(rng)
    stem = (
        f"A line has slope {format_prose_number(b1)}{{is=b1}}, "
        f"and its $R^2$ is {format_prose_number(r2)}{{is=r2}}."
    )
    return format_drill(rng, name, stem, r2, b0, b1)


def ask_from_the_equation(rng, name):
    r2, b0, b1 = draw_line(rng)
    stem = (
        rf"The line $\hat y = {b0} {format_signed_term(b1)} x$ "
        f"has an $R^2$ of {format_prose_number(r2)}{{is=r2}}."
    )
    return format_drill(rng, name, stem, r2, b0, b1)


def ask_from_words(rng, name):
    r2, b0, b1 = draw_line(rng)
    trend = choose_item(rng, FALLING if b1 < 0 else RISING)
    stem = f"{trend}. A line through the data explains {r2:.0%}{{is=r2}} of the variance."
    return format_drill(rng, name, stem, r2, b0, b1)


if __name__ == "__main__":
    print_drills("r", ask_from_the_slope, ask_from_the_equation, ask_from_words)
