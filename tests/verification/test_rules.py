"""The checking rules, each with the formulas that it accepts and rejects."""

import pytest

from fitline.claims import Claim
from fitline.diagnostics import SourceLocation
from fitline.verification.context_resolver import ContextResolver
from fitline.verification.page_verifier import verify_page_claims

LOCATION = SourceLocation("page.md", 7)
FIVE = "five_points"
AT_MINIMUM = {"at": "least_squares"}
SCORE = r"\sum (y_i - \beta_0 - \beta_1 x_i)"


@pytest.fixture(scope="module")
def check_formula(real_project):
    """The diagnostics of one formula, with the course's own examples and notations."""
    resolver = ContextResolver(real_project.root, real_project.snippets)

    def list_diagnostics(tex, given="", annotations=None, suppose=(), define=()):
        texts = [("suppose", item) for item in suppose] + [("define", item) for item in define]
        premises = tuple(Claim("formula", text, LOCATION, {name: ""}) for name, text in texts)
        claim = Claim(
            "formula", tex, LOCATION, annotations or {}, (tuple(given.split()),), premises
        )
        return verify_page_claims([claim], resolver).diagnostics

    return list_diagnostics


def assert_error(diagnostics, code, text=""):
    assert [(item.location.line, item.code) for item in diagnostics] == [(LOCATION.line, code)]
    assert text in diagnostics[0].message


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (
            r"\mathrm{RSS} = \sum_i (y_i - \hat\beta_0 + \hat\beta_1 x_i)^2",
            r"\mathrm{RSS} = \sum_i (y_i - (\hat\beta_0 + \hat\beta_1 x_i))^2",
        ),
        (
            r"\hat\beta_1 = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)}",
            r"\hat\beta_1 = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)^2}",
        ),
        (
            r"\mathrm{TSS} = \sum_{i=0}^n (y_i - \bar y)^2",
            r"\mathrm{TSS} = \sum_{i=1}^n (y_i - \bar y)^2",
        ),
        (r"\mathrm{RSS} = \sum_i (y_i - \hat y)^2", r"\mathrm{RSS} = \sum_i (y_i - \hat y_i)^2"),
        (r"\hat\beta_1 = R^2", r"r^2 = R^2"),
        (r"R^2 = 1 - \mathrm{RSS} / S_{xy}", r"R^2 = 1 - \mathrm{RSS} / S_{yy}"),
    ],
)
@pytest.mark.parametrize("given", ["", FIVE])
def test_an_error_fails_and_its_correction_passes_even_in_the_example(
    check_formula, wrong, right, given
):
    is_index_error = "{i=0}" in wrong or r"\hat y)" in wrong
    is_coincidence = "R^2" in wrong
    fails_on_given_data = is_index_error or (given and not is_coincidence)
    code = "false-relation" if fails_on_given_data else "counterexample"
    assert_error(check_formula(wrong, given), code)
    assert not check_formula(right, given)
    assert not check_formula(wrong, given, {"wrong": ""})
    assert_error(check_formula(right, given, {"wrong": ""}), "wrong-but-true", "marked as wrong")


