"""Each line of the three corpora is a small text with a known outcome."""

import random
from pathlib import Path

import pytest

from fitline.lint import lint_text


def read_cases(name):
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def format_displays(case):
    return "\n\n".join(f"$${tex}$$" for tex in case.split(" ;; "))


def find_last_skips(result, text):
    """The skips of the last relation, whose right side follows the last relation sign."""
    last_line = text.split("\n")[-1]
    signs = (" = ", " := ", r" \approx ", " < ", r" \sim ", r" \le ", r" \equiv ", " &= ")
    column = 1 + max(last_line.rfind(sign) + len(sign) for sign in signs)
    position = text.count("\n") + 1, column
    return [skip for skip in result.skips if (skip.location.line, skip.location.column) == position]


@pytest.mark.parametrize("case", read_cases("verified.txt"))
def test_true_relation_is_verified(case):
    text = format_displays(case)
    result = lint_text(text, "page.md")
    assert (result.diagnostics, find_last_skips(result, text)) == ([], [])
    assert result.counts["executed"] >= 1


@pytest.mark.parametrize("case", read_cases("skipped.txt"))
def test_undecidable_relation_is_skipped_with_a_reason(case):
    text = format_displays(case)
    result = lint_text(text, "page.md")
    assert result.diagnostics == []
    assert result.skips[-1].location.line == text.count("\n") + 1
    assert result.skips[-1].message
    assert result.counts["skipped"] == len(result.skips)


@pytest.mark.parametrize("case", read_cases("refuted.txt"))
def test_mistake_is_reported_once_at_its_column(case):
    code, _, marked_case = case.partition(" ")
    lines = format_displays(marked_case).split("\n")
    result = lint_text("\n".join(lines).replace("»", ""), "page.md")
    reports = [(item.code, item.location.line, item.location.column) for item in result.diagnostics]
    assert reports == [(code, len(lines), lines[-1].index("»") + 1)]
    assert result.counts["refuted"] == 1


@pytest.mark.parametrize("seed", range(20))
def test_random_expansion_is_verified_and_its_sign_error_is_refuted(seed):
    rng = random.Random(seed)
    symbols = [r"\phi", "q", r"\bar x", "y_i", r"\hat\beta_1", "z_i", r"\lambda", "n", "S_{xx}"]
    first, second, third, fourth = rng.sample(symbols, 4)
    left_sign, right_sign = rng.choices([1, -1], k=2)
    signs = [right_sign, left_sign, left_sign * right_sign]

    def lint_expansion():
        a, b, c, d, e = ("+" if sign > 0 else "-" for sign in (left_sign, right_sign, *signs))
        product = f"({first} {a} {second})({third} {b} {fourth})"
        terms = f"{first} {third} {c} {first} {fourth} {d} {second} {third} {e} {second} {fourth}"
        return lint_text(f"$${product} = {terms}$$", "page.md").counts

    assert lint_expansion() == {"executed": 1}
    signs[rng.randrange(3)] *= -1
    assert lint_expansion() == {"refuted": 1}
