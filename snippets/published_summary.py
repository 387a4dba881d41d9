"""Print a summary in R's layout from the fields that were published, digit for digit."""

import r_printing
from published_fits import FACTS
from r_summary import QUARTILE_NAMES, format_coefficient_table, format_fit_statistics


def format_published_summary(fact_name, response, predictor):
    fields = FACTS[fact_name]
    quartiles = [fields[name] for name in ["e_min", "e_q1", "e_median", "e_q3", "e_max"]]
    columns = {
        "Estimate": [fields["b0"], fields["b1"]],
        "Std. Error": [fields["se_b0"], fields["se_b1"]],
        "t value": [fields["t0"], fields["t"]],
        "Pr(>|t|)": [fields["p_value0"], fields["p_value"]],
    }
    p_values = [float(cell) for cell in columns["Pr(>|t|)"]]
    statistics = ["rse", "df_residual", "r2", "r2_adj", "f_stat", "p", "f_p_value"]
    blocks = [
        f"Call:\nlm(formula = {response} ~ {predictor})",
        "\n".join(["Residuals:", *r_printing.format_vector(QUARTILE_NAMES, quartiles)]),
        format_coefficient_table([predictor], columns, p_values),
        format_fit_statistics(**{name: fields[name] for name in statistics}),
    ]
    return "\n\n".join(blocks)
