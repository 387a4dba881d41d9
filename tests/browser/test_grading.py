"""Parsing and grading of typed numbers, apart from any page."""

import random
from decimal import Decimal
from math import sqrt

import pytest

from tests.browser.node import call_practice_modules

MODULES = ["answer", "grading"]


def parse_answers(texts):
    return call_practice_modules(MODULES, "texts => texts.map(parseAnswer)", list(texts))


def list_values(result):
    return sorted(reading["value"] for reading in result["readings"])


def grade_answers(cases):
    """Each case is the options as (printed, exact), the accepted range, and the typed texts."""
    function = """cases => cases.map(([options, range, texts]) => {
        const [key, ...mistakes] = options.map((option) => parseTarget(...option));
        const answers = texts.map((text) => parseAnswer(text).readings[0]);
        return answers.map((answer) => gradeNumericAnswer(answer, key, mistakes, range));
    })"""
    return call_practice_modules(MODULES, function, cases)


CLEAR = {
    "1.45": 1.45, "−0.6": -0.6, "–0.6": -0.6, ".6": 0.6, "-.6": -0.6, "+3.": 3, " - 0.6 ": -0.6,
    "3/5": 0.6, "−3 / 5": -0.6, "3/-5": -0.6, "2.4/3": 0.8, "1 1/2": 1.5, "-1 1/2": -1.5,
    "1,45": 1.45, "0,894": 0.894, "1,4495": 1.4495, "1449,123": 1449.123, "1.449": 1.449,
    "1,449.5": 1449.5, "1.449,5": 1449.5, "1,234,567": 1234567, "1.234.567": 1234567,
    "1 449": 1449, "21\u202f000": 21000, "0.894 427": 0.894427, "1. 45": 1.45, "£1,500.00": 1500,
    "60%": 0.6, "60 %": 0.6, "8.43e-12": 8.43e-12, "1.2 × 10^3": 1200, "= 3": 3, "≈0.89": 0.89,
    "１．５": 1.5, "\u200b3\n": 3,
    "sqrt(2.1)": sqrt(2.1), "√2.1": sqrt(2.1), "-√0.36": -0.6, "√(4.2/(4 − 2))": sqrt(2.1),
    r"\sqrt{\frac{4.2}{2}}": sqrt(2.1), "root 2.1": sqrt(2.1), "2.1^0.5": sqrt(2.1),
    "2.1**(1/2)": sqrt(2.1), "SQRT(2,1)": sqrt(2.1), "2√3": 2 * sqrt(3), "√5/5": sqrt(5) / 5,
    "1 - 2.4/6": 0.6, "2²": 4, "-2^2": -4, "(-2)^2": 4, "2^-1": 0.5, "2^3^2": 512, "3 squared": 9,
    "4 − 0.6 × 3": 2.2, "2 x 3": 6, "2(3 + 1)": 8, "6 ÷ 4": 1.5, "1.2 × 10⁻³": 0.0012,
    "¾": 0.75, "1½": 1.5, "−2 ¼": -2.25, "1·449": 1.449, "minus 0.6": -0.6,
    "RSE = 1.449": 1.449, "R² = 0.6": 0.6, "R^2=60%": 0.6, "b1=-0.6": -0.6, "β̂₁ ≈ −0.6": -0.6,
    "RSE = sqrt(2.1) = 1.449": 1.449, "slope: 2": 2, "r is -0.6": -0.6, "about 1.4": 1.4,
    "RSE 1.449": 1.449, "~3": 3, "The RSE is about 3 kg.": 3, "df = 25": 25,
    "1.449...": 1.449, "1.449…": 1.449, "1.449.": 1.449, "1.449 (3 d.p.)": 1.449,
    "0.894 to 3 sf": 0.894, "-30 pounds": -30, "-£30": -30, "£-30": -30, "2.6 mm/N": 2.6,
    "75 percent": 0.75, "75 per cent": 0.75, "12 m²": 12, "3°C": 3, "0.9kg": 0.9, "5 km/h": 5,
    "140 dollars per square foot": 140, "25 degrees of freedom": 25, "3/5 kg": 0.6,
    "√2.1 cm": sqrt(2.1), "60% of the variance": 0.6, "3 (pounds)": 3, "2 m s^-1": 2,
    "£12 per m2": 12, "3 kg/cm3": 3,
}  # fmt: skip


def test_what_students_type_is_parsed():
    parsed = dict(zip(CLEAR, map(list_values, parse_answers(CLEAR)), strict=True))
    assert parsed == {text: [pytest.approx(CLEAR[text], rel=1e-12, abs=0)] for text in CLEAR}


def test_an_ambiguous_comma_or_multiplier_gives_both_readings():
    results = parse_answers(["1,449", "-21,000", "2 * 1,500", "64 thousand dollars", "£1.5k"])
    expected = [[1.449, 1449], [-21000, -21], [3, 3000], [64, 64000], [1.5, 1500]]
    assert list(map(list_values, results)) == expected


REFUSED = {
    "first": ["", "   "],
    "one number": [
        *("three", "1 2", "1.2.3", "1,2,3", ".", "Infinity", "<b>1</b>", "1 +", "(1"),
        *("0.6 or -0.6", "±0.6", "r = 1 or r = 2", "less than 3", "p < 0.05", "not 3", "3 fifths"),
        *("2.2 + 0.6x", "3 to 4", "1 kg 2", "alert(1)", "constructor(1)", "'1'", "2 cubed"),
    ],
    "no finite value": ["1/0", "0/0", "1e999", "sqrt(-1)", "9^9^9"],
    "over 200 characters": ["1" * 100_000],
}  # fmt: skip


