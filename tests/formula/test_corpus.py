"""Each formula in corpus/ is evaluated on data with one, two and three predictors."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from fitline.formula.errors import FormulaError, NoValueError
from fitline.formula.parser import parse
from fitline.formula.state import EvaluationState

CASES = [
    line.split(": ", 1)
    for path in sorted(Path(__file__).with_name("corpus").glob("*.txt"))
    for line in path.read_text("utf-8").splitlines()
    if not line.startswith("#")
]


def is_satisfied(chains, environment):
    results = []
    for chain in chains:
        assert set(chain.operators) == {"="}
        for left, _, right in chain.get_adjacent_pairs():
            state = EvaluationState()
            sides = environment.evaluate_sides(left, right, state)
            results.append(np.allclose(*sides, state.tolerance, state.tolerance))
    assert results
    return all(results)


def get_outcome(tex, notation, create_environment):
    try:
        chains = parse(tex, notation)
        results = [is_satisfied(chains, create_environment(notation, 1))]
        for predictor_count in (2, 3):
            with suppress(NoValueError):  # a claim about x alone
                if "\\int" not in tex and "\\infty" not in tex:
                    results.append(
                        is_satisfied(chains, create_environment(notation, predictor_count))
                    )
    except FormulaError as error:
        return error.code
    return "true" if all(results) else "false"


@pytest.mark.parametrize(("expected", "tex"), CASES)
def test_outcome(expected, tex, notation, create_environment):
    assert get_outcome(tex, notation, create_environment) == expected


@pytest.mark.parametrize("tex", [r"\eqref{eq:slope}", r"\label{a}", "% a comment", r"\int"])
def test_formula_without_a_statement(tex, notation):
    assert parse(tex, notation) == []


@pytest.mark.parametrize(
    "tex", [r"= e^T e", r"\begin{aligned} &= \|e\|^2 \\ &= e^T e \end{aligned}"]
)
def test_leading_relation_continues_the_previous_display(tex, check_page):
    assert check_page(f"$$RSS = \\sum e_i^2$$\n\nwhich is\n\n$${tex}$$\n") == []
    (diagnostic,) = check_page(f"$$TSS = S_{{yy}}$$\n\nwhich is\n\n$${tex}$$\n")
    assert diagnostic.startswith("5: ") and diagnostic.endswith("[counterexample]")


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\hat y_i = \hat y_{(i)} + h_i (y_i - \hat{y_{(-i)}})", "true"),
        (r"\hat y_i = \hat y_{(i)}", "false"),
        (r"R_j^2 = 1 / (j + 1)", "true"),
        (r"R^2_1 = 1/2", "true"),
        (r"\hat\beta_j R_j^2 = \hat\beta_j / (j + 1)", "true"),
    ],
)
def test_indexed_symbol_forms(tex, expected, notation, create_environment):
    symbols = {r"\hat y_{(i)}": "held_out", "R_j^2": "shares"}
    rules = {
        "held_out": lambda y, e, h: y - e / (1 - h),
        "shares": lambda p: 1 / np.arange(2, p + 2),
    }
    assert (
        get_outcome(tex, notation.with_symbols(symbols).with_rules(rules), create_environment)
        == expected
    )
