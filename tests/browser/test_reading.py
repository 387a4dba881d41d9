"""Copying, linking, downloading and going back, as on any good documentation site."""

import json

import pytest
from lxml import etree, html
from playwright.sync_api import expect

LESSON = "stage/rse.html"
RSE_FORMULA = r".maths.display[data-tex*='sqrt{\\frac{\\mathrm{RSS}}{n - p - 1}}']"
RSE_TEXT = "RSE = √(RSS/(n − p − 1))"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def read_clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def copy_contents(locator):
    locator.evaluate("element => getSelection().selectAllChildren(element)")
    locator.page.keyboard.press("ControlOrMeta+c")
    return read_clipboard(locator.page)


def test_a_copied_formula_is_the_same_formula_as_text(visit):
    page = visit(LESSON, permissions=CLIPBOARD)
    formula = page.locator(RSE_FORMULA).first
    assert copy_contents(formula).rstrip(".") == RSE_TEXT
    assert copy_contents(formula.locator("mjx-den")).rstrip(".") == RSE_TEXT  # never a part
    whole_page = copy_contents(page.locator("article"))
    assert RSE_TEXT in whole_page
    assert "has n = 5 and RSS = 2.4" in whole_page
    assert "That estimates the variance" not in whole_page  # a hidden reply
    assert "Why that divisor?\n" in whole_page  # without its permalink


def test_a_tapped_formula_offers_its_tex(visit, axe):
    page = visit(LESSON, size="phone", scheme="dark", permissions=CLIPBOARD)
    formula, menu = page.locator(RSE_FORMULA).first, page.get_by_role("dialog")
    formula.tap()
    expect(menu).to_be_in_viewport(ratio=1)
    menu.get_by_role("button", name="Copy TeX", exact=True).tap()
    expect(menu.get_by_role("status")).to_have_text("Copied.")
    assert (
        read_clipboard(page).rstrip(".") == r"\mathrm{RSE} = \sqrt{\frac{\mathrm{RSS}}{n - p - 1}}"
    )
    assert axe(page, ".fitline-popup") == []
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()


def test_every_section_heading_has_a_permalink(built_site):
    pages = [html.parse(path) for path in built_site.rglob("*.html")]
    headings = [heading for page in pages for heading in page.xpath("//article/h2 | //article/h3")]
    assert len(headings) > 150
    for heading in headings:
        assert heading.xpath("a[@class='headerlink']/@href") == [f"#{heading.get('id')}"]


def test_a_permalink_and_an_equation_reference_open_their_target_below_the_header(visit, size):
    page = visit("beyond/likelihood.html", size=size)
    heading = page.locator("#take-the-logarithm")
    heading.hover()
    heading.get_by_title("Link to this section").click()
    assert page.url.endswith("#take-the-logarithm")
    header_height = page.locator("header").bounding_box()["height"]
    assert header_height <= heading.bounding_box()["y"] < 200
    page.get_by_role("link", name="(1)").first.click()
    target = page.locator(":target")
    expect(target).to_be_in_viewport()
    assert target.bounding_box()["y"] >= header_height


@pytest.mark.parametrize("path", ["stage/scorng.html", "stage/scoring/", "old/stage/scoring"])
def test_a_mistyped_url_suggests_its_page(path, visit, site_url, axe):
    page = visit(path, size="phone", scheme="dark")
    expect(page.get_by_role("heading", level=1)).to_have_text("Page not found")
    suggestion = page.get_by_text("Did you mean").get_by_role("link")
    expect(suggestion).to_have_attribute("href", f"{site_url}stage/scoring.html")
    expect(page.get_by_role("link", name="Glossary")).to_have_attribute(
        "href", f"{site_url}reference/glossary.html"
    )
    assert axe(page) == []
    page.problems[:] = [problem for problem in page.problems if "404" not in problem]


def test_the_sitemap_is_well_formed_without_a_site_url(built_site):
    root = etree.parse(built_site / "sitemap.xml").getroot()
    assert root.tag == "{http://www.sitemaps.org/schemas/sitemap/0.9}urlset"
    assert "".join(root.itertext()).strip() == ""


def test_r_output_is_legible_on_a_phone(visit):
    get_font_sizes = "elements => elements.map(e => parseFloat(getComputedStyle(e).fontSize))"
    for path, selector in [
        ("beyond/output.html", "pre:has-text('Residual standard error')"),
        ("practice/drills.html", "[data-drill=summary] blockquote :is(p, td)"),
    ]:
        page = visit(path, size="phone")
        assert min(page.locator(selector).evaluate_all(get_font_sizes)) >= 12


@pytest.mark.parametrize("bfcache", [False, True], ids=["reloaded", "cached"])
def test_back_restores_the_reading_position(bfcache, visit):
    page = visit("beyond/output.html", size="phone", bfcache=bfcache)
    link = page.locator("article > p > a:not(.term)[href^='../']").last
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    expected = link.bounding_box()["y"]
    assert page.evaluate("scrollY") > 5000
    with page.expect_navigation():
        link.tap()
    page.go_back(wait_until="commit")
    expect(link).to_be_in_viewport()
    assert link.bounding_box()["y"] == pytest.approx(expected, abs=30)


@pytest.mark.parametrize("disk", [True, False], ids=["disk", "sub-path"])
def test_the_notebook_link_downloads_a_file(disk, visit, built_site):
    page = visit("notebooks/stage_in_numpy.html", disk=disk)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == "stage_in_numpy.ipynb"
    expected = json.loads((built_site / "notebooks/stage_in_numpy.ipynb").read_bytes())
    assert json.loads(download.value.path().read_bytes()) == expected
