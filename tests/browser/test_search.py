"""Search, as a student types: with typos, abbreviations, symbols and quoted phrases."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

QUERY_SETS = tomllib.loads(
    (Path(__file__).parent / "fixtures/search-queries.toml").read_text("utf-8")
)
# Some queries share no word with their section, or have other good answers.
MIN_HIT_RATES = {"tuning": 1, "validation": 0.95, "questions": 0.8}
LIST_TOP_RESULTS = """async (input, queries) => {
    const results = {};
    for (const query of queries) {
        input.value = query;
        input.dispatchEvent(new Event("input"));
        await new Promise((resolve) => setTimeout(resolve));
        const links = [...input.closest("dialog").querySelectorAll("a")].slice(0, 3);
        results[query] = links.map((link) => link.href.replace(__md_scope.href, ""));
    }
    return results;
}"""


def open_results(page, query):
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("textbox", name="Search").fill(query)
    return page.get_by_role("dialog").get_by_role("link")


@pytest.mark.parametrize("name", QUERY_SETS)
def test_the_right_section_is_among_the_first_three(name, visit):
    expected = {query: url for url, queries in QUERY_SETS[name].items() for query in queries}
    page = visit("index.html", disk=True)
    expect(open_results(page, "slope").first).to_be_visible()
    results = page.get_by_role("textbox").evaluate(LIST_TOP_RESULTS, list(expected))
    misses = [
        f"{query}: {results[query]}" for query, url in expected.items() if url not in results[query]
    ]
    assert 1 - len(misses) / len(expected) >= MIN_HIT_RATES[name], "\n".join(misses)


def test_a_quoted_phrase_finds_only_sections_that_hold_it(visit):
    page = visit("index.html")
    links = open_results(page, "“chain rule”")
    expect(links.first).to_contain_text("chain rule")
    expect(links.filter(has_not_text="chain")).to_have_count(0)
    phrase_count = links.count()
    page.get_by_role("textbox").fill("chain rule")
    expect(links.nth(phrase_count)).to_be_attached()


def test_a_correction_is_shown_and_a_query_stays_text(visit, axe):
    page = visit("index.html", scheme="dark")
    status = page.get_by_role("dialog").get_by_role("status")
    open_results(page, "standard eror")
    expect(status).to_contain_text("standard error")
    assert axe(page, "dialog") == []
    for query in ["<img src=x onerror=alert(1)>", '"', "\\", "constructor __proto__", "zzzqqq"]:
        page.get_by_role("textbox").fill(query)
    expect(status).to_contain_text("Nothing found")


def test_the_index_loads_on_first_use_and_a_failed_load_is_retried(visit):
    page = visit("stage/rse.html")
    assert not page.evaluate("performance.getEntries().some(e => e.name.includes('search/'))")
    page.route("**/sections.js", lambda route: route.abort(), times=1)
    page.keyboard.press("/")
    expect(page.get_by_role("dialog")).to_contain_text("did not load")
    page.problems.clear()
    page.get_by_role("textbox", name="Search").fill("overfitting")
    page.keyboard.press("Enter")
    page.wait_for_url("**/flexibility.html#overfitting")


@pytest.mark.parametrize("disk", [True, False], ids=["disk", "sub-path"])
def test_on_a_phone_a_result_opens_its_section_and_back_restores_the_position(disk, visit):
    page = visit("stage/rse.html", size="phone", disk=disk)
    start = page.locator("#why-that-divisor")
    start.evaluate("heading => heading.scrollIntoView()")
    for query, anchor in [("rmse", "#rse-and-rmse"), ("overfitting", "#overfitting")]:
        open_results(page, query).first.tap()
        expect(page.locator(anchor)).to_be_in_viewport()
        expect(page.get_by_role("dialog")).to_be_hidden()
        page.go_back()
        expect(start).to_be_in_viewport()
