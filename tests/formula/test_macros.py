"""Macro definitions and their expansion."""

import random

import pytest

from fitline.formula.errors import FormulaError
from fitline.formula.macros import expand_macros, parse_macro_definitions


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\newcommand{\bh}{\hat\beta}\bh_1", r"\hat\beta_1"),
        (r"\newcommand\sq[1]{(#1)^2}\sq{a+b}\sq c", "(a+b)^2(c)^2"),
        (r"\newcommand*{\s}[2][n]{\sum^#1#2}\s{x}\s[m]{y}", r"\sum^nx\sum^my"),
        (r"\def\f#1#2{#2/#1}\f a{\f bc}", "c/b/a"),
        (r"\DeclareMathOperator*{\am}{arg\,min}\am_b", r"\operatorname*{arg\,min}_b"),
        (r"\def\a{1}\a\renewcommand{\a}{2}\a\providecommand{\a}{3}\a", "122"),
        (r"\def\v#1{\bar#1}\v{x}", r"\bar x"),
        (r"\def\a{x}\alpha\\a\a % \a", r"\alpha\\ax % \a"),
        (r"\def\r#1{\color{#c00}#1\#}\r x", r"\color{#c00}x\#"),
        ("\\def\\a{x % note\n}\\a + 1", "\nx   + 1"),
    ],
)
def test_expansion(tex, expected):
    assert expand_macros(tex, {})[0] == expected


def test_definitions_carry_over_without_changing_the_input_mapping():
    site_macros = parse_macro_definitions({"R": r"\mathbb R", "n": [r"\|#2\|_#1", 2, "2"]})
    text, macros = expand_macros(r"\def\x{\n{x}}", site_macros)
    assert (text, set(site_macros)) == ("", {"R", "n"})
    assert expand_macros(r"\x \in \R", macros)[0] == r"\|x\|_2 \in \mathbb R"


@pytest.mark.parametrize(
    ("tex", "expected_message"),
    [
        (r"\def\a{\a}\a", "recursion"),
        (r"\def\a#1{\a{#1#1}}\a x", "recursion"),
        (r"\def\a#1{#1}\a", "lacks an argument"),
        (r"\newcommand{\a}{x", "closing bracket"),
        (r"\newcommand{a}{x}", "new command"),
        (r"\newcommand{\a}[1]{#2}", "uses #2"),
        (r"\def\a#1,#2{x}", "no delimiter"),
    ],
)
def test_invalid_macro_is_rejected_at_its_command(tex, expected_message):
    with pytest.raises(FormulaError, match=expected_message) as raised:
        expand_macros(tex, {})
    assert tex[raised.value.start] == "\\"


@pytest.mark.parametrize("definitions", [{"a b": "x"}, {"a": 3}, {"a": ["#1", 10]}, {"a": "#1"}])
def test_invalid_site_macro_is_rejected(definitions):
    with pytest.raises(FormulaError):
        parse_macro_definitions(definitions)


def test_expansion_preserves_the_line_count():
    rng = random.Random(0)
    macros = parse_macro_definitions({"twice": ["#1\n#1", 1], "drop": ["", 1]})
    fragments = ["\\twice{a\nb}", "\\drop\n{c\n}", "\\def\\z{\n}", "\n", "x", "% y\n", "\\\n"]
    for _ in range(200):
        tex = "".join(rng.choices(fragments, k=6))
        assert expand_macros(tex, macros)[0].count("\n") == tex.count("\n")
