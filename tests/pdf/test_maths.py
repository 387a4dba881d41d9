import random
import re
import unicodedata
from collections import Counter
from html import escape
from math import isfinite
from xml.etree.ElementTree import fromstring

import pytest

from fitline.pdf.compiler import compile_pdf
from fitline.pdf.maths import convert_formula, parse_mathml
from fitline.pdf.maths_rows import compute_max_width, stack_relations
from fitline.typesetting import typeset_formulas


@pytest.fixture(scope="module")
def convert_to_mathml(pdf_cache):
    def convert(texs, display=True):
        results = typeset_formulas([(tex, display) for tex in texs], pdf_cache)
        return [result.mathml for result in results]

    return convert


def format_span(tex, display=True):
    return f'<span class="maths{" display" * display}" data-tex="{escape(tex)}"></span>'


CONVERSIONS = {
    r"\hat\beta_1": r"attach(hat(\u{3b2}), b: 1)",
    r"\bar x^2": "attach(macron(x), t: 2)",
    r"S_{xy}^2": "attach(S, b: x y, t: 2)",
    r"\frac{a, b}{c}": r"frac(a\u{2c}b, c)",
    r"a / b": r"a\u{2f}b",
    r"\sqrt[3]{x}": "root(3, x)",
    r"2\mathrm{RSS}": '2"RSS"',
    r"\log x": 'op("log")x',
    r"\sum_i^n": r"attach(limits(\u{2211}, inline: #false), b: i, t: n)",
    r"\left(x\right)": r"lr(\u{28} x \u{29})",
    r"\mathbb R": "bb(R)",
    r"\begin{aligned} a & +b \\ c \end{aligned}": r'a&class("binary", \u{2b})b \ c',
}


def test_structure_is_kept(convert_to_mathml):
    roots = map(parse_mathml, convert_to_mathml(CONVERSIONS))
    assert list(map(convert_formula, roots)) == list(CONVERSIONS.values())


def test_a_chain_breaks_only_at_its_own_relations(convert_to_mathml):
    texs = [r"a = P(b < c) = \sum_{i=1} d", "a = f(b = c)"]
    chain, single = map(parse_mathml, convert_to_mathml(texs))
    assert stack_relations(chain).count("&") == 2
    assert stack_relations(single) is None


def test_equation_numbers_are_at_the_right_margin_and_linked(render_pdf, create_page):
    displays = [
        r"a = b \label{a}",
        r"\begin{align} c &= \frac{d}{e} \label{b} \\ &= f \\ g \label{c} \end{align}",
        r"\begin{gather} h = i \label{d} \\ j + k = l \label{e} \end{gather}",
    ]
    references = format_span(r"\eqref{c}", False) + format_span(r"x \overset{\eqref{a}}{=} y")
    html = "".join(map(format_span, displays)) + "<p>Text.</p>" * 40 + references
    pdf = render_pdf(create_page(html=html))
    characters = pdf.document[2].get_textpage()
    numbers = list(re.finditer(r"\(1\.\d\)", characters.get_text_range()))
    assert [number[0] for number in numbers] == [f"(1.{index})" for index in range(1, 6)]
    margin = (210 + 142) / 2 * 72 / 25.4
    for number in numbers:
        index = characters.search(number[0]).get_next()[0] + 4
        assert characters.get_charbox(index, loose=True)[2] == pytest.approx(margin, abs=1)
    assert "(1.3)" in pdf.pages[3]
    assert "(1.1)" in pdf.pages[3]
    assert len(pdf.reader.pages[3]["/Annots"]) == 2
    assert pdf.list_link_targets(3) == {2}


ATOMS = ["x", "y", "12.5", r"\beta", r"\mathrm{RSS}", r"\text{a (b); c}", "f'(x)", "{}", "|r|"]
SHAPES = [
    *["A + B", "A, B", "A; B", "A / B", "A B", "(A]", "{A}_{B}", "{A}^{B}", "-A", "A = B"],
    *[r"\frac{A}{B}", r"\sqrt{A}", r"\hat{A}", r"\overline{A}", r"\left[A\right)", r"\log{A}"],
    *[r"\sum_{A}^{B}", r"\underbrace{A}_{B}", r"\boxed{A}", r"\binom{A}{B}", r"\big(A\big)"],
    *[r"\begin{cases} A & B \\ B \end{cases}", r"\begin{aligned} A &= B \end{aligned}"],
    *[r"\operatorname*{arg\,min}_{A}", r"A \quad B", r"\tfrac{A}{B}", r"\left.A\right|"],
    *[r"{\color{red} A}", r"\textcolor{RoyalBlue}{A}", r"\bm{A}", r"\cancel{A}", r"\overset{A}{B}"],
    *[r"\begin{pmatrix} A & B \\ A \end{pmatrix}", r"\int_{A}^{B}", r"\xrightarrow[A]{B}"],
]


