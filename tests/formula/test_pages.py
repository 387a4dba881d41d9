"""Formulas on real pages, where the verifier chooses the samples."""

import pytest

RIDGE = r"$\hat\beta(\lambda) = (X^TX + \lambda I)^{-1}X^Ty${define}"
LOSS = r"$J(\beta) = \frac{1}{2n}\lVert X\beta - y \rVert_2^2${define}"


@pytest.mark.parametrize(
    "markdown",
    [
        RIDGE + r" Then $\lim_{\lambda \downarrow 0} \hat\beta(\lambda) = \hat\beta$.",
        LOSS + r" Then $\nabla J(\beta) = \partial J / \partial\beta = X^T (X\beta - y) / n$.",
        r"$\operatorname{rank}(X^TX) = p + 1$ and $\det(I - H) = 0$",
        r"If $p = 1${suppose}, then $\det(X^TX) = n S_{xx}$.",
        r"If $\beta_1 = 0${suppose}, then $t \sim t_{n-2}$ and $F \sim F_{1, n-2}$.",
        r"$\Phi(1.96) \approx 0.975$ and $\sum_{k=0}^\infty r^{2k} = 1 / (1 - r^2)$",
        r"The signs $\det$, $\int$, $\lim$, $\Gamma$, $\Phi$, $\Sigma$ and $V(\cdot)$.",
        r"$X^TX = \begin{pmatrix} 5 & 15 \\ 15 & 55 \end{pmatrix}${given=five_points}",
    ],
)
def test_true_statement_is_accepted(markdown, check_page):
    assert check_page(markdown) == []


@pytest.mark.parametrize(
    ("markdown", "expected_code"),
    [
        (r"$\operatorname{tr}(\mathbf H) = 2$", "counterexample"),  # true with one predictor
        (r"$\mathrm{RSS} / \sigma^2 \sim \chi^2_{n-1}$", "counterexample"),
        (r"$H \mathbf y = \mathbf y H$", "shape-mismatch"),
        (r"$\int_1^\infty \frac1x dx \ne 0$", "no-convergence"),
        (r"$\lim_{n \to \infty} (-1)^n = 1${wrong}", "no-convergence"),
        (r"$\sum_{k=0}^\infty \sigma^k = 1 / (1 - \sigma)$", "no-convergence"),
    ],
)
def test_false_statement_is_reported(markdown, expected_code, check_page):
    (diagnostic,) = check_page(markdown)
    assert diagnostic.startswith("1: ") and diagnostic.endswith(f"[{expected_code}]")


@pytest.mark.parametrize(
    ("tex", "expected_suggestion"),
    [(r"\mathrm{RRS}", r"\mathrm{RSS}"), (r"\text{OLS}", None), (r"\Psi", None), ("s", None)],
)
def test_only_a_close_symbol_is_suggested(tex, expected_suggestion, check_page):
    (diagnostic,) = check_page(f"${tex} = n$")
    assert diagnostic.startswith("1: ") and diagnostic.endswith("[unknown-symbol]")
    assert (
        diagnostic.partition("Did you mean ")[2].partition("?")[0] or None
    ) == expected_suggestion


def test_notation_file_in_the_guide_works(check_page, write, root):
    guide = (root / "guide/notation.md").read_text("utf-8")
    write("snippets/notation/ridge.py", guide.split("```python\n")[1].split("```")[0])
    assert check_page(r"$\tilde\beta = S_{xy} / (S_{xx} + \lambda)${given=ridge}") == []
    (diagnostic,) = check_page(r"$\tilde\beta = S_{xy} / (S_{xx} - \lambda)${given=ridge}")
    assert diagnostic.startswith("1: ") and diagnostic.endswith("[counterexample]")


def test_message_quotes_bold_symbols_whole(check_page):
    tex = r"\mathbf X^\top \mathbf{y} = \boldsymbol{\hat\beta}"
    (diagnostic,) = check_page(f"${tex}$")
    assert diagnostic.startswith(f"1: {tex} ") and diagnostic.endswith("[counterexample]")
