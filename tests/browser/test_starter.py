"""The course that `fitline init` writes, in a browser."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def starter(tmp_path_factory, fitline):
    directory = tmp_path_factory.mktemp("starter") / "course"
    assert fitline("init", directory).returncode == 0
    return directory


def build_site(starter, tool, *arguments):
    command = [Path(sys.executable).with_name(tool), "build", *arguments]
    result = subprocess.run(command, cwd=starter, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def answer_question(page):
    question = page.locator("#seedling-intercept")
    for text, feedback in [("10.5", "Subtract the slope"), ("5.75 - 1.9*2.5", "Right.")]:
        question.get_by_role("textbox").fill(text)
        question.get_by_role("button", name="Check").click()
        expect(question.get_by_role("status")).to_contain_text(feedback)
    expect(question.locator(".practice-badge")).to_have_text("To retry")
    page.locator(".maths.display").first.click()
    expect(page.get_by_role("button", name="Copy TeX", exact=True)).to_have_count(1)


def test_the_question_works_from_disk(starter, visit, axe):
    build_site(starter, "fitline", "--no-pdf", "--out", "plain")
    page = visit((starter / "plain/lesson.html").as_uri(), size="phone", scheme="dark")
    answer_question(page)
    assert axe(page, ".question, figure") == []


def test_the_question_works_with_instant_navigation_and_directory_urls(
    starter, visit, serve_directory
):
    url = serve_directory(starter / "instant")
    (starter / "instant.yml").write_text(
        f"INHERIT: mkdocs.yml\nsite_url: {url}\nsite_dir: instant\nuse_directory_urls: true\n"
        "theme: {features: [navigation.instant]}\n"
    )
    build_site(starter, "mkdocs", "--config-file", "instant.yml")
    page = visit(url)
    page.wait_for_load_state("networkidle")  # Material reads the sitemap first
    page.evaluate("window.isSameDocument = true")
    navigation = page.locator(".md-nav--primary")
    for _ in range(2):
        navigation.get_by_role("link", name="Fitting a line").click()
        answer_question(page)
        assert page.url == f"{url}lesson/"
        navigation.get_by_role("link", name="Welcome").click()
        expect(page.locator(".question, .fitline-popup:visible")).to_have_count(0)
    assert page.evaluate("isSameDocument")


def test_the_question_works_when_zensical_builds_it(starter, visit, serve_directory):
    build_site(starter, "zensical")
    page = visit(f"{serve_directory(starter / 'site')}lesson.html")
    answer_question(page)
    page.reload()
    expect(page.locator(".practice-badge")).to_have_text("To retry")