@pytest.mark.parametrize(
    ("tex", "expected_message", "code"),
    [
        (r"\hat\beta_0 = 2.3", "so write 2.2", "false-relation"),
        (r"\hat\beta_0 = 4 - 0.7 \times 3 = 2.2", "0.6 in place of 0.7", "false-relation"),
        (r"\hat y = 2.3 + 0.6x", "2.2 in place of 2.3", "false-relation"),
        (r"\mathrm{RSE} = \sqrt{2.5 / 3}", "2.4 in place of 2.5", "false-relation"),
        (r"\mathrm{RSE} \approx 0.849", "it is 0.894427…, so write 0.894", "false-relation"),
        (r"\mathrm{RSE} = 0.894", r"so write \approx 0.894", "false-relation"),
        (r"r^2 = 0.7746^2", "the right is 0.600005", "false-relation"),
        (r"t \approx 0.6 / 0.28 \approx 2.14", "so write 2.12", "false-relation"),
        (
            r"t^* \mathrm{SE}(\hat\beta_1) \approx 3.183 \times 0.2828",
            "so write 3.182",
            "wrong-operand",
        ),
        (r"x - \bar x = (-2, -1, 0, 1, 3)", "for term 5, it is 2", "false-relation"),
        (r"x = (1, 2, 3, 4)", "differ in length", "false-relation"),
        (r"6 / 10 = 0.6", "tied to nothing", "untied-arithmetic"),
        (r"\hat\beta_1 = R^2", "{coincidence}", "counterexample"),
        (r"\mathrm{RRS} = 2.4", r"Did you mean \mathrm{RSS}?", "unknown-symbol"),
        (r"\sigma = 1", "has no value here", "no-value"),
        (r"R^2 = 61\%", "so write 60%", "false-relation"),
    ],
)
def test_a_diagnostic_in_the_example_says_what_is_right(check_formula, tex, expected_message, code):
    assert_error(check_formula(tex, FIVE), code, expected_message)


@pytest.mark.parametrize(
    "tex",
    [
        r"\hat y = 2.2 + 0.6x",
        r"x_i - \bar x = (-2, -1, 0, 1, 2)",
        r"(\bar x, \bar y) = (3, 4)",
        r"r^2 \approx 0.7746^2",
        r"\mathrm{RSE} = 0.8944\ldots",
        r"0.894 \approx \mathrm{RSE}",
        r"\hat\beta_1 = 0.6\text{ marks per hour}",
        r"\mathrm{RSS} = e_1^2 + \cdots + e_5^2 = 2.4",
        r"L(2.2, 0.6, 0.048) \approx 2.78 \times 10^{-10}",
        r"\hat\beta_1 \pm t^* \mathrm{SE}(\hat\beta_1) \approx (-0.30, 1.50)",
        r"\text{p-value} > 0.05",
    ],
)
def test_ordinary_working_passes_in_the_example(check_formula, tex):
    assert check_formula(tex, FIVE) == []


def test_a_false_general_claim_shows_its_data(check_formula):
    assert_error(
        check_formula(r"\hat\beta_1 = r"), "counterexample", "is not true in general: with x = ("
    )


def test_equality_has_no_absolute_floor(check_formula):
    assert_error(check_formula(r"L(2.2, 0.6, 0.01) = 0", FIVE), "false-relation")
    assert_error(check_formula(r"10^{-30} = 2 \times 10^{-30}"), "counterexample")
    assert not check_formula(r"0.1 + 0.2 - 0.3 = 0")


def test_true_arithmetic_must_be_about_its_quantity(check_formula):
    assert not check_formula("6 / 10 = 0.6", FIVE, {"is": "b1"})
    assert_error(check_formula("6 / 10 = 0.6", FIVE, {"is": "b0"}), "false-relation")
    assert_error(check_formula("0.6", FIVE, {"is": "0.6"}), "invalid-target", "no quantity")


def test_a_coincidence_must_be_one(check_formula):
    assert not check_formula(r"\hat\beta_1 = R^2", FIVE, {"coincidence": ""})
    assert_error(check_formula(r"r^2 = R^2", FIVE, {"coincidence": ""}), "needless-coincidence")
    assert_error(check_formula(r"\hat\beta_0 = R^2", FIVE, {"coincidence": ""}), "false-relation")


def test_a_condition_holds_at_its_solution_and_fails_nearby(check_formula):
    derivative = r"\partial\mathrm{RSS} / \partial\beta_0"
    assert not check_formula(f"{derivative} = -2 {SCORE} = 0", annotations=AT_MINIMUM)
    assert_error(check_formula(f"{derivative} = 0"), "counterexample")
    assert_error(
        check_formula(f"{derivative} = 1", annotations=AT_MINIMUM),
        "counterexample",
        "at its solution",
    )
    assert_error(
        check_formula(r"\sum e_i = 0", annotations=AT_MINIMUM),
        "needless-condition",
        "away from the solution",
    )


