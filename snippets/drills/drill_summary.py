"""Fill three gaps in R's summary of a line. It is set as text, so every figure in it is checked."""

from decimal import Decimal
from functools import partial
from textwrap import indent

import numpy as np
from drills.deck import (
    choose_item,
    fill_template,
    format_number,
    format_operand,
    format_question,
    format_relation,
    format_table,
    generate_points,
    print_drills,
    require,
)
from linear_fit import fit_model
from r_summary import format_coefficient_columns

SCORES = """
    Residual standard error: @rse on @df_residual degrees of freedom

    Multiple R-squared: @r2, Adjusted R-squared: @r2_adj

    F-statistic: @f_stat on @p and @df_residual DF
"""

COLUMNS = {
    "Estimate": ("b0", "b1"),
    "Std. Error": ("se_b0", "se_b1"),
    "t value": ("t0", "t"),
    "Pr(>|t|)": ("p_intercept", "p_value"),
}

RATIO = "A t value is an estimate divided by its standard error."
B1, SE = r"\hat\beta_1", r"\mathrm{SE}(\hat\beta_1)"


def format_chain(*steps):
    """An equation with one step to a row, so that it fits a phone."""
    first, *rest = steps
    return "$$\\begin{aligned}\n" + first + " &" + " \\\\\n&".join(rest) + "\n\\end{aligned}$$"


def describe_t_value(model):
    b1, se, t = model.estimates[1], model.se[1], model.t[1]
    mistakes = [
        (se / b1, f"{SE} / {B1}", "That is upside down: the standard error goes underneath."),
        (b1 * se, f"{B1} \\times {SE}", "You multiplied. Divide by the standard error."),
        (b1 / model.rse, B1 + r" / \mathrm{RSE}", "You divided by the RSE. Stay in the row for x."),
    ]
    steps = format_chain(
        "t", f"= {B1} / {SE}", f"= {format_number(b1)} / {format_number(se)} {format_relation(t)}"
    )
    return "t", "the slope's t value", t, mistakes, f"{RATIO}\n\n{steps}"


def describe_standard_error(model):
    b1, se, t = model.estimates[1], model.se[1], model.t[1]
    mistakes = [
        (t / b1, f"t / {B1}", "That is upside down. Divide the estimate by the t value."),
        (b1 * t, f"{B1} \\times t", "You multiplied. Divide the estimate by the t value."),
        (-se, f"-{SE}", "A standard error is never negative."),
        (model.rse, r"\mathrm{RSE}", "That is the RSE. The slope has a standard error of its own."),
    ]
    steps = format_chain(
        SE, f"= {B1} / t", f"= {format_number(b1)} / {format_operand(t)} {format_relation(se)}"
    )
    return "se_b1", "the slope's standard error", se, mistakes, f"{RATIO} So\n\n{steps}"


def describe_estimate(model):
    b1, se, t = model.estimates[1], model.se[1], model.t[1]
    mistakes = [
        (t / se, f"t / {SE}", "You divided. Multiply the t value by the standard error."),
        (se / t, f"{SE} / t", "You divided. Multiply the standard error by the t value."),
        (-b1, f"-{B1}", "An estimate has the same sign as its t value."),
    ]
    steps = format_chain(
        B1,
        f"= t \\times {SE}",
        f"= {format_number(t)} \\times {format_number(se)} {format_relation(b1)}",
    )
    return "b1", "the estimated slope", b1, mistakes, f"{RATIO} So\n\n{steps}"


def describe_degrees_of_freedom(model):
    n = model.n
    mistakes = [
        (n, "n", "That is the number of points. Each estimated coefficient uses one up."),
        (n - 1, "n - 1", "You allowed for one coefficient, but the table has two rows."),
    ]
    answer = (
        "The intercept and the slope each use up one degree of freedom.\n\n"
        rf"$$\mathrm{{df}} = n - 2 = {n} - 2 = {n - 2}$$"
    )
    return "df_residual", "the residual degrees of freedom", n - 2, mistakes, answer


def describe_f_statistic(model):
    t = model.t[1]
    mistakes = [
        (t, "t", "That is the slope's t value. Square it."),
        (-(t**2), "-t^2", "A square is never negative."),
        (model.t[0] ** 2, "t_0^2", "You squared the intercept's t value. Use the slope's."),
    ]
    answer = (
        "With one predictor, the F-statistic is the square of the slope's t value.\n\n"
        f"$$F = t^2 = {format_operand(t)}^2 {format_relation(t**2)}$$"
    )
    return "f_stat", "the F-statistic", t**2, mistakes, answer


