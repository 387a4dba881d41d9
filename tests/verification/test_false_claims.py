"""Each kind of false statement that a weaker checker would pass, next to its correction."""

import pytest

EXAMPLE = "## Example {given=five_points}\n\n"


@pytest.mark.parametrize(
    ("code", "false_text", "true_text"),
    [
        ("counterexample", r"$S_{xy} \le S_{yy}$", r"$S_{xy}^2 \le S_{xx} S_{yy}$"),
        (
            "counterexample",
            r"$L(\beta_0, \beta_1, \sigma^2) < 1$",
            r"$L(\beta_0, \beta_1, \sigma^2) > 0$",
        ),
        ("counterexample", "$t^* < 5$", "$t^* > 0$"),
        ("counterexample", "$t^* > 1.98$", "$t^* > 1.95$"),
        ("counterexample", "$t^* > 1.96$", r"$t^* > t_{0.9, n - 2}$"),
        ("counterexample", r"$n \le 1000$", r"$n \ge p + 1$"),
        ("counterexample", r"$p \le 8$", r"$p \ge 1$"),
        ("counterexample", r"$\mathrm{RMSE} \le \mathrm{TSS}$", r"$\mathrm{RMSE} \le s_y$"),
        ("counterexample", r"$\sqrt{(n-4)^2} = n - 4$", r"$\sqrt{(n-4)^2} = |n - 4|$"),
        (
            "counterexample",
            r"If $\bar x = 0${suppose}, $\hat\beta_1 \ge 0$.",
            r"If $\bar x = 0${suppose}, $\hat\beta_0 = \bar y$.",
        ),
        (
            "counterexample",
            r"If $\hat\beta_1 = 0${suppose}, $\sum_i (x_i - \bar x)^3 = 0$.",
            r"If $\hat\beta_1 = 0${suppose}, $S_{xy} = 0$.",
        ),
        (
            "counterexample",
            r"$$\begin{aligned} \sum_i e_i &= 0 & \mathrm{RSS} &= 0 \end{aligned}$$",
            r"$$\begin{aligned} \sum_i e_i &= 0 & \sum_i x_i e_i &= 0 \end{aligned}$$",
        ),
        (
            "counterexample",
            r"$\mathrm{Var}(\hat\beta_1) = \sigma^2 S_{xx}${define}",
            r"$\mathrm{Var}(\hat\beta_1) = \sigma^2 / S_{xx}${define}",
        ),
        (
            "counterexample",
            r"$E[\mathrm{RSS}] = n\sigma^2${define}",
            r"$E[\mathrm{RSS}] = (n - 2)\sigma^2${define}",
        ),
        (
            "shape-mismatch",
            r"$\mathbf H \mathbf y = \mathbf y \mathbf H$",
            r"$(\mathbf H \mathbf y)^\top = \mathbf y^\top \mathbf H$",
        ),
        (
            "excess-precision",
            r"$\int_0^1 u^2 du \approx 0.333333333334$",
            r"$\int_0^1 u^2 du \approx 0.3333$",
        ),
        (
            "excess-precision",
            r"$\sum_{k=1}^\infty 1/k^2 \approx 1.64493406$",
            r"$\sum_{k=1}^\infty 1/k^2 \approx 1.64493$",
        ),
        ("counterexample", r"$1/3 \approx 0.333333333334$", r"$1/3 \approx 0.333333333333$"),
    ],
)
def test_a_false_general_claim_fails_and_its_correction_passes(
    list_errors, code, false_text, true_text
):
    assert list_errors(f"## True\n\n{true_text}\n\n## False\n\n{false_text}\n") == [(7, code)]