@pytest.mark.parametrize("ending", ["", " = 0"])
def test_a_wrong_sign_cannot_hide_where_both_sides_vanish(check_formula, ending):
    tex = rf"\partial\mathrm{{RSS}} / \partial\beta_0 = 2 {SCORE}{ending}"
    assert_error(check_formula(tex, annotations=AT_MINIMUM), "not-an-identity", "differ nearby")


def test_a_supposition_fixes_a_value(check_formula):
    assert_error(check_formula("n - p - 1 = n - 2"), "counterexample")
    assert not check_formula("n - p - 1 = n - 2", suppose=["p = 1"])
    assert not check_formula(r"\hat y = 5.8", FIVE, suppose=["x = 6"])
    assert_error(check_formula(r"\hat y = 5.8", FIVE, suppose=["x = 7"]), "false-relation")
    assert not check_formula(r"\hat\beta_0 = \bar y", suppose=[r"\bar x = 0"])
    assert not check_formula(r"r = \sqrt{R^2}", suppose=[r"\hat\beta_1 > 0"])


def test_errors_are_uncorrelated_only_for_different_points(check_formula):
    assert not check_formula(r"\mathrm{Cov}(\epsilon_i, \epsilon_j) = 0 \text{ for } i \ne j")
    assert_error(check_formula(r"\mathrm{Cov}(\epsilon_i, \epsilon_j) = 0"), "counterexample")


def test_a_definition_cannot_replace_a_check(check_formula):
    assert not check_formula("g'(x) = 2x - 4", define=["g(x) = x^2 - 4x + 7"])
    assert_error(check_formula("g'(x) = 2x + 4", define=["g(x) = x^2 - 4x + 7"]), "counterexample")
    assert_error(
        check_formula(r"\mathrm{RSS} = \sum e_i", annotations={"define": ""}),
        "counterexample",
        "already has a meaning",
    )
    assert_error(
        check_formula("x = x + 1", annotations={"define": ""}), "invalid-definition", "itself"
    )


def test_a_formula_with_no_relation(check_formula):
    assert not check_formula(r"\hat\beta_1")
    assert not check_formula(r"\sigma^2")
    assert_error(check_formula(r"\hat\gamma"), "unknown-symbol")
    assert_error(check_formula("n - 2"), "untied-expression", "tied to nothing")
    assert not check_formula("n - 2", annotations={"is": r"\mathrm{df}"})


def test_what_is_wrong_on_purpose_must_be_readable_and_explained(check_formula):
    wrong_annotation = {"wrong": r"\mathrm{RSE}"}
    assert_error(
        check_formula(r"\sqrt{(2", FIVE, wrong_annotation), "invalid-formula", "never closed"
    )
    assert_error(
        check_formula(r"\gamma", FIVE, wrong_annotation), "unknown-symbol", "not in the notation"
    )
    assert_error(check_formula("0.693", FIVE, wrong_annotation), "untied-mistake", "to the mistake")
    assert not check_formula("0.693", FIVE, wrong_annotation | {"is": "rmse"})
    assert_error(check_formula("0.694", FIVE, wrong_annotation | {"is": "rmse"}), "false-relation")
    assert_error(check_formula("0.894", FIVE, wrong_annotation | {"is": "rse"}), "wrong-but-true")


def test_what_cannot_be_executed_must_match_its_declaration(check_formula):
    assert not check_formula(r"\varepsilon_i \sim \mathcal{N}\left(0,\,\sigma^2\right).")
    assert_error(check_formula(r"\epsilon_i \sim U(0, \sigma)"), "not-executable", "DECLARED")
    assert_error(check_formula(r"E[\mathrm{RSE}] = \sigma"), "invalid-formula", "polynomial")


def test_an_expectation_cannot_be_conditioned_on_the_response(check_formula):
    assert_error(check_formula(r"E[\epsilon_i \mid y_i] = 0"), "invalid-formula", "only the inputs")


def test_a_relation_is_never_a_label(check_formula):
    assert_error(check_formula(r"\hat\beta_1 = 7", annotations={"label": ""}), "labelled-relation")


