import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitline.numerals import find_numerals, find_phrases, find_unicode_numerals


def list_numerals(text):
    return [numeral.text for numeral in find_numerals(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is 2.2.", ["2.2"]),
        ("-0.6, −0.6, (–0.6) and .6", ["-0.6", "−0.6", "−0.6", ".6"]),
        ("−**0.6** and -£5", ["−0.6", "-5"]),
        ("5-10, 5–10, 5%-10% or degree-9", ["5", "10", "5", "10", "5%", "10%", "9"]),
        ("a dash - 5, or--6", ["5", "6"]),
        ("21,000 and 1,234,567.5", ["21,000", "1,234,567.5"]),
        ("1,2,3 and 1,2345", ["1", "2", "3", "1", "2345"]),
        ("8.43e-12 and 1.203E+03", ["8.43e-12", "1.203E+03"]),
        ("60% and 60\u00a0%", ["60%", "60%"]),
        ("Read 3.1.1.", ["3.1.1"]),
        ("2mg, the 1st, _7_", ["2", "1", "7"]),
        ("A2, hprice1, b_0, R², R^2, x12y3", []),
        ("the slope is2.2", ["2.2"]),
        ("so...5", ["5"]),
    ],
)
def test_numerals_are_read_as_a_person_would(text, expected):
    assert list_numerals(text) == expected


@pytest.mark.parametrize("text", ["½", "about 10³", "２", "٣", "Ⅳ", "a ² alone", "x½"])
def test_odd_numerals_are_found(text):
    assert list(find_unicode_numerals(text))


@pytest.mark.parametrize("text", ["R²", "β₀", "ŷ₁₂", "(x − y)²", "σ̂²", "**R**²"])
def test_a_script_on_a_name_is_part_of_it(text):
    assert not list(find_unicode_numerals(text))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Chapter 3.", 1),
        ("Chapter\n3", 1),
        ("Chapter\u00a03", 1),
        ("Chapter 31", 0),
        ("Chapter 3.1", 0),
    ],
)
def test_a_phrase_vouches_only_for_itself(text, found):
    assert len(find_phrases(text, ["Chapter 3"])) == found


@settings(derandomize=True, max_examples=300)
@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from([".3f", ",.1f", "e", "g"]))
def test_whatever_python_prints_is_one_numeral(number, spec):
    assert list_numerals(f"It is {number:{spec}}, we find.") == [f"{number:{spec}}"]
