"""Every page of the real site, from disk and from a sub-path of a server."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlsplit
from zipfile import ZipFile

import pytest
from lxml import html
from playwright.sync_api import expect

DOCS = Path(__file__).parents[2] / "docs"
PAGES = sorted(
    path.relative_to(DOCS).with_suffix(".html").as_posix()
    for path in [*DOCS.rglob("*.md"), *DOCS.rglob("*.py")]
)
RAW_TEX = re.compile(r"\\[a-zA-Z]{2,}|[_^]\{|\$[^$\n]+\$")
OPEN_DETAILS = "for (const each of document.querySelectorAll('details')) each.open = true"
OVERFLOW_WIDTH = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# Between them they hold every component. The phone is the harder case, and gets every page.
DESKTOP_PAGES = ["index.html", "multiple/matrices.html", "notebooks/real_data.html"]
PHONE = {"disk": True, "size": "phone", "scheme": "dark"}
DESKTOP = {"size": "desktop", "scheme": "light"}


@pytest.mark.parametrize(
    ("path", "options"),
    [(path, PHONE) for path in PAGES] + [(path, DESKTOP) for path in DESKTOP_PAGES],
    ids=lambda value: value if isinstance(value, str) else value["size"],
)
def test_a_page_loads_cleanly_fits_and_is_accessible(path, options, visit, axe):
    page = visit(path, **options)
    scheme = {"dark": "slate", "light": "default"}[options["scheme"]]
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)
    page.evaluate(OPEN_DETAILS)
    assert page.evaluate(OVERFLOW_WIDTH) == 0
    assert axe(page) == []


def find_broken_links(site):
    pages = {path: html.parse(path) for path in site.rglob("*.html")}
    del pages[site / "404.html"]  # its script resolves its links
    ids = {path: set(tree.xpath("//@id")) for path, tree in pages.items()}
    assert len(pages) == len(PAGES)
    for path, tree in pages.items():
        for link in tree.xpath("//a/@href | //link/@href | //@src"):
            url, anchor = urldefrag(urljoin(path.as_uri(), link))
            target = Path(unquote(urlsplit(url).path))
            if url.startswith("file:") and not (
                target.is_file()
                and target.is_relative_to(site)
                and (not anchor or unquote(anchor) in ids[target])
            ):
                yield f"{path.name}: {link}"


def test_no_link_is_broken(built_site):
    assert list(find_broken_links(built_site)) == []


def test_the_zip_is_a_whole_site_with_its_book(built_site, tmp_path):
    with ZipFile(built_site / "downloads/fitline-site.zip") as archive:
        archive.extractall(tmp_path)
    assert list(find_broken_links(tmp_path / "fitline")) == []
    assert (tmp_path / "fitline/downloads/fitline.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("path", PAGES)
def test_no_raw_tex_shows(path, built_site):
    shown = "//text()[not(ancestor::script or ancestor::style or ancestor::code)] | //@alt"
    assert RAW_TEX.findall("\n".join(html.parse(built_site / path).xpath(shown))) == []


def test_the_search_index_covers_every_page_and_holds_no_tex(built_site):
    script = (built_site / "search/sections.js").read_text("utf-8")
    entries = json.loads(json.JSONDecoder().raw_decode(script, script.index('"['))[0])
    assert {entry["url"].split("#")[0] for entry in entries} == set(PAGES)
    text = "\n".join(entry["title"] + entry["text"] for entry in entries)
    assert RAW_TEX.findall(text.replace("$", "")) == []  # the index holds R code, as in s$sigma


def test_a_wide_formula_scrolls_by_keyboard_and_a_narrow_one_is_no_tab_stop(visit):
    page = visit("stage/deriving.html", size="phone")
    formula = page.locator("article > p > .maths.display").first
    formula.evaluate("element => element.style.width = '40px'")
    expect(formula).to_have_attribute("tabindex", "0")
    formula.press("ArrowRight")
    page.wait_for_function("element => element.scrollLeft > 0", arg=formula.element_handle())
    formula.evaluate("element => element.style.width = '2000px'")
    expect(formula).not_to_have_attribute("tabindex", "0")


def test_a_term_is_defined_on_a_first_tap_and_looked_up_on_a_second(visit):
    page = visit("stage/rse.html", size="phone")
    term, tooltip = page.locator("a.term").first, page.get_by_role("tooltip")
    term.tap()
    expect(tooltip).to_be_in_viewport(ratio=1)
    expect(tooltip).to_contain_text("the estimate of σ, in the units")
    term.tap()
    expect(page.locator("dt:target")).to_have_text("RSE")


def test_a_definition_shows_on_hover_until_escape(visit):
    page = visit("stage/rse.html")
    page.locator("a.term").first.hover()
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_the_scheme_can_be_switched_with_storage_blocked(visit):
    page = visit("stage/rse.html", storage=False)
    page.get_by_title("Switch to dark").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


def test_the_scheme_follows_the_system_until_the_reader_chooses(visit):
    page = visit("stage/rse.html")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_role("button", name="Switch to light").press("Enter")
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    expect(page.get_by_role("button", name="Switch to dark").locator("svg:visible")).to_have_count(
        1
    )


def test_a_formula_is_drawn_when_scrolled_to_while_the_page_still_loads(visit):
    hold_load = "addEventListener('load', event => event.stopImmediatePropagation())"
    page = visit("beyond/output.html", size="phone", init=hold_load, is_layout_awaited=False)
    formula = page.locator("article > p > .maths.display").last
    is_drawn = "formula => formula.checkVisibility({contentVisibilityAuto: true})"
    assert not formula.evaluate(is_drawn)
    formula.evaluate("formula => formula.scrollIntoView({block: 'center'})")
    page.wait_for_function(is_drawn, arg=formula.element_handle())
    page.keyboard.press("Tab")
    expect(page.locator("[data-deferred-layout]")).to_have_count(0)


def test_maths_and_figures_need_no_javascript(visit):
    page = visit("stage/model.html", java_script_enabled=False, disk=True)
    expect(page.locator("article > p > .maths.display").first).to_be_visible()
    expect(page.locator("figure").first.get_by_role("img")).to_have_count(1)
