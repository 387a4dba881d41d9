import pytest

from fitline.web.pyodide import find_incompatibilities


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("lazy import json", "azy import"),
        ("print([*row for row in [[1], [2]]])", "npacking"),
        ("print(frozendict(a=1))", "no frozendict"),
        ("import math as m; m.fmax(1, 2)", "no math.fmax"),
        ("from math.integer import gcd", "no math.integer.gcd"),
        ("import tkinter", "no tkinter"),
    ],
)
def test_code_that_pyodide_rejects_is_reported_at_its_line(code, expected):
    ((line, _, message),) = find_incompatibilities(f"x = 1\n{code}\n")
    assert line == 2
    assert "Python 3.14" in message
    assert expected in message


def test_code_that_pyodide_accepts_is_not_reported():
    code = "import os.path, numpy as np\nfrom math import *\nsentinel = 1\nt'{sentinel}'"
    assert list(find_incompatibilities(code)) == []


def test_check_reports_only_snippets_that_get_a_run_button(small_course, fitline):
    course = small_course(
        {
            "docs/index.md": "# Home\n\n{{ code shown }}\n\n{{ output hidden }}\n",
            "snippets/shown.py": "import helper\n",
            "snippets/helper.py": "x = 1\nlazy import json\n",
            "snippets/hidden.py": "print(frozendict())\n",
        }
    )
    result = fitline("check", cwd=course)
    assert result.returncode == 1
    assert result.stdout.startswith("snippets/helper.py:2:")
    assert "hidden" not in result.stdout
