"""Any input gets a result, or an error that names its cause."""

import random
from pathlib import Path

import pytest

from fitline.formula.errors import MAX_LENGTH

LEXEMES = r"""
x y n p i j e r t F L E d 0 1 2 10 0.5 1e+400 x_i y_i e_i h_{ij} \beta_0 \hat\beta_1 \sigma \pi
\hat \bar \frac \sqrt \sum \prod \log \exp \min \arg\max \partial \mathrm{RSS} \text{and}
\mathrm{Var} \mathrm{Cov} \mathrm{SE} \underbrace \underset \tag \over \left \right \infty
{ } { } ( ) ( ) [ ] \{ \} | ^ _ ^ _ + - / \times \pm = = \approx \le \ne \in , . ' \dots \% \\ & &&
\quad \mid \begin{aligned} \end{aligned} \ % # $ ² − 😀 ٣
""".split()  # noqa: SIM905
ANNOTATIONS = [{}, {}, {"wrong": ""}, {"suppose": ""}, {"define": ""}, {"at": "least_squares"}]
ANNOTATIONS += [{"is": "b1"}, {"wrong": "rse", "is": "e_i"}, {"cite": "islp.rse"}]


@pytest.mark.parametrize(
    ("tex", "expected_message"),
    [
        ("x + " * MAX_LENGTH + "x", "longer than"),
        ("(" * 500 + "x" + ")" * 500, "nested more than"),
        ("{" * 500 + "x" + "}" * 500, "nested more than"),
        (r"\sqrt" * 500 + " x", "nested more than"),
        ("1" + "/2" * 900 + " = 0", "nested more than"),
        (r"\sum_{i=1}^{10^{12}} i = 1", "more than 10,000 terms"),
        (r"1 + \cdots + 999999999 = 1", "more than 10,000 terms"),
        (r"\sum_{i=1}^{9999} \sum_{j=1}^{9999} \sum_{k=1}^{9999} ijk = 1", "steps to check"),
        (r"\frac{d^{1500} n}{" + "dr" * 1500 + "} = 0", "the limit is 4"),
        (r"I_{2001} = I", "from 1 to 2000"),
        (r"0_{10^9 \times 10^9} = 0", "4,000,000 entries"),
        (r"\|J_{2000}\|_2 = 2000", "steps to check"),
        (r"\lim_{u \to 0} J_{300} = 0", "steps to check"),
        ("9^{9^{9^9}} = 1", "too large"),
        ("9" * 400 + " = 1", "too long or large"),
        (r"\text{__import__('os').getpid()} = 1", "not in the notation"),
        (r"\alpah = 1", r"did you mean \alpha?"),
        (r"R^2 = 60% of it", r"write \%"),
        (r"r = 1 \text{ or about 0.9}", "cannot be checked"),
        (r"E[Y \mid X = 3] = \beta_0 + \beta_1 x", "use x_0 and y_0"),
        (r"2\frac12 = 1", "side by side"),
    ],
    ids=lambda value: value[:24],
)
def test_rejection_names_its_cause(check_formula, tex, expected_message):
    assert expected_message in check_formula(tex)[0]


def test_random_and_mutated_formulas_never_crash(check_formula):
    rng = random.Random(0)
    valid_formulas = Path(__file__).with_name("textbook_true.txt").read_text("utf-8").splitlines()
    outcomes = set()
    for _ in range(500):
        tex, offset = rng.choice(valid_formulas), rng.randrange(40)
        mutated = f"{tex[:offset]} {rng.choice(LEXEMES)} {tex[offset + rng.randrange(4) :]}"
        for text in (" ".join(rng.choices(LEXEMES, k=rng.randint(1, 9))), mutated):
            messages = check_formula(text, rng.choice(["", "five_points"]), rng.choice(ANNOTATIONS))
            assert all(messages), text
            outcomes.add(bool(messages))
    assert outcomes == {True, False}
