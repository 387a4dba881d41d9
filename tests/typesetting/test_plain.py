import math
import random
import re

import pytest

EXPECTED_TEXTS = {
    "R^2": "R²",
    r"e_i^2 + R^2_{\mathrm{adj}}": "eᵢ² + R²adj",
    r"\hat\beta_1 = S_{xy} / S_{xx}": "β̂₁ = Sxy/Sxx",
    r"\sqrt{\mathrm{RSS}/(n-p-1)}": "√(RSS/(n − p − 1))",
    r"\sqrt{\frac{\mathrm{RSS}}{n - 2}}": "√(RSS/(n − 2))",
    r"\frac{S_{xy}}{\sqrt{S_{xx} S_{yy}}}": "Sxy/√(Sxx Syy)",
    r"\frac{a}{2b} + \sqrt{2x} + \sqrt{2} x": "a/(2b) + √(2x) + √(2)x",
    r"\frac1n \sum_{i=1}^n (y_i - \bar y)^2": "(1/n)∑ᵢ₌₁ⁿ (yᵢ − y\u0304)²",
    r"\overline{xy} - \bar{x_i}": "bar(xy) − x\u0304ᵢ",
    r"r = -0.6": "r = −0.6",
    r"e^{-x/2}": "e^(−x/2)",
    r"(-2, -1, 0)": "(−2, −1, 0)",
    r"x \log x": "x log x",
    r"(\mathbf X^\top \mathbf X)^{-1}": "(XᵀX)⁻¹",
    r"\begin{bmatrix} 1 & -2 \\ 3 & 4 \end{bmatrix}": "[1, −2; 3, 4]",
    r"\binom{n}{k}": "(n choose k)",
    r"\underbrace{a + b}_{\text{sum}}": "a + b",
    r"\begin{aligned} a &= b \\ &= c \\ d &= e \end{aligned}": "a = b = c; d = e",
    r"a = b \tag{2}": "a = b (2)",
}


def test_text_is_written_as_people_type_it(typeset_displays):
    results = typeset_displays(EXPECTED_TEXTS)
    assert [result.text for result in results] == list(EXPECTED_TEXTS.values())


VALUES = {"a": 1.3, "b": 0.7, "c": 2.9}


def generate_factor(rng, depth):
    """TeX that can be juxtaposed with another factor, and its value."""
    kind = rng.choice(["fraction", "root", "power", "brackets"]) if depth else "symbol"
    if kind == "symbol":
        return rng.choice(list(VALUES.items()))
    (left, x), (right, y) = generate_sum(rng, depth - 1), generate_sum(rng, rng.randrange(depth))
    return {
        "fraction": (rf"\frac{{{left}}}{{{right}}}", x / y),
        "root": (rf"\sqrt{{{left}}}", math.sqrt(x)),
        "power": (rf"{{\frac{{{left}}}{{b}}}}^{{\frac{{a}}{{c}}}}", (x / 0.7) ** (1.3 / 2.9)),
        "brackets": (rf"\left({left}\right)^2", x**2),
    }[kind]


def generate_sum(rng, depth):
    (left, x), (right, y) = generate_factor(rng, depth), generate_factor(rng, rng.randint(0, depth))
    return rng.choice([(left, x), (f"{left} {right}", x * y), (f"{left} + {right}", x + y)])


def evaluate_text(text, *, juxtaposition_binds_tightly):
    """Readers disagree on whether a/bc is a/(bc), so the text must suit both."""
    source = re.sub(r"√([abc])", r"√(\1)", text.replace("²", "^2"))
    source = re.sub(r"(?<=[abc2)]) ?(?=[abc(√])", "@", source)
    if juxtaposition_binds_tightly:
        # Lowering the precedence of division has the same effect.
        source = source.replace("+", "|").replace("/", "+")
    source = source.replace("@", "*").replace("^", "**").replace("√", "sqrt")

    class Number(float):
        def __add__(self, other):
            return Number(self / other if juxtaposition_binds_tightly else float(self) + other)

        def __or__(self, other):
            return Number(float(self) + other)

        def __mul__(self, other):
            return Number(float(self) * other)

        def __truediv__(self, other):
            return Number(float(self) / other)

        def __pow__(self, other):
            return Number(float(self) ** other)

    names = {name: Number(value) for name, value in VALUES.items()}
    return eval(source, {"sqrt": lambda value: Number(math.sqrt(value)), **names})


def test_the_text_of_a_random_expression_has_the_same_value(typeset_displays):
    rng = random.Random(3)
    expressions = dict(generate_sum(rng, rng.randint(1, 3)) for _ in range(150))
    for result, expected in zip(typeset_displays(expressions), expressions.values(), strict=True):
        for binds_tightly in (False, True):
            value = evaluate_text(result.text, juxtaposition_binds_tightly=binds_tightly)
            assert value == pytest.approx(expected), result.text
