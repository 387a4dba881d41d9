import re

import lxml.html
import pytest


def format_maths(tex, line=1, kind="maths"):
    return f'<span class="{kind}" data-tex="{tex}" data-line="{line}"></span>'


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("*a $b_1 * c_2$* _d_", f"<p><em>a {format_maths('b_1 * c_2')}</em> <em>d</em></p>"),
        (
            "So\n$$a < b$$\nholds.",
            f"<p>So\n{format_maths('a &lt; b', 2, 'maths display')}holds.</p>",
        ),
        ("[on $r$](a.md#b)", f'<p><a href="a.md#b">on {format_maths("r")}</a></p>'),
        ("[a](b.md) [c](d.md){.one .two}", '<a href="b.md">a</a> <a class="one two" href="d.md">'),
        ("[a][B]\n\n[b]: c.md", '<p><a href="c.md">a</a></p>'),
        (r"\$ \* a < b &amp; `<i>`", "<p>$ * a &lt; b &amp; <code>&lt;i&gt;</code></p>"),
        ("\"It's $x$'s\" `'a'`", f"<p>“It’s {format_maths('x')}’s” <code>'a'</code></p>"),
        ("a  \nb<br>c", "<p>a<br>b<br>c</p>"),
        (
            "Some words:\n\n- a\n    - b\n- c",
            "<p>Some words:</p><ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>",
        ),
        ("- a\n\n    b\n\n- c", "<ul><li><p>a</p><p>b</p></li><li><p>c</p></li></ul>"),
        ("A\n: a\n\nB\n:   b", "<dl><dt>A</dt><dd>a</dd><dt>B</dt><dd>b</dd></dl>"),
        ("> a\n>\n> b\n\n***", "<blockquote><p>a</p><p>b</p></blockquote><hr>"),
        ("Title\n=====", '<h1 id="title">Title'),
        (
            "!!! tip\n    a",
            '<div class="admonition tip"><p class="admonition-title">Tip</p><p>a</p>',
        ),
        (
            '???+ note "$x$"\n    a',
            f'<details class="note" open="open"><summary>{format_maths("x")}</summary>',
        ),
        (
            '=== "$x$"\n    a\n=== "B"\n    b',
            f'_1">{format_maths("x")}</label><label for="__tabbed_1_2">B',
        ),
        (
            "a[^n]\n\n[^n]: $x$",
            f'<li id="fn:n"><p>{format_maths("x", 3)}\xa0<a class="footnote-backref"',
        ),
        ("a|b\n-:|-\nc|d", '<td style="text-align: right;">c</td><td>d</td>'),
        ("{{ app progress }}", '<div class="app" data-app="progress"></div>'),
        ('```text title="A"\nb\n```', '<span class="filename">A</span>'),
        ("- [x] done", 'type="checkbox"'),
    ],
)
def test_markdown_becomes_neutral_html(render_page, markdown, expected):
    assert expected in render_page(markdown)


def test_headings_with_maths_have_plain_ids_and_labels(render_page, parse_page):
    page = "# The $R^2$ of $\\hat\\beta_1$\n## Why?\n## Why?\n## Mine {#why}"
    assert re.findall(r'id="(.*?)"', render_page(page)) == [
        "the-r2-of-beta1",
        "why_1",
        "why_2",
        "why",
    ]
    assert parse_page(page).title == "The \ufdd2R^2\ufdd3 of \ufdd2\\hat\\beta_1\ufdd3"


def get_visible_text(html):
    """All but code, footnote numbers and the table of counts, which have tests of their own."""
    tree = lxml.html.fragment_fromstring(html, create_parent="div")
    for part in tree.xpath(".//pre | .//code | .//sup | .//comment() | .//div[@class='counts']"):
        part.clear(keep_tail=True)
    return " ".join([*tree.itertext(), *tree.xpath(".//@alt | .//@title")])


def test_no_raw_tex_or_markdown_shows_in_the_course(real_project):
    for page in real_project.pages:
        text = re.sub(
            "\ufdd2.*?\ufdd3", "", get_visible_text(real_project.load_document(page).html)
        )
        assert not re.search(r"\\[a-z]{2}|{{|{[a-z]+=|\*\*\w|\]\(|!!!|\?\?\?", text), page.path
