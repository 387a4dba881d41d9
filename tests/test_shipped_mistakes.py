"""Kinds of mistake that printed statistics books have shipped. Each is tried in many forms."""

import itertools
import re

import pytest

SNIPPET = """
    x = [10, 20, 30, 40, 50, 60]
    y = [9.5, 9.2, 9.25, 8.9, 8.85, 8.55]
"""
FIGURE = """
    import matplotlib.pyplot as plt
    import numpy as np

    x = [10, 20, 30, 40, 50, 60]
    y = [9.5, 9.2, 9.25, 8.9, 8.85, LAST]
    b1, b0 = np.polyfit(x, y, 1)
    plt.plot(x, y, label=LABEL)
    plt.legend()
"""


@pytest.fixture
def check_text(check_page, write):
    write("snippets/decline.py", SNIPPET)
    return lambda text: check_page(f"# Page {{given=decline}}\n\n{text}\n")


@pytest.mark.parametrize(
    "form",
    [
        "The slope is −NUMBER{is=b1}.",
        r"$\hat\beta_1 \approx -NUMBER$",
        r"$\hat y \approx 9.66 - NUMBERx$",
        "| Slope |\n|---|\n| −NUMBER{is=b1} |",
        '## A fall of NUMBER{is="-\\hat\\beta_1"} a year',
    ],
)
def test_a_lost_or_gained_zero(check_text, form):
    assert check_text(form.replace("NUMBER", "0.0176")) == []
    for mistake in ("0.176", "0.00176", "1.76"):
        assert check_text(form.replace("NUMBER", mistake))


@pytest.mark.parametrize("kind", ["numeric", "choice"])
@pytest.mark.parametrize(("quantity", "key"), [("r", "−0.968"), ("b1", "−0.0176"), ("b0", "9.66")])
def test_a_sign_flipped_in_an_answer_key(check_text, kind, quantity, key):
    def format_question(key):
        return (
            f'!!! question "Find it" {{#find kind={kind} is={quantity}}}\n    Work it out.\n\n'
            f"    - [x] {key}\n    - [ ] 35{{is=x_bar}}\n      > That is a mean.\n\n"
            "    ??? answer\n        Use the formula.\n"
        )

    assert check_text(format_question(key)) == []
    flipped = key[1:] if key[0] == "−" else "−" + key
    assert f"write {key.replace('−', '-')}" in check_text(format_question(flipped))[0]


@pytest.mark.parametrize(
    "formula",
    [
        r"r = \frac{S_{xy}}{\sqrt{S_{xx}} \sqrt{S_{yy}}}",
        r"r = \frac{\sum (x_i - \bar x) y_i}{\sqrt{\sum (x_i - \bar x)^2} \sqrt{\mathrm{TSS}}}",
        r"r = \frac{\mathrm{Cov}(x, y)}{\sqrt{\mathrm{Var}(x) \mathrm{Var}(y)}}",
        r"r \approx \frac{-30.75}{\sqrt{1750 \times 0.5771}}",
    ],
)
def test_a_correlation_without_its_square_roots(check_text, formula):
    assert check_text(f"${formula}$") == []
    roots = [root.start() for root in re.finditer(r"\\sqrt", formula)]
    assert check_text(f"${formula}$".replace(r"\sqrt", ""))
    for start in roots:
        assert check_text(f"${formula[:start]}{formula[start + 5 :]}$")


@pytest.mark.parametrize(
    "form",
    ["$R^2 = SYMBOL^2$", r"$t = SYMBOL \sqrt{n - 2} / \sqrt{1 - R^2}$", r"$R^2 \approx (VALUE)^2$"],
)
def test_the_slope_used_where_r_belongs(check_text, form):
    assert check_text(form.replace("SYMBOL", "r").replace("VALUE", "-0.9676")) == []
    assert check_text(form.replace("SYMBOL", r"\hat\beta_1").replace("VALUE", "-0.0176"))


@pytest.mark.parametrize(
    ("last", "label", "is_valid"),
    [
        ("8.55", 'f"slope {b1:.4f}"', True),
        ("8.55", r'rf"$\hat\beta_1 \approx {b1:.4f}$"', True),
        ("8.55", '"slope -0.0175"', False),
        ("8.55", r'rf"$\hat\beta_1 \approx {b0:.4f}$"', False),
        ("8.05", 'f"slope {b1:.4f}"', False),
    ],
)
def test_a_figure_label_that_disagrees_with_the_table(check_text, write, last, label, is_valid):
    code = FIGURE.replace("LAST", last).replace("LABEL", label).replace("\n    ", "\n")
    write("snippets/figures/falling.py", code)
    page = "| Slope |\n|---|\n| −0.0176{is=b1} |\n\n![A falling line.](falling.py)\nThe fit."
    assert (check_text(page) == []) == is_valid


def test_a_wrong_sign_in_a_middle_step(check_text):
    rows = [
        r"S_{xy} &= \sum (x_i - \bar x)(y_i - \bar y)",
        r"&= \sum (x_i y_i - x_i \bar y - \bar x y_i + \bar x \bar y)",
        r"&= \sum x_i y_i - n \bar x \bar y - n \bar x \bar y + n \bar x \bar y",
        r"&= \sum x_i y_i - n \bar x \bar y",
    ]

    def format_page(rows):
        return "$$\n\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}\n$$"

    assert check_text(format_page(rows)) == []
    for index in (1, 2):
        for sign in re.finditer("[-+]", rows[index]):
            flipped = rows[index][: sign.start()] + "+-"[sign[0] == "+"] + rows[index][sign.end() :]
            (diagnostic,) = check_text(format_page([*rows[:index], flipped, *rows[index + 1 :]]))
            assert diagnostic.startswith(f"{5 + index}:")


def test_a_wrong_subtraction_in_running_text(check_text):
    forms = [
        "That leaves $n - 2 = 6 - 2 = RESULT$.",
        "That leaves $6 - 2 = RESULT${is=df_residual}.",
    ]
    forms += ["Taking $p + 1 = 2$ from 6{is=n} leaves RESULT{is=df_residual}."]
    for form, result in itertools.product(forms, "345"):
        assert (check_text(form.replace("RESULT", result)) == []) == (result == "4")
    assert check_text("That leaves 6 − 2 = 3.")
