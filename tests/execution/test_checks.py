"""How a check reports a snippet or a notation that fails."""

import pytest


def test_a_broken_example_is_one_error_not_one_for_each_claim(check_page, write):
    write("snippets/broken.py", "x = [1]\ny = z")
    found = check_page("# A {given=broken}\n$n = 5$, {{ n }} and 5{is=n}.")
    assert len(found) == 1 and found[0].startswith("snippets/broken.py:2: NameError")


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("notation/default.py", "\nraise ValueError('no')", "2: ValueError: no"),
        ("facts.toml", "[book]\nsource = ", "2: this is not valid TOML"),
        ("facts.toml", "# Facts\n[book]\nn = 1", "2: [book] is trusted"),
        ("facts.toml", "[book]\nsource = 'a'\nphrases = 'b'", "1: the phrases of [book]"),
    ],
)
def test_a_broken_foundation_is_reported_at_its_line(check_page, write, path, text, expected):
    write(f"snippets/{path}", text.encode())
    (diagnostic,) = check_page("$n = 5$")
    assert diagnostic.startswith(f"snippets/{path}:{expected}")


@pytest.mark.parametrize(
    "loop", ["\n\nwhile True: pass", "\ndef w(x):\n    while True: x = abs(x)"]
)
def test_a_notation_that_never_ends_is_stopped(check_page, write, monkeypatch, loop):
    monkeypatch.setattr("fitline.execution.runner.SNIPPET_TIME_LIMIT", 0.3)
    write("snippets/notation/endless.py", 'SYMBOLS = {"w": "w"}' + loop)
    (diagnostic,) = check_page("$w = n${given=endless}")
    assert diagnostic.startswith("snippets/notation/endless.py:3: this was still running")
