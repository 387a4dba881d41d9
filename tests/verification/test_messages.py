"""A diagnostic names the fix."""

import pytest

from fitline.verification import page_verifier


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (r"$\hat\beta_0 = \bar y + \hat\beta_1 \bar x$", r"sign is changed: write \bar y - \hat"),
        (r"$\mathrm{RSE}^2 = \mathrm{RSS} / (n - 1)$", "digit is changed: write RSS / (n - 2)"),
        (
            r"$\mathrm{TSS} = \sum_i (y_i - \bar y)$",
            r"exponent is changed: write \sum_i (y_i - \bar y)^2",
        ),
        (r"$\hat\beta_1 = S_{xy} / S_{yy}$", "index is changed: write S_{xy} / S_{xx}"),
        (r"$e_i = y_i - \bar y$", r"accent is changed: write y_i - \hat y_i"),
        (r"$\sum_i y_i e_i = 0$", r"write \sum_i \hat y_i e_i"),
        (r"$\mathrm{RSS} \ge \mathrm{TSS}$", "It holds with ≤ in place of ≥"),
        (r"$\sum_i (y_i - \beta_0 - \beta_1 x_i) = 0$", "add {at=least_squares}"),
        (r"$\hat\beta_1 = 0.6$", "name it with {given=…}"),
        (r"$r = \sqrt{R^2}$", "with x = (0, 0, 2), y = (2, 6, 3)"),
        (r"$\det \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} = 2$", r"1 & 2 \\ 3 & 4"),
    ],
)
def test_a_false_general_claim_names_its_fix(check_page, text, advice):
    [diagnostic] = check_page(text)
    assert diagnostic.startswith("1: ") and diagnostic.endswith("[counterexample]")
    assert advice in diagnostic


@pytest.mark.parametrize(
    ("text", "advice", "code"),
    [
        (r"$t = 0.6 / 0.283${given=five_points}", r"write \approx in place of =", "false-relation"),
        (r"$\mathrm{RSS} = 2${given=five_points}", "so write 2.4 ", "false-relation"),
        ("3{given=five_points is=rss}", "so write 2.4 ", "false-relation"),
        (r'90{given=five_points is="\sum_i y_i^2"}', 'put "about" before', "false-relation"),
        (
            r"$\hat{\boldsymbol\beta} = \begin{pmatrix} \hat\beta_0 \\ \hat\beta_1 \end{pmatrix}$",
            "$p = 1${suppose}",
            "shape-mismatch",
        ),
    ],
)
def test_a_near_miss_names_its_fix(check_page, text, advice, code):
    [diagnostic] = check_page(text)
    assert diagnostic.startswith("1: ") and diagnostic.endswith(f"[{code}]")
    assert advice in diagnostic


def test_an_unchecked_formula_is_counted_and_needs_a_reason(list_errors, course):
    formula = r"$\hat\beta_1 \xrightarrow{p} \beta_1$"
    assert list_errors(formula + '{unchecked="a limit theorem"}') == []
    assert course.check().counts["unchecked"] == 1
    assert (1, "invalid-annotation") in list_errors(formula + '{unchecked=" "}')
    assert list_errors(formula + '{unchecked="why" is=b1}') == [(1, "invalid-unchecked")]


@pytest.mark.parametrize("text", ["{{ ids }}", "3{is=ids}", '3{is="ids[3]"}', r"$\text{ids} = 3$"])
def test_an_oversized_variable_is_not_called_unknown(check_page, write, text):
    write("snippets/large.py", "ids = range(10**8)\n")
    [diagnostic] = check_page("## Large {given=large}\n\n" + text)
    assert diagnostic.startswith("3: ") and "ids has too many elements" in diagnostic


@pytest.mark.parametrize("spec", [".999999999f", "999999999d", "9" * 5000])
def test_a_huge_format_is_refused(check_page, spec):
    [diagnostic] = check_page(f"## Example {{given=five_points}}\n\n{{{{ rss:{spec} }}}}")
    assert diagnostic.startswith("3: ") and diagnostic.endswith("[invalid-value]")
    assert "more than 40 digits" in diagnostic


def test_every_error_is_reported_but_few_get_a_search_for_a_fix(list_errors, monkeypatch):
    explained = []
    monkeypatch.setattr(
        page_verifier, "explain_counterexample", lambda error, _: explained.append(error) or "false"
    )
    page = " ".join(f"$n = n + {number}$" for number in range(1, 201))
    assert list_errors(page) == [(1, "counterexample")] * 200
    assert len(explained) == page_verifier.MAX_EXPLAINED_COUNT
