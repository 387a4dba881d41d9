"""The steps from checked HTML to a page, each by itself."""

import base64
import io
import re
import runpy

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st

from fitline.markup import parse_fragment, serialize_children
from fitline.rendering import figures, glossary
from fitline.typesetting import fonts, typeset_formulas
from fitline.web import bundles

GLOSSARY = """<dl><dt>Residual</dt><dd>A "miss" of the line. More words.</dd>
<dt>Residual sum of squares (RSS)</dt><dd>Squared misses, added up.</dd></dl>"""


def link_terms(html):
    tree = parse_fragment(html)
    glossary.link_terms(
        tree, glossary.read_terms(parse_fragment(GLOSSARY), str), "../reference/glossary.md"
    )
    return tree


def test_only_the_first_use_of_each_term_gets_a_tooltip():
    tree = link_terms(
        "<p>The residual sum of squares, or RSS, <em>adds</em> residuals. A residual.</p>"
    )
    assert [(a.text, a.get("title")) for a in tree.iter("a")] == [
        ("residual sum of squares", "Squared misses, added up."),
        ("residuals", 'A "miss" of the line.'),
    ]
    assert tree.find(".//a[2]").get("href") == "../reference/glossary.md#term-residual"


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Residual</h2>",
        "<p><code>residual</code></p>",
        '<p><a href="x">residual</a></p>',
        '<section class="question"><p>residual</p></section>',
        "<p>non-residual</p>",
    ],
)
def test_a_term_outside_running_text_is_left_alone(html):
    assert serialize_children(link_terms(html)) == html


def test_a_term_that_the_page_has_defined_in_bold_keeps_the_pages_meaning():
    html = "<p>A <strong>residual</strong> is a leftover. This residual is cake.</p>"
    assert serialize_children(link_terms(html)) == html
    assert link_terms("<p><strong>A residual plot</strong> shows a residual.</p>").xpath("p/a")


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.sampled_from(["residual", "RSS", " ", "&lt;", "<b>RSS</b>", "<br>", "x."])))
def test_tooltips_never_change_the_words(pieces):
    html = f"<p>{''.join(pieces)}</p>"
    assert link_terms(html).text_content() == parse_fragment(html).text_content()


def test_the_colours_of_figures_and_of_the_site_agree(root):
    style = runpy.run_path(root / "snippets/figures/style.py")
    drawn = {name.lower(): value for name, value in style.items() if str(value).startswith("#")}
    assert drawn == {name: light for name, (light, _) in figures.COLOURS.items()}
    css = (root / "docs/assets/styles/site.css").read_text()
    for name, colours in figures.COLOURS.items():
        assert tuple(re.findall(rf"--fit-{name}: (#\w+)", css)[:2]) == colours


def test_a_figure_has_a_dark_variant_and_a_size_before_it_loads():
    tree = parse_fragment('<figure><img alt="A line" data-snippet="book:3"><figcaption/></figure>')
    svg = '<svg viewBox="0 0 100 50"><path style="fill: #1f4e8c"/></svg>'
    files = figures.add_figure_files(tree, lambda name: svg, lambda path: f"../{path}")
    light, dark = tree.iter("img")
    assert (dark.get("alt"), dark.get("width"), dark.get("height")) == ("A line", "170", "85")
    assert files[light.get("src").removeprefix("../")] == svg
    assert "fill: #82b4f5" in files[dark.get("src").removeprefix("../")]


def test_the_stylesheet_holds_only_the_rules_and_glyphs_in_use(tmp_path):
    drawn = [each.html for each in typeset_formulas([(r"\frac{x}{2} < \sum y", True)], tmp_path)]
    css = fonts.build_subset_css(drawn, tmp_path)
    assert "mjx-c.mjx-c1D465{" in css and "mjx-frac{" in css
    assert "mjx-c1D467" not in css and "mjx-sqrt" not in css
    embedded = {
        family: TTFont(io.BytesIO(base64.b64decode(data))).getBestCmap()
        for family, data in re.findall(r"font-family:([\w-]+);src:url\(.*?,(.*?)\)", css)
    }
    assert {ord(character) for character in "𝑥𝑦2<"} <= embedded["MJX-TEX-N"].keys()
    assert ord("𝑧") not in embedded["MJX-TEX-N"]
    assert ord("∑") in embedded["MJX-TEX-LO"]
    assert "MJX-TEX-B" not in embedded
    assert len(css) < 20_000


@pytest.fixture
def scripts(tmp_path, root):
    directory = tmp_path / "scripts"
    directory.mkdir(parents=True)
    (tmp_path / "node_modules").symlink_to(root / "node_modules")
    (directory / "main.entry.js").write_text('import { word } from "./part.js"; alert(word);')
    (directory / "part.js").write_text('export { max as word } from "d3-array";')
    return directory


def test_a_bundle_follows_an_edit_to_a_module_and_survives_being_cut(scripts, tmp_path):
    assert (
        "d3-array"
        in (bundles.build_bundles(scripts, tmp_path, tmp_path) / "licences.txt").read_text()
    )
    (scripts / "part.js").write_text('export const word = "edited";')
    (bundles.build_bundles(scripts, tmp_path, tmp_path) / "main.js").write_text("(()")
    assert "edited" in (bundles.build_bundles(scripts, tmp_path, tmp_path) / "main.js").read_text()


def test_a_broken_script_is_reported_with_its_line(scripts, tmp_path):
    (scripts / "part.js").write_text("\nexport const = 1;")
    with pytest.raises(bundles.BundleError, match=r"part\.js:2"):
        bundles.build_bundles(scripts, tmp_path, tmp_path)