@pytest.mark.parametrize("reason", REFUSED)
def test_anything_else_is_refused_with_its_reason(reason):
    results = zip(REFUSED[reason], parse_answers(REFUSED[reason]), strict=True)
    assert [text for text, result in results if reason not in result["error"]] == []


def generate_expression(rng, depth):
    """Text with no needless brackets, which Python evaluates too."""
    if depth == 0:
        return str(rng.randint(1, 99) / rng.choice([1, 10]))
    left, right = (generate_expression(rng, rng.randrange(depth)) for _ in range(2))
    forms = ["{} + {}", "{}-{}", "{}*{}", "{}/(1 + abs({}))", "-({})**2 * {}", "({}) * -({})"]
    return rng.choice(forms).format(left, right)


def test_expressions_agree_with_python():
    rng = random.Random(3)
    texts = [generate_expression(rng, 3) for _ in range(400)]
    for text, result in zip(texts, parse_answers(texts), strict=True):
        assert list_values(result) == [pytest.approx(eval(text))], text


def test_any_spelling_of_a_number_includes_it_and_offers_only_clear_choices():
    rng, expected = random.Random(1), {}
    for _ in range(1500):
        size = Decimal(rng.randrange(10 ** rng.randint(1, 9))).scaleb(-rng.randint(0, 5))
        group, point = rng.choice([("", "."), (",", "."), (" ", "."), ("", ","), (" ", ",")])
        digits = f"{size:,f}".translate({ord(","): group, ord("."): point})
        sign = rng.choice(["", "+", "-", "−", "− "])
        text = rng.choice(["", " "]) + sign + digits + rng.choice(["", "\u00a0"])
        expected[text] = float(size if sign in ("", "+") else -size)

    results = parse_answers(expected)
    for (text, value), result in zip(expected.items(), results, strict=True):
        assert value in list_values(result), text
        assert len(list_values(result)) == 1 or (text.count(",") == 1 and "." not in text), text
    offered = [reading for result in results for reading in result["readings"]]
    again = parse_answers(reading["canonical"] for reading in offered)
    assert list(map(list_values, again)) == [[reading["value"]] for reading in offered]


def test_noise_gives_finite_numbers_or_a_reason():
    rng = random.Random(2)
    noise = [
        "".join(rng.choices("0123456789.,,  /-+e%x^(", k=rng.randint(1, 9))) for _ in range(2000)
    ]
    for text, result in zip(noise, parse_answers(noise), strict=True):
        assert bool(result["readings"]) != bool(result["error"]), text
        assert all(abs(value) < float("inf") for value in list_values(result)), text


ROUNDED = [("1.449", "1.4491376746"), ("1.025", "1.0246950766"), ("2.1", "2.1")]
EXACT = [("0.6", "0.6000000000000001"), ("0.36", "0.36")]
GRADES = [
    (ROUNDED, {"1.449": "right", "1.44914": "right", "1.4490": "right", "1449/1000": "right"}),
    (ROUNDED, {"1.45": "coarse", "1.4": "coarse", "1.448": "close", "1.450": "close"}),
    (ROUNDED, {"1.025": 0, "1.0247": 0, "1.02": 0, "2.10": 1, "-1.449": "sign"}),
    (ROUNDED, {"1.5": "wrong", "1.44": "wrong", "1449": "wrong", "0": "wrong", "2.14": "wrong"}),
    (EXACT, {"3/5": "right", "0.600": "right", "60%": "right", "0.64": "wrong", "1": "wrong"}),
    (EXACT, {"0.6%": "wrong", "60": "wrong", "0.601": "wrong", "0.4": 0}),
    ([("0", "4.4e-16")], {"0": "right", "-0.0": "right", "0.3": "wrong"}),
    ([("3", "3")], {"3.000": "right", "3.4": "wrong", "2.9": "wrong"}),
    ([("0.89", "0.894427")], {"0.894": "right", "0.9": "coarse", "0.88": "close"}),
    ([("0.625", "0.625")], {"5/8": "right", "0.62": "coarse", "0.63": "coarse"}),
    ([("0.667", "0.6666666667")], {"2/3": "right", "0.666": "close", "0.666...": "right"}),
    (ROUNDED, {"sqrt(2.1)": "right", "1.449...": "right", "√(4.2/4)": 0, "√2": "wrong"}),
    ([("1527", "1527.3")], {"1500": "coarse", "2000": "wrong", "1527.3": "right"}),
    ([("60%", "0.6")], {"60": "right", "60%": "right", "0.6": "right", "6": "wrong"}),
    ([("8.43e-12", "8.431e-12")], {"8.431e-12": "right", "8.4e-12": "coarse", "0": "wrong"}),
]


def test_grading():
    grades = grade_answers([(options, None, list(expected)) for options, expected in GRADES])
    for (_, expected), actual in zip(GRADES, grades, strict=True):
        assert dict(zip(expected, actual, strict=True)) == expected


def test_an_accepted_range_admits_rounded_steps_but_no_known_mistake():
    options = [("12.25", "12.25"), ("3.5", "3.5")]
    texts = ["12.248", "12.25", "12.239", "12.27", "3.5", "12.3"]
    [grades] = grade_answers([(options, [12.24, 12.26], texts)])
    assert grades == ["accepted", "right", "wrong", "wrong", 0, "coarse"]
