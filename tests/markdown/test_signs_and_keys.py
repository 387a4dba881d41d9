"""What stands beside a numeral changes what the reader takes it for."""

import pytest

TABLE = "| $x_i$ | $y_i$ |\n|---|---|\n| 1 | 2 |\n| 2 | 4 |\n| 3 | 5 |\n| 4 | 4 |\n"
QUESTION = (
    '!!! question "Q" {{#q kind={kind} is=rse}}\n    Find it.\n\n    - [x] {key}\n'
    '    - [ ] 0.8{{is="\\mathrm{{RSE}}^2"}}\n      > No.\n\n    ??? answer\n        So.\n'
)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"−\$0.80{is=e_1}", r"−\$0.60{is=b1}"),
        (r"\-0.8{is=e_1}", r"\-0.6{is=b1}"),
        ("\u20110.8{is=e_1}", "\u20110.6{is=b1}"),
        ("− 0.8{is=e_1}", "− 0.6{is=b1}"),
        ("60{is=r2} per cent", "0.6{is=r2} per cent"),
        ("0.6{is=b1}", "√0.6{is=b1}"),
        (TABLE + "| 5 | 5 |", TABLE + "| 5 | <5 |"),
        (TABLE + "| 5 | {{ n }} |", TABLE + "| 5 | {{ b1 }} |"),
        (TABLE + "| 5 | 5 |\n| Total | 20 |", TABLE + "| Total | 20 |"),
        (TABLE + "| 5 | 5 |\n| $\\sum$ | 20 |", TABLE + "| 5 | 5 |\n| Sum of squares | 20 |"),
    ],
)
def test_the_number_is_verified_as_it_is_seen(check_page, right, wrong):
    assert check_page(f"# Page {{given=five_points}}\n\n{right}\n") == []
    assert check_page(f"# Page {{given=five_points}}\n\n{wrong}\n")


def test_an_escaped_sign_is_shown_once(render_page):
    assert "<p>−$0.80 and -0.8</p>" in render_page(
        "# Page {given=five_points}\n\n" + r"−\$0.80{is=e_1} and \-0.8{is=e_1}"
    )


@pytest.mark.parametrize("kind", ["choice", "numeric"])
@pytest.mark.parametrize(
    "key", ["0.7{label}", "3.26{cite=book.rse}", "0.693{wrong=rse is=rmse}", "About 0.693{is=rmse}"]
)
def test_no_annotation_frees_a_key_from_its_question(check_page, kind, key):
    page = "# Page {given=five_points}\n\n"
    assert check_page(page + QUESTION.format(kind=kind, key="About 0.894")) == []
    assert check_page(page + QUESTION.format(kind=kind, key=key))