def describe_r_squared(model):
    f, df = model.f_stat, model.df
    mistakes = [
        (f / (f + model.n), "F / (F + n)", "You used $n$ in place of the degrees of freedom."),
        (f / df, r"F / \mathrm{df}", "That compares the explained sum with the RSS, not the TSS."),
        (1 - model.r2, "1 - R^2", "That is the proportion left unexplained."),
        (model.r2_adj, r"R^2_{\mathrm{adj}}", "That is the adjusted figure, which is smaller."),
    ]
    numbers = (
        rf"= \frac{{{format_number(f)}}}{{{format_number(f)} + {df}}} {format_relation(model.r2)}"
    )
    answer = (
        r"With one predictor, $F = \mathrm{df} \times R^2 / (1 - R^2)$. Solve that for $R^2$."
        + "\n\n"
        + format_chain("R^2", r"= \frac{F}{F + \mathrm{df}}", numbers)
    )
    return "r2", "the multiple R-squared", model.r2, mistakes, answer


def list_methods(model, quantity):
    """A summary is redundant, so a gap can be rebuilt from several of its rounded fields."""
    df, sign = model.df, np.sign(model.t[1])
    f_stat, r2, r2_adj = (float(f"{v:.4g}") for v in (model.f_stat, model.r2, model.r2_adj))
    b1, se, t = (float(cells[1]) for cells in list(format_coefficient_columns(model).values())[:3])

    def compute_r2_from_adjusted(rounding):
        return 1 - rounding((1 - r2_adj) * rounding(df / (df + 1)))

    f_methods = [
        lambda rounding: f_stat,
        lambda rounding: t**2,
        lambda rounding: rounding(b1 / se) ** 2,
        lambda rounding: df * rounding(r2) / (1 - rounding(r2)),
        lambda rounding: df * rounding(r2 / (1 - r2)),
        lambda rounding: df * (1 / (1 - compute_r2_from_adjusted(rounding)) - 1),
    ]
    from_f = {
        "f_stat": lambda f, rounding: f,
        "t": lambda f, rounding: sign * np.sqrt(f),
        "se_b1": lambda f, rounding: abs(b1) / rounding(np.sqrt(f)),
        "b1": lambda f, rounding: sign * se * rounding(np.sqrt(f)),
        "r2": lambda f, rounding: f / (f + df),
    }
    if quantity not in from_f:
        return []
    return [lambda rounding, f=f: from_f[quantity](f(rounding), rounding) for f in f_methods]


def format_summary(model, gaps):
    """The summary as a block quote, with a letter in place of each name in `gaps`."""

    def format_cell(name, text):
        text = text.strip()
        return f"**{gaps[name]}**" if name in gaps else f"{text}{{is={name}}}"

    columns = {"": ["(Intercept)", "x"]}
    exact = [model.estimates, model.se, model.t, model.p_values]
    for (heading, cells), values in zip(
        format_coefficient_columns(model).items(), exact, strict=True
    ):
        # R rounds twice, so now and then its last digit is out: 1.38154 prints as 1.381.
        for cell, value in zip(map(Decimal, cells), values, strict=True):
            require(Decimal(value).quantize(cell) == cell)
        columns[heading.replace("|", r"\|")] = list(
            map(format_cell, COLUMNS[heading], cells, strict=False)
        )
    scores = {"rse": model.rse, "df_residual": model.df, "r2": model.r2, "r2_adj": model.r2_adj}
    scores |= {"f_stat": model.f_stat, "p": model.p}
    lines = fill_template(
        SCORES, **{name: format_cell(name, f"{value:.4g}") for name, value in scores.items()}
    )
    return indent(f"Coefficients:\n\n{format_table(columns)}\n\n{lines}", "> ", lambda line: True)


def ask_summary_gaps(rng, name, first, last):
    n, rse = (
        choose_item(rng, [8, 9, 12, 13, 14, 15, 16, 17, 18, 22, 24, 26]),
        choose_item(rng, [1.5, 2, 2.5, 3, 4, 5, 6]),
    )
    se = choose_item(rng, [0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.2, 1.5])
    t = choose_item(rng, [-1, 1]) * choose_item(rng, [1.5, 2, 2.5, 3, 3.5, 4, 5, 6])
    b0 = rng.integers(20, 200) / 10
    data = generate_points(
        rng, rse**2 * (n - 2), n, b0, t * se, (rse / se) ** 2, rng.integers(2, 7)
    )
    model = fit_model(data["y"], {"x": data["x"]})
    require(model.p_values.min() > 1e-9)

    gaps, questions = {}, []
    for letter, gap in zip("ABC", (first, describe_degrees_of_freedom, last), strict=True):
        quantity, words, key, mistakes, answer = gap(model)
        gaps[quantity] = letter
        part, stem = f"{name}-{letter.lower()}", f"Find {words}."
        questions.append(
            format_question(
                part,
                f"Gap {letter}",
                stem,
                quantity,
                key,
                mistakes,
                answer,
                methods=list_methods(model, quantity),
            )
        )
    lead = f"R fitted a line to {n}{{is=n}} points. This is part of its summary, with three gaps."
    markdown = "\n\n".join([lead, format_summary(model, gaps), *questions])
    return markdown, data | {"p_intercept": model.p_values[0]}


if __name__ == "__main__":
    variants = [
        partial(ask_summary_gaps, first=first, last=last)
        for last in (describe_f_statistic, describe_r_squared)
        for first in (describe_t_value, describe_standard_error, describe_estimate)
    ]
    print_drills("summary", *variants)