def test_a_plain_letter_for_a_matrix_is_not_multiplied_elementwise(list_errors, write):
    write("snippets/notation/default.py", 'SYMBOLS = {"H": "hat_matrix"}')
    page = "$H^2 = H$\n\n$H H^{-1} = 1$\n\n$H \\mathbf y = \\mathbf y H$\n"
    assert list_errors(page) == [(3, "false-relation"), (5, "shape-mismatch")]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("R² = RSS / TSS", "plain-text-relation"),
        ("RSS = 6{is=tss}", "plain-text-relation"),
        ("It explains {{ r2 }}%.", "unchecked-percent"),
        ("It explains {{ r2 }} per cent.", "unchecked-percent"),
    ],
)
def test_prose_cannot_change_the_meaning_of_a_checked_number(list_errors, text, code):
    assert list_errors(EXAMPLE + text) == [(3, code)]


@pytest.mark.parametrize(
    ("text", "is_true"),
    [
        ("In 2000{is=year}.", False),
        ("In $2000${is=year}.", False),
        ("Exactly 2000{is=homes} were sold.", False),
        ("It costs 100{is=price}.", False),
        ("It costs 150{is=price}.", False),
        ("| Homes {is=homes} |\n|---|\n| 2,400 |", False),
        ("About 2,500{is=homes} were sold.", False),
        ("It costs 149{is=price}.", True),
        ("It costs about 150{is=price}.", True),
        ("Roughly 2,400{is=homes} were sold.", True),
        (r"So $\text{homes} \approx 2400$.", True),
    ],
)
def test_trailing_zeros_are_padding_only_in_an_approximation(list_errors, write, text, is_true):
    write("snippets/town.py", "year, homes, price = 2024, 2449, 149.3\n")
    errors = list_errors("## Town {given=town}\n\n" + text)
    assert errors == ([] if is_true else [(3 + text.count("\n"), "false-relation")])


def format_question(target, key, distractor):
    return (
        f'!!! question "Which" {{#which given=five_points is="{target}"}}\n    Which is it?\n\n'
        f"    - [x] {key}\n    - [ ] {distractor}\n      > No.\n\n    ??? answer\n        Add.\n"
    )


@pytest.mark.parametrize(
    ("target", "key", "distractor", "errors"),
    [
        ("rss", "2.4", "6{is=tss}", []),
        ("rss", "6{is=tss}", "2.4{is=rss}", [(4, "false-relation"), (5, "wrong-but-true")]),
        (
            "rss",
            "RSS is 6{is=tss}",
            "RSS is 2.4{is=rss}",
            [(4, "false-relation"), (5, "wrong-but-true")],
        ),
        (
            "rss",
            r"$\mathrm{TSS} = 6$",
            r"$\mathrm{RSS} = 2.4$",
            [(4, "false-relation"), (5, "wrong-but-true")],
        ),
        ("rss", "2.4", "7", [(5, "untied-mistake")]),
        ("rss", "2.4", "7{label}", [(5, "unchecked-option")]),
        ("b1", "1", "2.2{is=b0}", [(4, "false-relation")]),
        ("rse", "0.894", r"$\sqrt{\mathrm{RSS} / n}${is=rmse}", []),
        ("rse", "0.894", r"$\sqrt{\mathrm{RSS} / n}$", [(5, "untied-mistake")]),
        ("rse", "0.894", r"$\sqrt{\mathrm{RSS} / 7}${is=rmse}", [(5, "false-relation")]),
        ("rse", "0.894", r'$2 r${is="2 r"}', [(5, "untied-mistake")]),
    ],
)
def test_an_option_is_held_to_its_question_and_names_its_mistake(
    list_errors, target, key, distractor, errors
):
    assert list_errors(format_question(target, key, distractor)) == errors


@pytest.mark.parametrize(
    "code", ['print("slope", -0.7)', 'print("RSS {}".format(2.5))', 'print("RSS %.1f" % 2.5)']
)
def test_a_snippet_cannot_print_a_constant_as_a_result(check_page, write, code):
    write("snippets/constant.py", f"import math\n\n{code}\n")
    [diagnostic] = check_page("{{ output constant }}\n")
    assert diagnostic.startswith("snippets/constant.py:3: ")
    assert diagnostic.endswith("[typed-constant]")