UNUSUAL_FORMULAS = r"""
    \pounds 3 + \euro 4 + \text{✅ 中} + é + 90\degree + \upbeta
    \rule{1em}{1pt} a \hspace{2pc} b \kern-3mu c \mathstrut \smash{d} \llap{e} \raise2pt{f}
    \sideset{_a^b}{_c}\sum \prescript{d}{e}{X} {}^{f}_{g} Y \substack{h \\ i}
    \colorbox{yellow}{a} \fcolorbox{red}{nosuch}{b} \bbox[5px, border: 1px solid red]{c}
    \enclose{circle}{a} \enclose{horizontalstrike top}{b} \cancelto{0}{c} \xcancel{d} \fbox{e}
    \mathscr{A} \mathsf{b} \mathtt{c} \boldsymbol{\mathcal{D}} \mathbfsf{e} \mathbbm{1} \pmb{f}
    \begin{array}{|l|c:r|} \hline a & b & c \\ \hline d \\ \hline \end{array}
    \begin{matrix} \end{matrix} \begin{smallmatrix} & a \\ \\ b \end{smallmatrix} \left. \right.
    \begin{CD} A @>f>> B \\ @VVgV @| \\ C @= D \end{CD}
    \begin{multline} a + b \\ + c \tag{x} \end{multline}
    \begin{alignat}{2} a &= b & c &= d \tag{1} \\ \tag{2} \\ e \end{alignat}
    a \\ b \not= c \coloneqq d \pmod{n} \\
    \overleftarrow{ab} \underrightarrow{cd} \widetilde{ef} \dddot{g} \mathring{h} \overbracket{i}
    \left\langle a \middle| b \right\rangle \Bigl\{ c \Bigr\| \Braket{d|e} \genfrac[]{0pt}{}{f}{g}
    \href{https://example.org}{a} \style{color: red}{b} \class{c}{d} \verb|e"#$| {\Large f}
    \iint \oint\limits_C \cfrac{1}{a} \sqrt[]{} \phantom{} x'''' \nicefrac{b}{c}
""".strip().split("\n")


def generate_tex(rng, depth):
    if depth == 0:
        return rng.choice(ATOMS) + " "
    pieces = re.split(r"\b([AB])\b", rng.choice(SHAPES))
    return "".join(generate_tex(rng, depth - 1) if p in ("A", "B") else p for p in pieces) + " "


def count_letters(text):
    return Counter(c for c in unicodedata.normalize("NFKD", text) if c.isalnum())


def test_whatever_mathjax_accepts_is_printed_whole(render_pdf, create_page, convert_to_mathml):
    rng = random.Random(7)
    texs = [f"z + {generate_tex(rng, 2)} + z" for _ in range(80)] + UNUSUAL_FORMULAS
    pdf = render_pdf(create_page(html="".join(f"<p>¶</p>{format_span(tex)}¶" for tex in texs)))
    printed = pdf.text.split("¶")[1::2]
    for tex, mathml, text in zip(texs, convert_to_mathml(texs), printed, strict=True):
        visible = fromstring(re.sub("<mphantom>.*?</mphantom>", "", mathml))
        assert not count_letters("".join(visible.itertext())) - count_letters(text), tex


def test_no_formula_is_wider_than_its_bound(convert_to_mathml, create_book, read_pdf, tmp_path):
    rng = random.Random(7)
    texs = [f"z + {generate_tex(rng, 2)} + z" for _ in range(80)] + UNUSUAL_FORMULAS
    texs += [r"\mathbf{WMW}", r"W \Longleftrightarrow W", r"\text{WWW ✅}", r"\iiint", "a=+b=-c"]
    roots = map(parse_mathml, convert_to_mathml(texs))
    pairs = [(compute_max_width(root), convert_formula(root)) for root in roots]
    ratios = [
        f"#context calc.round(measure($ {source} $).width / {bound}em.to-absolute(), digits: 2) "
        for bound, source in pairs
        if isfinite(bound)
    ]
    source = f'#import "layouts.typ": *\n#show: apply-style.with("Widths")\n{"".join(ratios)}'
    path = tmp_path / "widths.pdf"
    path.write_bytes(compile_pdf({"main.typ": source.encode()}, create_book(), path.name))
    measured = list(map(float, read_pdf(path).text.split()))
    assert len(measured) == len(ratios) > 30
    assert 0.5 < max(measured) <= 1


def test_mathml_in_a_page_is_printed_even_if_malformed(render_pdf, create_page):
    html = "<p>So <math><mfrac><mi>a</mi></mfrac><unknown>b</unknown><mn>7</mn></math>.</p>"
    assert "So ab7." in render_pdf(create_page(html=html)).text
