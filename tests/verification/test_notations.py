"""A contributor's own notation, and the diagnostics when it is wrong."""

import pytest

from fitline.diagnostics import DECLARED_PREFIX

OWN = "snippets/notation/own.py"
SHARE = """
    SYMBOLS = {r"\\rho": "share"}

    def share(x, y):
        return (x @ y) ** 2 / (x @ x) / (y @ y)
"""
PAGE = "# Page {given=own}\n\n$\\rho \\ge 0$, and again $\\rho \\ge 0$.\n"


@pytest.mark.parametrize(
    ("old", "new", "location", "message", "code"),
    [
        ('r"\\rho"', '"\\rho"', f"{OWN}:1", "write each symbol as a raw", "invalid-notation"),
        (
            "SYMBOLS",
            'IMPLIED = ["z"]; SYMBOLS',
            f"{OWN}:1",
            "IMPLIED cannot be",
            "invalid-notation",
        ),
        ("share(x, y)", "share(x, ys)", "3", "nothing sets ys, which share needs", "no-value"),
        ("(y @ y)", "(y @ z)", "3", "rule for share raised NameError", "invalid-formula"),
    ],
)
def test_an_error_in_a_notation_names_its_cause(
    write, check_page, old, new, location, message, code
):
    write(OWN, SHARE.replace(old, new))
    diagnostic = check_page(PAGE)[0]
    assert diagnostic.startswith(f"{location}: ") and diagnostic.endswith(f"[{code}]")
    assert message in diagnostic


def test_a_notation_can_make_every_claim_one_about_several_predictors(write, list_errors):
    write(OWN, 'IMPLIED = ["p"]')
    claim = r"$\mathrm{RSE}^2 = \mathrm{RSS} / (n - 2)$"
    page = f"{claim}\n\n## Several {{given=own}}\n\n{claim}\n\nIf $p = 1${{suppose}}, {claim}."
    assert list_errors(page) == [(5, "counterexample")]


def test_a_declared_statement_is_counted_under_its_declared_spelling(write, course):
    write("docs/page.md", r"$H_0\colon\beta_1=0$ and $H_0 : \beta_1 = 0$")
    counts = course.check().counts
    assert counts["declared"] == counts[DECLARED_PREFIX + r"H_0: \beta_1 = 0"] == 2


def test_a_forgotten_given_is_one_diagnostic_that_names_the_notation(write, check_page):
    write(OWN, SHARE)
    (diagnostic,) = check_page(PAGE.replace(" {given=own}", ""))
    assert diagnostic.startswith("3: \\rho belongs to the notation own")
    assert diagnostic.endswith("[unknown-symbol]")


def test_a_notation_adds_data_sets_to_the_usual_ones(write, check_page, list_errors):
    page = "# Page {given=own}\n\n$\\sum_i w_i e_i^2 \\ge 0$, and $E[\\hat\\beta_1] = \\beta_1$.\n"
    symbols = 'SYMBOLS = {"w_i": "w"}\n'
    sampler = """
def samples(rng):
    for size in (4, 6):
        yield {"x": rng.normal(size=size), "y": rng.normal(size=size), "w": rng.uniform(1, 2, size)}
"""
    write(OWN, symbols)
    assert list_errors(page) == [(3, "no-value")]
    write(OWN, symbols + sampler)
    assert check_page(page) == []
    write(OWN, symbols + sampler.replace("1, 2", "-2, -1"))
    assert list_errors(page) == [(3, "counterexample")]


def test_a_snippet_that_contradicts_the_notation_is_one_diagnostic_at_its_line(write, check_page):
    write("snippets/slip.py", "x = [1, 2, 3]\ny = [2, 4, 7]\nb1 = 2.4\n")
    (diagnostic,) = check_page("# Page {given=slip}\n\n$\\bar x = 2$, $n - 2 = 1$, so $n - 2$.\n")
    assert diagnostic.startswith(
        "snippets/slip.py:3: slip sets b1 = 2.4, but its other values make it 2.5"
    )
    assert diagnostic.endswith("[conflicting-value]")


def test_rounding_noise_in_a_perfect_fit_is_zero(write, check_page, list_errors):
    write("snippets/exact.py", "x = [0.1, 0.2, 0.7]\ny = [0.3, 0.6, 2.1]\n")
    zeros = r"$\sum x_i e_i = 0$, $\mathrm{RSS} = 0$, $e_i = 0$, $\hat\beta_0 = 0$"
    assert check_page(f"# Page {{given=exact}}\n\n{zeros}\n") == []
    page = "# Page {given=exact}\n\n$\\mathrm{RSS} = 10^{-12}$\n"
    assert list_errors(page) == [(3, "false-relation")]


def test_a_code_span_can_be_cited_whole_or_for_its_number(write, check_page, list_errors):
    write("snippets/facts.toml", '[r]\nsource = "R"\nmodel = "lm(y ~ 0 + x)"\ndigits = 4\n')
    assert check_page("`lm(y ~ 0 + x)`{cite=r.model} and `digits = 4`{cite=r.digits}") == []
    page = "`lm(y ~ 1 + x)`{cite=r.model} and `digits = 5`{cite=r.digits}"
    assert list_errors(page) == [(1, "citation-mismatch")] * 2
