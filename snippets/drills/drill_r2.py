"""Find R² from each set of sums that an exam might give."""

import numpy as np
from drills.deck import (
    choose_item,
    fill_template,
    format_operand,
    format_prose_number,
    format_question,
    generate_points,
    has_few_decimals,
    print_drills,
    require,
)

FROM_RSS = r"""
    The TSS is the variation about the mean, and the RSS is what the line leaves.
    The proportion of variance explained is

    $$\begin{aligned}
    R^2 &= 1 - \frac{\mathrm{RSS}}{\mathrm{TSS}} \\
    &= 1 - \frac{@rss}{@tss} = @r2
    \end{aligned}$$
"""

FROM_ESS = r"""
    The two parts add up to the total. Then take the explained part as a proportion of it.

    $$\begin{aligned}
    \mathrm{TSS} &= \mathrm{ESS} + \mathrm{RSS} \\
    &= @ess + @rss = @tss \\
    R^2 &= \frac{\mathrm{ESS}}{\mathrm{TSS}} = \frac{@ess}{@tss} = @r2
    \end{aligned}$$
"""

FROM_PRODUCTS = r"""
    With one predictor, $R^2$ is the square of the correlation. Squaring removes the root.

    $$\begin{aligned}
    R^2 &= r^2 = \frac{S_{xy}^2}{S_{xx} S_{yy}} \\
    &= \frac{@sxy^2}{@sxx \times @syy} = @r2
    \end{aligned}$$
"""


def draw_sums_of_squares(rng):
    tss, r2 = (
        choose_item(rng, [20, 25, 40, 50, 60, 80, 120, 150, 200, 400]),
        rng.integers(12, 97) / 100,
    )
    require(has_few_decimals(tss * r2, 0))
    sums = {"tss": tss, "ess": round(tss * r2), "rss": tss - round(tss * r2), "r2": r2}
    return sums, generate_points(rng, sums["rss"], b1=1, sxx=sums["ess"])


def format_drill(name, stem, r2, mistakes, working, methods=()):
    unexplained = (
        1 - r2,
        "1 - R^2",
        "That is the proportion left unexplained. Take it away from one.",
    )
    root = (np.sqrt(r2), r"\sqrt{R^2}", "That is the size of $r$. Square it to get $R^2$.")
    reading = f"\n\nThe line explains {r2:.0%}{{is=r2}} of the variance in $y$."
    title, mistakes = "The variance explained", [unexplained, *mistakes, root]
    return format_question(
        name, title, stem + " Find $R^2$.", "R^2", r2, mistakes, working + reading, methods=methods
    )


def ask_from_rss_and_tss(rng, name):
    sums, data = draw_sums_of_squares(rng)
    rss, tss = sums["rss"], sums["tss"]
    stem = f"A fitted line has an RSS of {rss}{{is=rss}} and a TSS of {tss}{{is=tss}}."
    mistakes = [
        (
            1 - tss / rss,
            r"1 - \mathrm{TSS} / \mathrm{RSS}",
            "The fraction is upside down: the TSS goes underneath.",
        ),
        (tss - rss, r"\mathrm{ESS}", "That is the explained sum. Divide it by the TSS."),
    ]
    return format_drill(name, stem, sums["r2"], mistakes, fill_template(FROM_RSS, **sums)), data


def ask_from_ess_and_rss(rng, name):
    sums, data = draw_sums_of_squares(rng)
    ess, rss = sums["ess"], sums["rss"]
    stem = (
        f"A line's explained sum of squares, ESS, is {ess}{{is=ess}}. Its RSS is {rss}{{is=rss}}."
    )
    mistakes = [
        (
            1 - rss / ess,
            r"1 - \mathrm{RSS} / \mathrm{ESS}",
            "You used the ESS as the total. The TSS is the ESS and the RSS together.",
        ),
        (
            ess / rss,
            r"\mathrm{ESS} / \mathrm{RSS}",
            "You divided by the RSS. A proportion is a part of the total, so find the TSS first.",
        ),
    ]
    return format_drill(name, stem, sums["r2"], mistakes, fill_template(FROM_ESS, **sums)), data


def ask_from_sums_of_products(rng, name):
    sxx, syy = rng.choice([5, 8, 10, 16, 20, 25, 40, 50, 80], 2, replace=False)
    sxy = choose_item(rng, [-1, 1]) * rng.integers(4, 31)
    r2 = sxy**2 / (sxx * syy)
    require(0.1 < r2 < 0.97 and has_few_decimals(r2, 2))
    stem = (
        f"For a line with one predictor, $S_{{xx}}$ is {sxx}{{is=sxx}}, "
        f"$S_{{yy}}$ is {syy}{{is=syy}} and $S_{{xy}}$ is {format_prose_number(sxy)}{{is=sxy}}."
    )
    mistakes = [
        (sxy / np.sqrt(sxx * syy), "r", "That is $r$. Square it to get $R^2$."),
        (sxy / sxx, r"\hat\beta_1", "That is the slope, which says how steep, not how close."),
        (sxy / (sxx * syy), r"\frac{S_{xy}}{S_{xx} S_{yy}}", "You did not square $S_{xy}$."),
    ]
    working = fill_template(FROM_PRODUCTS, sxy=format_operand(sxy), sxx=sxx, syy=syy, r2=r2)
    methods = [
        lambda rounding: rounding(sxy / np.sqrt(sxx * syy)) ** 2,
        lambda rounding: rounding(sxy / rounding(np.sqrt(sxx * syy))) ** 2,
        lambda rounding: rounding(sxy / (rounding(np.sqrt(sxx)) * rounding(np.sqrt(syy)))) ** 2,
        lambda rounding: rounding(rounding(sxy / sxx) * sxy) / syy,
        lambda rounding: rounding(sxy / sxx) ** 2 * sxx / syy,
    ]
    return format_drill(name, stem, r2, mistakes, working, methods), generate_points(
        rng, syy * (1 - r2), b1=sxy / sxx, sxx=sxx
    )


if __name__ == "__main__":
    print_drills("r2", ask_from_rss_and_tss, ask_from_ess_and_rss, ask_from_sums_of_products)
