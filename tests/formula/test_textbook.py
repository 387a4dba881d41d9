"""Formulas in other authors' spellings get the right result."""

from pathlib import Path

import pytest

from fitline.formula.errors import RefutedError
from fitline.formula.parser import parse
from fitline.formula.state import StepBudget
from fitline.formula.verifier import verify_chain


def load_formulas(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("tex", load_formulas("textbook_true.txt"))
def test_true_formula_passes(tex, check_formula, resolver):
    assert check_formula(tex) == []
    assert all(chain.operators for chain in parse(tex, resolver.get_context(()).notation))


@pytest.mark.parametrize("tex", load_formulas("textbook_false.txt"))
def test_false_formula_is_parsed_and_then_refuted(tex, check_formula, resolver):
    assert check_formula(tex)
    context = resolver.get_context(())
    with pytest.raises(RefutedError):
        for chain in parse(tex, context.notation):
            verify_chain(chain, context, StepBudget())
