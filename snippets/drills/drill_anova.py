"""Find F from two sums of squares of a line, by way of its ANOVA table."""

from functools import partial

from drills.deck import (
    choose_item,
    fill_template,
    format_number,
    format_question,
    format_relation,
    print_drills,
    require,
)

WORKING = r"""
    The total is the explained sum plus the residual sum, so @missing.

    | Source | df | SS | MS |
    |---|--:|--:|--:|
    | Regression | 1{is=p} | @ess{is=ess} | @ess{is=msr} |
    | Residual | @df{is=df_residual} | @rss{is=rss} | @mse{is=mse} |

    $$F = \frac{\mathrm{MSR}}{\mathrm{MSE}} = \frac{@ess}{@mse} @f_stat$$
"""


def ask_f_statistic(rng, name, missing):
    n, mse = rng.integers(6, 23), choose_item(rng, [2, 3, 4, 5, 6, 8, 10, 12])
    df, f_stat = n - 2, choose_item(rng, [1.5, 2, 2.5, 3, 4, 4.5, 6, 7.5, 9, 12, 15, 20])
    ess, rss = f_stat * mse, mse * df
    require(ess != rss)
    sums = {"TSS": ess + rss, "ESS": ess, "RSS": rss}
    equations = {label: rf"$\mathrm{{{label}}} = {format_number(sums[label])}$" for label in sums}
    known = " and ".join(equations[label] for label in sums if label != missing)
    stem = f"A line fitted to {n}{{is=n}} points has {known}. Find $F$."
    mistakes = [
        (ess / rss, r"\mathrm{ESS} / \mathrm{RSS}", "Divide each sum by its degrees of freedom."),
        (sums["TSS"] / mse, r"\mathrm{TSS} / \mathrm{MSE}", "The explained sum goes on top."),
        (
            ess / (rss / (n - 1)),
            r"\mathrm{ESS} / (\mathrm{RSS} / (n - 1))",
            "You used the total's degrees of freedom. The residuals have one fewer.",
        ),
    ]
    numbers = {"ess": ess, "rss": rss, "df": df, "mse": mse, "f_stat": format_relation(f_stat)}
    answer = fill_template(WORKING, missing=equations[missing], **numbers)
    markdown = format_question(
        name, "The F-statistic", stem, "F", f_stat, mistakes, answer, given="inference"
    )
    return markdown, {"n": n, "p": 1, "tss": ess + rss, "rss": rss, "ess": ess}


if __name__ == "__main__":
    print_drills(
        "anova", *(partial(ask_f_statistic, missing=label) for label in ["ESS", "RSS", "TSS"])
    )
