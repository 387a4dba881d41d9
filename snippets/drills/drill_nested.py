"""Find the partial F-statistic from the RSS of a full model and of a reduced one."""

from drills.deck import choose_item, fill_template, format_question, format_relation, print_drills

STEM = r"""
    A model with @kept{is="p - q"} predictors leaves an RSS of @reduced_rss{is=reduced_rss}.
    Adding @q{is=q} more lowers it to @rss{is=rss}. Both models have an intercept, and there are
    @n{is=n} rows. Find the partial F-statistic.
"""

WORKING = r"""
    The full model has $p = @p$, which leaves @df{is=df_residual} degrees of freedom.

    $$F_{\mathrm{partial}} = \frac{(@reduced_rss - @rss) / @q}{@rss / @df} @partial_f$$
"""


def ask_partial_f(rng, name):
    kept, q = rng.integers(2, 5, 2)
    df, mse = choose_item(rng, [8, 10, 12, 15, 20, 25]), choose_item(rng, [2, 3, 4, 5, 6, 8, 10])
    partial_f = choose_item(rng, [0.5, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 9])
    p, rss, drop = kept + q, mse * df, partial_f * q * mse
    values = {"n": df + p + 1, "p": p, "q": q, "rss": rss, "reduced_rss": rss + drop}
    mistakes = [
        (
            drop / mse,
            r"(\mathrm{RSS}_0 - \mathrm{RSS}) / \mathrm{RSE}^2",
            "Divide the fall in the RSS by the number of predictors that were added.",
        ),
        (
            drop / p / mse,
            r"(\mathrm{RSS}_0 - \mathrm{RSS}) / (p\,\mathrm{RSE}^2)",
            "You divided the fall by all the predictors. Count only those that were added.",
        ),
        (
            drop / q / ((rss + drop) / df),
            r"\frac{(\mathrm{RSS}_0 - \mathrm{RSS}) / q}{\mathrm{RSS}_0 / \mathrm{df}}",
            "The RSS underneath is that of the full model.",
        ),
    ]
    stem = fill_template(STEM, kept=kept, **values)
    answer = fill_template(WORKING, df=df, partial_f=format_relation(partial_f), **values)
    return format_question(
        name, "Worth adding?", stem, "partial_f", partial_f, mistakes, answer, given="nested"
    ), values


if __name__ == "__main__":
    print_drills("nested", ask_partial_f)
