"""A contributor edits a page, with the preview open beside it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

PAGE = "# Home\n\n## Five {given=five_points}\n\nHere $\\bar x = 3$ and $\\bar y = 4$.\n"
LONG_TIMEOUT = {"timeout": 60_000}


@pytest.fixture
def course(small_course):
    return small_course({"docs/index.md": PAGE, "docs/other.md": "# Other\n"})


@pytest.fixture
def server_url(course):
    command = [Path(sys.executable).with_name("fitline"), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def test_the_preview_follows_each_edit_and_outlives_each_error(course, server_url, visit):
    page, source = visit(server_url), course / "docs/index.md"
    article, panel = page.locator("article"), page.locator(".diagnostics")

    source.write_text(PAGE + "\nFresh words.\n")
    expect(article).to_contain_text("Fresh words.", **LONG_TIMEOUT)

    source.write_text(PAGE.replace("= 4", "= 7"))
    expect(panel).to_contain_text("docs/index.md:5:", **LONG_TIMEOUT)
    expect(page.locator(".invalid math")).to_contain_text("7")
    expect(page.locator(".invalid + .diagnostic")).to_contain_text("4")
    assert "docs/index.md:5:" in page.request.get(server_url + "other.html").text()

    (course / "snippets/five_points.py").write_text("x = [1, 2, 3, 4, 5]\ny = [5, 7, 8, 7, 8]\n")
    expect(panel).to_have_count(0, **LONG_TIMEOUT)

    (course / "snippets/five_points.py").write_text("y = [5, 7, 8, 7, 8]\n")
    expect(page.locator(".invalid math")).to_contain_text("3", **LONG_TIMEOUT)

    settings = (course / "mkdocs.yml").read_text()
    (course / "mkdocs.yml").write_text("nav: [")
    expect(panel.last).to_contain_text("configuration", **LONG_TIMEOUT)

    source.write_text("# Home\n\nA mended page.\n")
    (course / "mkdocs.yml").write_text(settings)
    expect(panel).to_have_count(0, **LONG_TIMEOUT)
    expect(article).to_contain_text("A mended page.")

    source.with_name("new.md").write_text("# Brand new\n")
    (course / "mkdocs.yml").write_text(settings.replace("- other.md", "- other.md\n- new.md"))
    source.write_text("# Home\n\n[Onwards](new.md)\n")
    expect(article).to_contain_text("Onwards", **LONG_TIMEOUT)
    assert "Brand new" in page.request.get(server_url + "new.html").text()
    assert page.request.get(server_url + "downloads/fitline.pdf").body().startswith(b"%PDF")


def test_the_preview_follows_a_data_file_and_a_replaced_docs_directory(course, server_url, visit):
    (course / "data.txt").write_text("41")
    (course / "snippets/loaded.py").write_text('print(open("data.txt").read())\n')
    (course / "docs/index.md").write_text("# Home\n\n{{ output loaded }}\n")
    article = visit(server_url).locator("article")
    expect(article).to_contain_text("41", **LONG_TIMEOUT)
    (course / "data.txt").write_text("42")
    expect(article).to_contain_text("42", **LONG_TIMEOUT)

    (course / "docs").rename(course / "moved")
    expect(article.page.locator(".diagnostics")).to_contain_text("docs", **LONG_TIMEOUT)
    shutil.copytree(course / "moved", course / "docs")
    expect(article.page.locator(".diagnostics")).to_have_count(0, **LONG_TIMEOUT)
    (course / "docs/index.md").write_text("# Home\n\nRestored words.\n")
    expect(article).to_contain_text("Restored words.", **LONG_TIMEOUT)
