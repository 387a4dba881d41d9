import pytest
from lxml import html

from fitline.typesetting import number_equations


def build_page(*formulas):
    """A formula in double dollar signs is a display."""
    page = html.fragment_fromstring("<div></div>")
    for tex in formulas:
        classes = "maths display" if tex.startswith("$$") else "maths"
        page.append(page.makeelement("span", {"class": classes, "data-tex": tex.strip("$")}))
    return page


def test_only_labelled_displays_are_numbered_and_references_may_point_forward():
    page = build_page(
        r"\eqref{eq:b}", r"$$a \label{a}$$", "$$x$$", r"$$\label{eq:b} b$$", r"\ref{a}"
    )
    assert number_equations(page, "3.") == []
    assert page.xpath("span/@id") == ["eq:a", "eq:b"]
    assert page.xpath("span/@data-tex") == [r"a \tag{3.1}", "x", r" b\tag{3.2}"]
    links = [(link.get("href"), link.text) for link in page.iter("a")]
    assert links == [("#eq:b", "(3.2)"), ("#eq:a", "3.1")]


EXPECTED_TEXTS = {
    r"\begin{align} a &= b \label{a} \\[1ex] &= c \\ \label{b} d &= e \end{align}": (
        "a = b (1) = c; d = e (2)"
    ),
    r"\begin{aligned} a &= b \label{a} \\ c &= d \label{b} \end{aligned}": "a = b (1); c = d (2)",
    r"\begin{aligned} a &= b \label{a} \\ &= c \end{aligned}": "a = b = c (1)",
    r"\begin{equation} \begin{split} a &= b \label{a} \\ &= c \end{split} \end{equation}": (
        "a = b = c (1)"
    ),
    r"\begin{gather} \begin{pmatrix} a \label{a} \\ b \end{pmatrix} \\ c \end{gather}": (
        "(a; b) (1); c"
    ),
    r"\begin{pmatrix} a \end{pmatrix} \label{a} \begin{pmatrix} b \end{pmatrix}": "(a)(b) (1)",
    "a \\label{a} % not \\label{b}\n + 5\\% % a comment": "a + 5% (1)",
    r"a \label{a} \tag{A}": "a (A)",
    r"a \label{a} \overset{\eqref{a}}{=} b \text{, by \eqref{a}}": "a =⁽¹⁾ b, by (1) (1)",
}


def test_each_kind_of_display_is_typeset_with_its_numbers(typeset_displays):
    pages = [build_page(f"$${tex}$$") for tex in EXPECTED_TEXTS]
    assert [error for page in pages for error in number_equations(page)] == []
    results = typeset_displays(page.xpath("span/@data-tex")[0] for page in pages)
    assert [result.text for result in results] == list(EXPECTED_TEXTS.values())
    assert sorted(pages[0].xpath("span/@id")) == ["eq:a", "eq:b"]
    last = html.fromstring(results[-1].html)
    assert last.xpath(".//a/@href") == ["#eq:a", "#eq:a"]
    assert last.findtext("mjx-number") == "(1)"


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"\eqref{missing}", r"\eqref{missing} refers to no \label"),
        (r"$$x \overset{\ref{missing}}{=} y$$", r"\ref{missing} refers to no \label"),
        (r"$$y \label{a}$$", r"\label{a} is already used"),
        (r"y \label{b}", "inline formula"),
    ],
)
def test_an_invalid_label_is_returned_with_its_formula(tex, message):
    page = build_page(r"$$x \label{a}$$", tex)
    [(span, error)] = number_equations(page)
    assert span is page[1]
    assert message in error


def test_a_reference_inside_a_link_is_not_a_second_link():
    page = build_page(r"$$x \label{a}$$")
    page.append(
        html.fromstring(r'<a href="b"><span class="maths" data-tex="\eqref{a}"></span></a>')
    )
    number_equations(page)
    assert [link.text_content() for link in page.iter("a")] == ["(1)"]


LABELLED_DISPLAYS = r"""
    a = b \label{k}
    \label{k} \label{other} a \\ b % comment
    a \tag{$\ast$} \label{k}
    a \tag*{\textbf{A}} \label{k} \notag
    \begin{equation} \begin{split} a &= b \label{k} \\ &= c \label{m} \end{split} \end{equation}
    \begin{aligned} a &= b \label{k} \\ c &= d \label{m} \end{aligned}
    \begin{aligned}[t] a &= b \label{k} \\[2pt] c &= d \label{m} \\ \end{aligned}
    \begin{alignedat}{2} a &= b & c &= d \label{k} \\ e \label{m} \end{alignedat}
    \begin{align*} a &= \begin{cases} b \label{k} \\ c \end{cases} \\ \label{m} \end{align*}
    \begin{align} a &= b \end{align} \label{k}
    \begin{multline} a \label{k} \\ b \end{multline}
    \begin{eqnarray} a &=& b \nonumber \\ c &=& d \label{k} \end{eqnarray}
    \boxed{\frac{a \label{k}}{b}}
""".strip().split("\n")
REFERENCES = [r"\eqref{k}", r"x^\ref{k}", r"a \text{ by \eqref{k}}", r"\overset{\eqref{k}}{=}"]


def test_numbering_keeps_valid_tex_valid(typeset_displays):
    """The check typesets a formula as it is written, and the build as it is numbered."""
    numbered = []
    for display in LABELLED_DISPLAYS:
        tree = build_page(*(f"$${tex} $$" for tex in [display, *REFERENCES]))
        assert number_equations(tree) == []
        numbered += map(str, tree.xpath(".//@data-tex"))
    typeset_displays([*LABELLED_DISPLAYS, *REFERENCES])
    texts = [result.text for result in typeset_displays(numbered)]
    assert {"a = b (1)", "a by (1)", "a by (∗)", "(∗)"} <= set(texts)
    assert not any("?" in text or "\\" in text for text in texts)
