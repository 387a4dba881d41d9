import pytest


def list_claims(page):
    assert page.diagnostics == []
    return [(claim.text, dict(claim.annotations)) for claim in page.claims]


@pytest.mark.parametrize(
    "maths", ["$x_i$", "$$x_i$$", r"\(x_i\)", r"\[ x_i \]", "$ x_i $", "$`x_i`$"]
)
def test_each_delimiter_gives_the_tex_at_its_column(parse_page, maths):
    (claim,) = parse_page(f"First line.\nSee {maths} here.").claims
    assert (claim.text, claim.location.line) == ("x_i", 2)
    assert claim.location.column == 5 + maths.index("x")


def test_a_formula_keeps_its_lines_as_they_stand_in_the_file(parse_page):
    (claim,) = parse_page("!!! note\n    $$\n    a\n    - b\n      + c\n    $$\n").claims
    assert (claim.text, claim.location.line, claim.location.column) == (
        "a\n    - b\n      + c",
        3,
        5,
    )


def test_a_row_break_with_a_gap_does_not_open_a_display(parse_page):
    assert list_claims(parse_page(r"\[a \\[2pt] b\]")) == [(r"a \\[2pt] b", {})]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("0.6{is=b1}", ("0.6", {"is": "b1"})),
        ("**0.6**{is=b1}", ("0.6", {"is": "b1"})),
        ("[0.6](other2.md#a3){is=b1}", ("0.6", {"is": "b1"})),
        ("0.6{: is = b1 }", ("0.6", {"is": "b1"})),
        ("2mg{cite=a.b}", ("2", {"cite": "a.b"})),
        ("`RSE: 3.26`{cite=book.rse}", ("RSE: 3.26", {"cite": "book.rse"})),
        (r'2.4{is="\mathrm{RSS} / (n - 4)"}', ("2.4", {"is": r"\mathrm{RSS} / (n - 4)"})),
        (r"2.4{is=\mathrm{RSS}}", ("2.4", {"is": r"\mathrm{RSS}"})),
        ("2.4{is=“rss”}", ("2.4", {"is": "rss"})),
        ("$y${wrong is='f(x)'}", ("y", {"wrong": "", "is": "f(x)"})),
        ("$$x = 0$$ {at=least_squares}", ("x = 0", {"at": "least_squares"})),
    ],
)
def test_annotations_go_to_what_they_follow(parse_page, markdown, expected):
    assert list_claims(parse_page(markdown)) == [expected]


@pytest.mark.parametrize(
    ("markdown", "column", "cause"),
    [
        ("It costs $5-$10.", 10, r"for money, write \$"),
        ("From $5 to $10.", 6, r"for money, write \$"),
        ("It costs $5, and $x$ is small.", 10, r"for money, write \$"),
        ("The slope $b_1 is steep.", 11, "never closed"),
        ("Both $x and $y$ matter.", 6, "never closed"),
        ("$$x\n\nMore.", 1, "before any blank line"),
        (r"See \(x", 5, r"end the maths with \)"),
        (r"The slope \beta is steep.", 11, "raw TeX"),
        ("5{lable}", 2, "did you mean label?"),
        ("5 {label}", 3, "straight after"),
        ("words{is=b1}", 6, "straight after"),
        ("5{suppose}", 2, "it goes on a formula"),
        ("5{is}", 2, "needs a value"),
        ("5{label=yes}", 2, "takes no value"),
        ("5{is=n is=p}", 2, "twice"),
        ('5{is="n}', 2, "cannot be parsed"),
        ("5{given=five_pionts}", 1, "did you mean five_points?"),
        ("A {{ rse", 3, "never closed"),
        ("So $x = {{ rse:.2f }}$", 4, "outside maths only"),
        ("See {{ snippet five_points }}", 8, "a line of its own"),
        ("Take ½ of it.", 6, "write the number as maths"),
        ("It is −$b_1$.", 9, "minus sign before this"),
        ("It is $0.6${is=r2}%.", 8, "% after this"),
        ("Words ![alt](a.py)", 14, "its own paragraph"),
        ("[a][nowhere]", 3, "no definition"),
        ("So <math><mi>x</mi></math>", 4, "MathML"),
        ("So R² = RSS / TSS", 7, "plain text"),
        ("RSS = 6{is=tss}", 5, "plain text"),
        ("If a < b, stop.", 6, "plain text"),
        ("It explains {{ r2 }}{given=five_points}%", 16, "{{ r2:.0% }}"),
        ("It explains {{ r2 }}{given=five_points} per cent", 16, "{{ r2:.0% }}"),
        ("That is 10<sup>3</sup>", 16, "write the number as maths"),
    ],
)
def test_what_cannot_be_read_is_an_error_that_names_the_cause(parse_page, markdown, column, cause):
    diagnostic = min(parse_page(markdown).diagnostics)
    assert cause in diagnostic.message
    assert (diagnostic.location.line, diagnostic.location.column) == (1, column)


