"""A cached result is used until anything that it depends on changes, and no longer."""

import py_compile

import pytest

from fitline.formula import general

PAGE = "$k = 2$\n\n## Example {given=five_points}\n\nIt is {{ factor }}.\n"
IMPORT = "import sys; sys.path.insert(0, str(ROOT / 'lib')); import shared; value = shared.VALUE"


@pytest.mark.parametrize(
    ("statement", "path", "template"),
    [
        ("import shared; value = shared.VALUE", "snippets/shared.py", "VALUE = {}"),
        (IMPORT, "lib/shared.py", "VALUE = {}"),
        ("value = (ROOT / 'data/k.txt').read_text()", "data/k.txt", "{}"),
        ("value = (ROOT / '../outside.txt').read_text()", "../outside.txt", "{}"),
        ("value = max(p.stem for p in (ROOT / 'data').glob('*.csv'))", "data/{}.csv", ""),
        ("value = 2 + (ROOT / 'data/3.flag').exists()", "data/{}.flag", ""),
        (
            "import subprocess; value = subprocess.check_output(['cat', ROOT / 'data/k.txt'])",
            "data/k.txt",
            "{}",
        ),
    ],
)
def test_a_change_to_the_input_of_a_rule_is_seen(
    list_errors, course, write, statement, path, template
):
    write(
        "snippets/notation/default.py",
        f"""
        from pathlib import Path
        ROOT = Path(__file__).parents[2]
        SYMBOLS = {{"k": "factor"}}
        def factor():
            {statement}
            return float(value)
        """,
    )
    file = write(path.format(2), template.format(2))
    if file.suffix == ".py":
        py_compile.compile(file)
    assert list_errors(PAGE) == list_errors(PAGE) == []
    write(path.format(3), template.format(3))
    assert list_errors(PAGE) == [(1, "counterexample")]
    assert "It is 3." in course.load_document("docs/page.md").html


def test_a_change_to_an_environment_variable_of_a_rule_is_seen(list_errors, write, monkeypatch):
    write(
        "snippets/notation/default.py",
        'import os\nSYMBOLS = {"k": "factor"}\ndef factor():\n    return float(os.environ["K"])\n',
    )
    monkeypatch.setenv("K", "2")
    assert list_errors(PAGE) == []
    monkeypatch.setenv("K", "3")
    assert list_errors(PAGE) == [(1, "counterexample")]


def test_a_general_claim_is_tested_again_only_if_its_premises_or_notation_change(
    list_errors, write, monkeypatch
):
    tested = []
    run_all_trials = general._run_all_trials
    monkeypatch.setattr(
        general,
        "_run_all_trials",
        lambda relation, *rest: tested.append(relation) or run_all_trials(relation, *rest),
    )
    notation = 'SYMBOLS = {{"k": "offset"}}\ndef offset(x_bar):\n    return {} * x_bar\n'
    page = "$n = 5${{given=five_points}}\n\nIf $\\bar x = {}${{suppose}}, then $k = 7$.\n"
    write("snippets/notation/default.py", notation.format(7))
    assert list_errors(page.format(1)) == []
    assert len(tested) == 1
    write("snippets/five_points.py", "x = [1, 2, 3]\ny = [2, 4, 5]\n")
    assert list_errors(page.format(1)) == [(1, "false-relation")]
    assert len(tested) == 1
    assert list_errors(page.format(2)) == [(1, "false-relation"), (3, "counterexample")]
    write("snippets/notation/default.py", notation.format(8))
    assert list_errors(page.format(1)) == [(1, "false-relation"), (3, "counterexample")]


def test_a_result_under_one_premise_is_never_reused_under_another(list_errors):
    claims = [
        (r"$n = 4${suppose}", True),
        (r"$n = 5${suppose}", False),
        (r"$n = 4${suppose}, then $n = 5${suppose}", False),
        (r"$n = 5${suppose}, then $n = 4${suppose}", True),
        (r"$\mathrm{df} > 0${suppose}", False),
    ]
    for premises, is_true in claims:
        errors = list_errors(premises + r", so $\sum_i x_i = 4 \bar x$.")
        assert errors == ([] if is_true else [(1, "counterexample")])
