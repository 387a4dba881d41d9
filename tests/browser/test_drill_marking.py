"""What the drill generators promise the grader."""

import json
import re
import runpy
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from math import sqrt
from pathlib import Path

import pytest

GENERATORS = Path(__file__).parents[2] / "snippets/drills"
KINDS = sorted(path.stem.removeprefix("drill_") for path in GENERATORS.glob("drill_*.py"))


@cache
def generate_drills(kind):
    with redirect_stdout(StringIO()) as output:
        runpy.run_path(GENERATORS / f"drill_{kind}.py", run_name="__main__")
    return [drill["markdown"].replace("−", "-") for drill in json.loads(output.getvalue())]


def parse_questions(markdown):
    """Each question's accepted range, then its options, of which the first is the key."""
    for text in markdown.split("!!! question")[1:]:
        options = [float(value) for value in re.findall(r"- \[.\] ([-\d.]+)", text)]
        accepted = re.search(r'accept="(\S+) (\S+)"', text)
        yield (*map(float, accepted.groups() if accepted else [options[0]] * 2), options)


def is_accepted(value, question):
    low, high, _ = question
    return low - 1e-8 <= round(value, 3) <= high + 1e-8


@pytest.mark.parametrize("kind", KINDS)
def test_a_range_holds_the_key_and_no_known_mistake_and_successive_keys_differ(kind):
    drills = [list(parse_questions(markdown)) for markdown in generate_drills(kind)]
    for drill, following in zip(drills, drills[1:] + drills[:1], strict=True):
        for question, next_question in zip(drill, following, strict=True):
            key, *mistakes = question[2]
            assert is_accepted(key, question)
            assert not any(is_accepted(mistake, question) for mistake in mistakes)
            assert not is_accepted(key + 0.06 * max(abs(key), 1), question)
            assert key != next_question[2][0]


def find_given_value(name, markdown):
    return float(re.search(rf"([-\d.]+)\{{is={name}\}}", markdown)[1])


def test_f_from_the_printed_r_squared_is_accepted():
    drills = [markdown for markdown in generate_drills("summary") if "the F-statistic." in markdown]
    assert len(drills) == 15
    for markdown in drills:
        r2, df = find_given_value("r2", markdown), find_given_value("n", markdown) - 2
        assert is_accepted(df * r2 / (1 - r2), list(parse_questions(markdown))[2])


def test_the_square_of_a_rounded_correlation_is_accepted():
    drills = [markdown for markdown in generate_drills("r2") if "is=sxy" in markdown]
    assert len(drills) == 10
    for markdown in drills:
        sxx, syy, sxy = (find_given_value(name, markdown) for name in ["sxx", "syy", "sxy"])
        assert is_accepted(round(sxy / sqrt(sxx * syy), 3) ** 2, next(parse_questions(markdown)))


def test_a_slope_from_the_printed_t_value_and_standard_error_is_accepted():
    drills = [markdown for markdown in generate_drills("summary") if "| x | **A** |" in markdown]
    assert len(drills) >= 5
    for markdown in drills:
        slope = find_given_value("t", markdown) * find_given_value("se_b1", markdown)
        assert is_accepted(slope, next(parse_questions(markdown)))
