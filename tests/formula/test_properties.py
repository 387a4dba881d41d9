"""Random arithmetic against exact fractions, and random roundings against the decimal module."""

import random
from decimal import Decimal
from fractions import Fraction

from fitline.formula.numerals import parse_numeral

BRACKETS = [("(", ")"), (r"\left(", r"\right)"), (r"\bigl[", r"\bigr]"), (r"\{", r"\}")]


def generate_expression(rng, depth):
    """Some TeX, in random spellings, and its exact value."""
    if depth == 0:
        text = f"{rng.randint(1, 99) / rng.choice([1, 10]):g}"
        return text, Fraction(text)
    (left, a), (right, b) = (
        generate_expression(rng, depth - 1),
        generate_expression(rng, rng.randrange(depth)),
    )
    opener, closer = rng.choice(BRACKETS)
    first_group, second_group = f"{opener}{left}{closer}", f"{opener}{right}{closer}"
    times = rng.choice([r" \times ", r" \cdot ", "×", r"\,", ""])
    choices = [
        (f"{left} + {right}", a + b),
        (f"{left} {rng.choice('-−')} {second_group}", a - b),
        (first_group + times + second_group, a * b),
        (f"-{first_group}^2", -(a**2)),
        (rf"\left|{left}\right|", abs(a)),
    ]
    if b:
        choices += [
            (rf"\dfrac{{{left}}}{{{right}}}", a / b),
            (f"{first_group} / {second_group}", a / b),
        ]
    return rng.choice(choices)


def test_arithmetic_agrees_with_exact_fractions(check_formula):
    rng = random.Random(1)
    for _ in range(200):
        tex, value = generate_expression(rng, 3)
        exact = rf"\frac{{{value.numerator}}}{{{value.denominator}}}"
        assert check_formula(f"{tex} = {exact}") == [], tex
        assert check_formula(rf"{tex} = 1.0001 \times {exact} + 0.0001"), tex


def test_only_the_correct_rounding_is_accepted():
    rng = random.Random(2)
    for _ in range(2000):
        exact_value, unit = rng.uniform(-500, 500), Decimal(10) ** -rng.randint(1, 6)
        rounded = Decimal(exact_value).quantize(unit)
        assert parse_numeral(f"{rounded:f}").is_rounding_of(exact_value)
        assert parse_numeral(f"{rounded:f}").format_value(exact_value) == f"{rounded:f}"
        assert not parse_numeral(f"{rounded + rng.choice([unit, -unit]):f}").is_rounding_of(
            exact_value
        )


def test_ties_round_either_way_and_zeros_may_be_padding():
    assert parse_numeral("0.12").is_rounding_of(0.125)
    assert parse_numeral("0.13").is_rounding_of(0.125)
    assert parse_numeral("52,900").is_rounding_of(52934.2)
    assert not parse_numeral("52,900").is_rounding_of(52990)
    assert not parse_numeral("10.").is_rounding_of(12)


def test_calculation_with_correctly_rounded_operands_passes(check_formula, resolver):
    rng = random.Random(3)
    for trial in range(25):
        x = [rng.uniform(1, 30) for _ in range(8)]
        resolver.add_example("drawn", {"x": x, "y": [10 + 1.3 * v + rng.gauss(0, 4) for v in x]})
        names = "b0 b1 x_bar y_bar sxy sxx rss rse se_b1 t".split()  # noqa: SIM905
        exact_value = {name: resolver.get_value((("drawn",),), name) for name in names}
        rounded = {
            name: f"{float(f'{value:.{3 + trial % 2}g}'):g}" for name, value in exact_value.items()
        }
        for line in [
            r"\hat\beta_1 \approx {sxy} / {sxx} \approx {b1}",
            r"\hat\beta_0 \approx {y_bar} - {b1} \times {x_bar} \approx {b0}",
            r"RSE \approx \sqrt{{{rss} / 6}} \approx {rse}",
            r"t \approx {b1} / {se_b1} \approx {t}",
        ]:
            assert check_formula(line.format(**rounded), "drawn") == []
