"""Which formulas are found, what prose changes, and how files are read."""

import pickle
import random
import re
from pathlib import Path

import pytest

from fitline.formula.macros import parse_macro_definitions
from fitline.lint import formulas, lint_files, lint_text, search
from fitline.markdown.sources import MAX_PAGE_BYTES

MISTAKE = r"\hat\beta_0 = \bar y + \hat\beta_1 \bar x"


def list_reports(diagnostics):
    return [(item.code, item.location.line) for item in diagnostics]


@pytest.mark.parametrize(
    "template",
    [
        "---\ntitle: Lines\n---\nSo $TEX$ here.",
        "\n\n\nPadded $ TEX $ maths, for $5 or $6.",
        "\n$$\n\nTEX\n\n$$ {#eq-intercept}",
        "\n\n\\[\nTEX\n\\]",
        "\n\n\\begin{equation}\nTEX (\\#eq:intercept)\n\\end{equation}",
        "\n\n```math\nTEX\n```",
        "\n\n```{math}\nTEX\n```",
        "\n```{note}\n\n$$TEX$$\n```",
        "\n\n> $$\n> TEX \\tag{by (1)}\n> $$",
        "\n\n\n| a | $TEX$ |",
    ],
)
def test_mistake_is_found_in_each_kind_of_markup(template):
    result = lint_text(template.replace("TEX", MISTAKE), "page.md")
    assert list_reports(result.diagnostics) == [("wrong-sign", 4)]


@pytest.mark.parametrize(
    "template", ["```{r}\n$TEX$\n```", "`$TEX$`", "<!-- $TEX$ -->", "~~~tex\n$$TEX$$\n~~~"]
)
def test_code_and_comments_are_not_linted(template):
    assert not lint_text(template.replace("TEX", MISTAKE), "page.md").counts


def test_code_is_never_run(tmp_path):
    marker = tmp_path / "marker"
    code = f"open({str(marker)!r}, 'w')"
    result = lint_text(f"```{{python}}\n{code}\n```\n$1 + 1 = `{{python}} {code}`$", "page.qmd")
    assert list_reports(result.skips) == [("not-parsed", 4)]
    assert not marker.exists()


def test_message_names_the_edit():
    (diagnostic,) = lint_text(f"${MISTAKE}$", "page.md").diagnostics
    advice = r"holds if the sign of \hat\beta_1 \bar x is changed"
    assert str(diagnostic) == f"page.md:1:25: {MISTAKE} is false, but {advice}"


@pytest.mark.parametrize(
    ("preamble", "macros"),
    [
        (r"$\newcommand{\slope}{\hat\beta_1}$", {}),
        (r"\newcommand{\slope}{\hat\beta_1}", {}),
        ("", {"slope": r"\hat\beta_1"}),
    ],
)
def test_macros_are_expanded(preamble, macros):
    text = preamble + "\n\n" + r"$\hat\beta_0 = \bar y + \slope \bar x$"
    result = lint_text(text, "page.md", parse_macro_definitions(macros))
    assert list_reports(result.diagnostics) == [("wrong-sign", 3)]


@pytest.mark.parametrize(
    "template", ["A common mistake is to write $TEX$.", "The formula $TEX$ is wrong."]
)
def test_mistake_that_the_text_points_out_is_skipped(template):
    result = lint_text(template.replace("TEX", MISTAKE), "page.md")
    assert (result.diagnostics, list_reports(result.skips)) == ([], [("disclaimed", 1)])


@pytest.mark.parametrize(("prose", "count"), [("Rearranging gives", 1), ("Now suppose that", 0)])
def test_new_assumption_is_not_a_step(prose, count):
    text = f"$$3u + 2q = 7z$$\n{prose}\n$$2q = 7z + 3u$$"
    assert lint_text(text, "page.md").counts["refuted"] == count


def test_mistake_that_is_carried_forward_is_reported_once():
    text = r"""$$\sum (y_i - a - b x_i) = 0$$
$$\sum y_i - na + b \sum x_i = 0$$
$$na = \sum y_i + b \sum x_i$$
$$a = \bar y + b \bar x$$"""
    result = lint_text(text, "page.md")
    assert list_reports(result.diagnostics) == [("wrong-sign", 2)]
    assert list_reports(result.skips) == [("after-mistake", 3), ("after-mistake", 4)]


@pytest.mark.parametrize(("sign", "outcome"), [("-", "executed"), ("+", "refuted")])
def test_symbol_may_be_defined_after_its_use(sign, outcome):
    text = (
        rf"$$\hat\beta_0 = \sum (1/n {sign} \bar x k_i) y_i$$ where $k_i = (x_i - \bar x)/S_{{xx}}$"
    )
    assert lint_text(text, "page.md").counts == {outcome: 1, "skipped": 1}


def test_inline_formula_does_not_continue_across_prose():
    result = lint_text("We have $2 + 2 = 4$, and the count $= 3 + 4$.", "page.md")
    assert result.counts == {"executed": 1, "skipped": 1}