@pytest.mark.parametrize(
    "sum_",
    [
        "6{is=tss} − 2.4{is=rss} = 0.6{is=r2}",
        "6{is=tss} - 2.4{is=rss} leaves 0.6{is=r2}",
        "6{is=tss}−2.4{is=rss}",
        "$\\mathrm{TSS}$ = $\\mathrm{RSS}$",
        "{{ tss }} × **{{ rss }}**",
    ],
)
def test_true_numbers_cannot_make_a_false_sum_in_running_text(check_page, sum_):
    found = check_page(f"# A {{given=five_points}}\nSo {sum_}.")
    assert sum("2: arithmetic in running text" in diagnostic for diagnostic in found) == 1


def test_a_wrong_subtraction_fails_however_it_is_written(check_page):
    page = "# A {given=five_points}\nTake 2.4{is=rss} from 6{is=tss}, to get %s{is=ess}: %s"
    assert check_page(page % ("3.6", r"$6 - 2.4 = 3.6${is=ess}")) == []
    assert len(check_page(page % ("3.4", r"$6 - 2.4 = 3.4${is=ess}"))) == 2


@pytest.mark.parametrize(
    "markdown",
    [
        r"Costs are in \$, and {braces} or {a, b} are words.",
        "A [link](page2.md#part-3) to <https://example.org/1> or https://example.org/2.",
        "R<sup>2</sup> is <script>let a = 2.2</script> named.",
        "Unseen <!-- 2.2 $x$ --> text.\n\n<!--\n2.2\n-->",
        "Read Chapter 3, on A2 and R².",
        "Choose File > Save, or press ++ctrl+1++, since R&D -> profit.",
        "`$x$` is code.",
    ],
)
def test_some_text_claims_nothing(parse_page, markdown):
    assert list_claims(parse_page(markdown)) == []


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ('<span title="2.2">a</span>', ["2.2"]),
        ("<div>\n<p>2.2 and $x$</p>\n</div>", ["2.2", "x"]),
        ("It is &#50;.", ["2"]),
        ("It is &minus;6", ["−6"]),
        ("2<b>.4</b>", ["2.4"]),
        ("![Slope 2.2](photo.png){ width=300 }", ["2.2"]),
        ('<svg viewBox="0 0 9 9"><text x="1">2.2</text><text>7</text></svg>', ["2.2", "7"]),
        ('<input value="2.2">', ["2.2"]),
        ("<table><tr><td colspan=2>2.2</td></tr></table>", ["2.2"]),
    ],
)
def test_what_raw_html_shows_is_claimed(parse_page, markdown, expected):
    assert [text for text, _ in list_claims(parse_page(markdown))] == expected


def test_only_a_numeral_that_is_called_approximate_is_so(parse_page):
    page = parse_page("About 2000, roughly £30, ≈ 40, and exactly 2000.")
    assert [claim.is_approximate for claim in page.claims] == [True, True, True, False]


def test_a_macro_holds_for_the_rest_of_its_page(check_page, render_page):
    page = "$\\newcommand{\\slope}{\\hat\\beta_1}$\n\n$\\slope = S_{xy} / S_{%s}$"
    assert check_page(page % "xx") == []
    assert check_page(page % "yy")[0].startswith("3: ")
    assert "slope" not in render_page(page % "xx")


def test_an_equation_reference_must_name_a_label(check_page):
    page = "$$n = n \\label{a}$$\n\nBy \\eqref{%s}, and [here](#eq:a)."
    assert check_page(page % "a") == []
    (diagnostic,) = check_page(page % "b")
    assert diagnostic.startswith("3: ") and diagnostic.endswith("[invalid-equation-label]")


def test_unchecked_tex_must_still_typeset(check_page):
    assert check_page(r'$\oint_C \heartsuit${unchecked="a contour integral"}') == []
    (diagnostic,) = check_page('Words.\n\n$\\nosuchcommand${unchecked="a reason"}')
    assert diagnostic.startswith("3: ") and diagnostic.endswith("[invalid-tex]")


def test_an_empty_formula_beside_another_shows_nothing(render_page):
    assert render_page("$n$$ $").count("data-tex") == 1
