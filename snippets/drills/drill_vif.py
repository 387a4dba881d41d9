"""Find a variance inflation factor, or the factor for the standard error."""

import numpy as np
from drills.deck import format_number, format_question, format_relation, print_drills

VIF = r"\mathrm{VIF}_1"


def make_predictors(correlation):
    """Two predictors with this correlation, from which the checker works the factor out again."""
    shared, distinct = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    second = correlation * shared + np.sqrt(1 - correlation**2) * distinct
    return {"inputs": np.column_stack([shared, second]), "correlation": correlation}


def ask_vif_from_correlation(rng, name):
    correlation = rng.integers(60, 99) / 100
    vif = 1 / (1 - correlation**2)
    stem = (
        f"A model has two predictors, whose correlation is {format_number(correlation)}"
        "{is=correlation}. Find their variance inflation factor."
    )
    mistakes = [
        (1 / (1 - correlation), r"1 / (1 - \text{correlation})", "Square the correlation first."),
        (1 / vif, "1 - R_1^2", "Now take the reciprocal. The factor is never below one."),
        (np.sqrt(vif), rf"\sqrt{{{VIF}}}", "That is the factor for the standard error."),
    ]
    answer = (
        "With only one other predictor, $R_1^2$ is the square of the correlation.\n\n"
        rf"$${VIF} = \frac{{1}}{{1 - {format_number(correlation)}^2}} {format_relation(vif)}$$"
    )
    markdown = format_question(
        name,
        "From a correlation",
        stem,
        VIF,
        vif,
        mistakes,
        answer,
        given="collinearity",
        methods=[lambda rounding: 1 / rounding(1 - rounding(correlation**2))],
    )
    return markdown, make_predictors(correlation)


def ask_standard_error_factor(rng, name):
    r2 = rng.integers(60, 99) / 100
    factor, quantity = 1 / np.sqrt(1 - r2), rf"\sqrt{{{VIF}}}"
    stem = (
        f"Regressing the first predictor on the others gives $R_1^2 = {format_number(r2)}$. "
        "By what factor does collinearity multiply the standard error of its slope?"
    )
    mistakes = [
        (factor**2, VIF, "That is the factor for the variance. Take its square root."),
        (1 / factor, r"\sqrt{1 - R_1^2}", "That is upside down. The standard error grows."),
    ]
    methods = [
        lambda rounding: 1 / rounding(np.sqrt(1 - r2)),
        lambda rounding: np.sqrt(rounding(1 / (1 - r2))),
    ]
    root = rf"\sqrt{{\frac{{1}}{{1 - {format_number(r2)}}}}}"
    answer = f"$${quantity} = {root} {format_relation(factor)}$$"
    markdown = format_question(
        name,
        "How much wider?",
        stem,
        quantity,
        factor,
        mistakes,
        answer,
        given="collinearity",
        methods=methods,
    )
    return markdown, make_predictors(np.sqrt(r2))


if __name__ == "__main__":
    print_drills("vif", ask_vif_from_correlation, ask_standard_error_factor)
