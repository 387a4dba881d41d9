"""Print a fit in the layout of R's summary(lm(...)), with the digits that R would show.

One difference: a residual or estimate that is really zero prints as zero, not as rounding noise.
"""

import numpy as np
import r_printing
from linear_fit import fit_model

DIGITS = 4
CALL_WIDTH = 60
QUARTILE_NAMES = ["Min", "1Q", "Median", "3Q", "Max"]
STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: ".", 1: " "}


def format_summary(y, predictors, response="y"):
    """The whole summary of y regressed on `predictors`, which maps names to columns."""
    model = fit_model(y, predictors)
    blocks = [
        format_call_block(model, response),
        format_residual_block(model),
        format_coefficient_block(model),
        format_fit_block(model),
    ]
    return "\n\n".join(blocks)


def format_call_block(model, response="y"):
    lines = [f"lm(formula = {response} ~ {model.names[0]}"]
    for name in model.names[1:]:
        lines[-1] += " + "
        if len(lines[-1]) > CALL_WIDTH:
            lines.append("    ")
        lines[-1] += name
    return "\n".join(["Call:", *lines]) + ")"


def format_residual_block(model):
    """Every residual of a small fit, or the quartiles of a larger one."""
    if model.df > 5:
        names = QUARTILE_NAMES
        values = round_to_largest(np.quantile(model.residuals, np.linspace(0, 1, 5)), DIGITS + 1)
    else:
        names = [str(row + 1) for row in range(model.n)]
        values = round_to_largest(model.residuals, 12)  # so that a true zero prints as zero
    return "\n".join(
        [
            "Residuals:",
            *r_printing.format_vector(names, r_printing.format_numbers(values, DIGITS)),
        ]
    )


def round_to_largest(values, figures):
    """R's zapsmall(): round all the values to the place that suits the largest."""
    largest = np.abs(values).max()
    return values.round(max(0, int(np.floor(figures - np.log10(largest) + 0.5))))


def format_coefficient_columns(model):
    """The cells of the coefficient table, as text, under their headings."""
    # Estimates and standard errors share one format, set by the smallest of them.
    both = np.concatenate([model.estimates, model.se])
    noise = np.abs(both) < 1e-12 * np.tile(model.se, 2)
    smallest = np.abs(both[~noise]).min()
    decimals = max(1, DIGITS - 1 - int(np.floor(np.log10(smallest))))
    cells = r_printing.format_numbers(np.where(noise, 0, both).round(decimals), DIGITS)
    return {
        "Estimate": cells[: model.p + 1],
        "Std. Error": cells[model.p + 1 :],
        "t value": r_printing.format_numbers(model.t.round(DIGITS - 1), DIGITS),
        "Pr(>|t|)": r_printing.format_p_values(model.p_values, DIGITS - 1),
    }


def format_coefficient_block(model):
    return format_coefficient_table(model.names, format_coefficient_columns(model), model.p_values)


def format_coefficient_table(predictor_names, columns, p_values):
    """Lay out `columns`, which are already text, with the significance codes of `p_values`."""
    legend = []
    if min(p_values) < 0.1:
        stars = [STARS[min(cutoff for cutoff in STARS if value <= cutoff)] for value in p_values]
        columns = columns | {"": [code.ljust(r_printing.get_max_width(stars)) for code in stars]}
        codes = " ".join(f"‘{code}’ {cutoff}" for cutoff, code in STARS.items())
        legend = ["---", f"Signif. codes:  0 {codes}"]
    table = r_printing.format_table(["(Intercept)", *predictor_names], columns)
    return "\n".join(["Coefficients:", *table, *legend])


def format_fit_block(model):
    [rse] = r_printing.format_numbers([float(f"{model.rse:.{DIGITS}g}")], DIGITS)
    [f_p_value] = r_printing.format_p_values([model.f_p_value], DIGITS)
    r2, r2_adj, f_stat = (
        f"{value:{DIGITS + 1}.{DIGITS}g}" for value in (model.r2, model.r2_adj, model.f_stat)
    )
    return format_fit_statistics(rse, model.df, r2, r2_adj, f_stat, model.p, f_p_value)


def format_fit_statistics(rse, df_residual, r2, r2_adj, f_stat, p, f_p_value):
    return (
        f"Residual standard error: {rse} on {df_residual} degrees of freedom\n"
        f"Multiple R-squared:  {r2},\tAdjusted R-squared:  {r2_adj} \n"
        f"F-statistic: {f_stat} on {p} and {df_residual} DF,  p-value: {f_p_value}"
    )