@pytest.mark.parametrize(
    "tex",
    ["{ a = b", "a = b = " + "c + " * 2000 + "c", r"a = \begin{tikzcd} b \end{tikzcd} = \foo"],
    ids=["unclosed", "long", "unknown"],
)
def test_unreadable_relations_are_counted_as_skipped(tex):
    result = lint_text(f"$${tex}$$", "page.md")
    assert set(result.counts) == {"skipped"}
    assert {skip.code for skip in result.skips} == {"not-parsed"}


def test_long_chain_of_definitions_is_skipped_without_recursion_error():
    definitions = "".join(f"$g_{{{n + 100}}} = 2 g_{{{n + 99}}}^2 q$ " for n in range(30))
    result = lint_text(definitions, "page.md")
    assert result.counts == {"skipped": 30}


def test_relations_beyond_the_step_limit_of_a_file_are_skipped(monkeypatch):
    monkeypatch.setattr(search, "MAX_STEPS_PER_TEXT", 1)
    result = lint_text("$a(b + c) = ab + ac$\n$a(b - c) = ab - ac$", "page.md")
    assert list_reports(result.skips) == [("step-limit", 2)]


@pytest.mark.parametrize("seed", range(10))
def test_damaged_tex_gives_consistent_counts(seed):
    rng = random.Random(seed)
    lines = Path(__file__).with_name("verified.txt").read_text().splitlines()
    tokens = re.findall(r"\\[a-zA-Z]+|\S", " ".join(lines))
    displays = []
    for line in rng.sample(lines, 6):
        damaged = re.findall(r"\\[a-zA-Z]+|\S", line.replace(";;", r"\\"))
        damaged[rng.randrange(len(damaged))] = rng.choice(tokens)
        displays.append(f"$${' '.join(damaged)}$$")
    result = lint_text("\n\n".join(displays), "page.md")
    assert result.counts["refuted"] == len(result.diagnostics)
    assert result.counts["skipped"] == len(result.skips)
    assert all(skip.message and skip.code for skip in result.skips)


def test_files_give_one_result_however_they_are_saved(tmp_path):
    text = f"# Café\n\n$$\n{MISTAKE}\n$$\n\n$n = 5$ and $2 + 2 = 4$\n"
    contents = {"lf.md": text, "crlf.qmd": "\ufeff" + text.replace("\n", "\r\n")}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content.encode())
    result = lint_files([tmp_path / name for name in [*contents, "lf.md"]])
    assert list_reports(result.diagnostics) == [("wrong-sign", 4)] * 2
    assert list_reports(result.skips) == [("assumption", 7)] * 2
    assert result.counts == {"executed": 2, "refuted": 2, "skipped": 2}
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("a\ncafé".encode("cp1252"), ("invalid-encoding", 2)),
        ("café".encode("utf-16"), ("invalid-encoding", 1)),
        (b" " * (MAX_PAGE_BYTES + 1), ("limit-exceeded", 1)),
        (None, ("unreadable-file", 1)),
    ],
    ids=["cp1252", "utf-16", "oversized", "missing"],
)
def test_file_that_cannot_be_read_gets_a_diagnostic(tmp_path, data, expected):
    path = tmp_path / "page.md"
    if data:
        path.write_bytes(data)
    assert list_reports(lint_files([path]).diagnostics) == [expected]


def test_display_that_ends_with_an_equals_sign_continues_in_the_next():
    result = lint_text(
        "$$(a + b)^2 = $$\n\n$$a(a + b) + b(a + b) =$$\n\n$$a^2 - 2ab + b^2$$", "a.md"
    )
    assert (result.counts["executed"], list_reports(result.diagnostics)) == (1, [("wrong-sign", 5)])


def test_message_quotes_whole_font_commands():
    tex = r"\mathbf{X}^T \mathbf{e} = \mathbf{X}^T \mathbf{y} + \mathbf{X}^T \mathbf{H} \mathbf{y}"
    (diagnostic,) = lint_text(f"${tex}$", "page.md").diagnostics
    assert diagnostic.message.startswith(f"{tex} is false")


def test_macros_beyond_the_expansion_limit_of_a_file_are_skipped(monkeypatch):
    monkeypatch.setattr(formulas, "MAX_EXPANSION_PER_TEXT", 1)
    macros = parse_macro_definitions({"s": "1 + 1 + 1"})
    result = lint_text("$\\s = 3$\n$\\s = 3$", "page.md", macros)
    assert (result.counts["executed"], list_reports(result.skips)) == (1, [("not-parsed", 2)])


def test_fitted_function_in_a_moment_is_not_read_at_a_training_point():
    error = r"(f(x) - \hat f(x))"
    text = rf"""$y = f(x) + \epsilon$ and $\hat y = \hat f(x)$, so
$$E[\epsilon^2 + 2\epsilon{error} + {error}^2] = E[\epsilon^2] + E[{error}^2]$$"""
    assert lint_text(text, "page.md").diagnostics == []


def test_arg_min_is_verified_by_the_formula_that_follows_it():
    text = r"""$$v = \arg\min_w \|Xw - y\|^2 + \lambda \|w\|^2$$
$$v = (X^T X + \lambda I)^{-1} X^T y$$"""
    assert list_reports(lint_text(text, "page.md").skips) == [("definition", 2)]