def test_a_label_under_a_brace_is_checked(check_formula):
    assert not check_formula(
        r"\mathrm{TSS} = \mathrm{ESS} + \underbrace{\sum e_i^2}_{\mathrm{RSS}}"
    )
    assert_error(
        check_formula(r"\mathrm{TSS} = \mathrm{ESS} + \underbrace{\sum e_i^2}_{\mathrm{ESS}}"),
        "counterexample",
    )


def test_printed_inputs_are_intervals(check_formula):
    assert not check_formula(r"t_0 \approx -1203 / 391.8 \approx -3.069", "income_fit")
    assert not check_formula("F = t^2", "income_fit")
    assert_error(check_formula(r"t_0 \approx -1204 / 391.8", "income_fit"), "wrong-operand")
    assert_error(check_formula(r"\mathrm{RSE} \approx 1528", "income_fit"), "false-relation")


def test_a_citation_matches_its_one_entry(check_formula):
    assert not check_formula(r"\mathrm{RSE} = 3.26", annotations={"cite": "islp.rse"})
    assert_error(
        check_formula("3.62", annotations={"cite": "islp.rse"}), "citation-mismatch", "write 3.26"
    )
    assert_error(check_formula("R^2 = 3.26", annotations={"cite": "islp.rse"}), "citation-mismatch")
    assert_error(
        check_formula("3.26", annotations={"cite": "islp.res"}),
        "unknown-fact",
        "did you mean islp.rse?",
    )


def test_an_index_shadows_a_symbol_in_the_exams_notation(check_formula):
    assert not check_formula(r"\bar Y = \frac1N \sum_{n=1}^N Y_n", "exam")
    assert_error(check_formula(r"\bar Y = \frac1N \sum_{n=1}^N Y_n"), "unknown-symbol")


@pytest.mark.parametrize(
    ("tex", "code"),
    [
        (r"t \approx 0.5 / 0.2 \approx 2.12", "false-relation"),
        (r"\mathrm{RSE} \approx \sqrt{2.4 / 3.1} \approx 0.894", "false-relation"),
        (r"\hat\beta_0 \approx 4 - 0.6 \times 3.1 \approx 2.2", "false-relation"),
        (r"t^* \approx 3.18 < 3.181", "false-relation"),
        (r"S_{xy} = \sum_{i=1}^5 (y_i - \bar y)^2", "counterexample"),
        (r"\hat\beta_1 \approx S_{yy} / S_{xx}", "counterexample"),
        (r"\text{Adjusted } R^2 = 0.6", "unknown-symbol"),
        (r"\mathrm{RSS} = 2.4\,\mathrm{SST}", "false-relation"),
        (r"\hat y_1 = 2.2 + 0.6\,\text{size}", "unknown-symbol"),
        (r"R^2 = 0.6\,\text{\%}", "false-relation"),
    ],
)
def test_an_error_cannot_hide_in_rounding_a_coincidence_or_a_word(check_formula, tex, code):
    assert_error(check_formula(tex, FIVE), code)


def test_a_supposition_is_not_tested_on_one_data_set(check_formula):
    assert_error(check_formula("r = 1", suppose=["n = 2"]), "counterexample")
    assert_error(check_formula(r"\mathrm{df} = 5", suppose=["p = 2"]), "counterexample")
    assert not check_formula(r"\bar x = \frac{1}{10} \sum x_i", suppose=["n = 10"])


def test_a_premise_cannot_overwrite_what_is_known(check_formula):
    assert_error(
        check_formula("n = 7", FIVE, {"suppose": ""}),
        "conflicting-supposition",
        "n is 5 for five_points",
    )
    assert_error(
        check_formula("r = S_{xy} / S_{xx}", annotations={"define": ""}),
        "counterexample",
        "already has a meaning",
    )
    assert not check_formula(r"s^2 = \mathrm{RSE}^2", define=[r"s^2 = \mathrm{RSS} / (n - 2)"])
