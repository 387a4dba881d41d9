"""Statements that a contributor might type, each true or false according to NumPy."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.verification.reference import evaluate_predicate

ALTERNATIVES = re.compile(r"⟦(.*?)\|(.*?)⟧")


class Statement(NamedTuple):
    family: str
    markdown: str
    predicate: str


def load_statements(is_true):
    statements = []
    for line in Path(__file__).with_name("statements.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            family = line.strip("[]")
        elif line and not line.startswith("#"):
            text = ALTERNATIVES.sub(r"\1" if is_true else r"\2", line).replace("⏎", "\n")
            statements.append(Statement(family, *text.split(" :: ")))
    return statements


def check_statements(statements, check_page):
    """The diagnostics of each statement, from one page with a section for each."""
    page, owners = "# Statements\n\n", [None] * 3
    for statement in statements:
        given = " {given=five_points}" if statement.family == "five_points" else ""
        section = f"## Section{given}\n\n{statement.markdown}\n\n"
        page += section
        owners += [statement] * section.count("\n")
    diagnostics = {statement: [] for statement in statements}
    for diagnostic in check_page(page):
        diagnostics[owners[int(diagnostic.partition(":")[0])]].append(diagnostic)
    return diagnostics


@pytest.mark.parametrize("is_true", [True, False])
def test_numpy_agrees_with_each_label(is_true):
    statements = load_statements(is_true)
    assert len(set(statements)) >= 200
    assert [s for s in statements if evaluate_predicate(s.predicate, s.family) != is_true] == []


def test_true_statements_pass(check_page):
    diagnostics = check_statements(load_statements(True), check_page)
    assert {s.markdown: found for s, found in diagnostics.items() if found} == {}


def test_each_false_statement_is_refuted(check_page):
    refutations = ("[counterexample]", "[false-relation]", "[wrong-but-true]")
    diagnostics = check_statements(load_statements(False), check_page)
    assert {
        statement.markdown: found
        for statement, found in diagnostics.items()
        if not found or not all(diagnostic.endswith(refutations) for diagnostic in found)
    } == {}
