"""Run and edit, with the real Pyodide, on the stock Material site that `fitline init` writes."""

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

STARTUP_TIMEOUT_MS = 120_000
COURSE_PAGE = "stage/deriving.html"
OVERFLOWING_CODE = """import numpy as np
x = np.array([1200, 1500, 1800, 2100, 2400])
y = np.array([250000, 310000, 365000, 420000, 490000])
print(f"slope {(x * y).sum() / (x * x).sum():.1f}")"""


class Snippet:
    def __init__(self, page):
        self.root = page.locator("[data-runnable]:visible").first
        self.output = self.root.get_by_role("log")
        self.editor = self.root.get_by_role("textbox")

    def press_button(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def run_code(self, code, expected_status):
        self.editor.fill(code)
        self.press_button("Run")
        self.wait_for_status(expected_status)

    def wait_for_status(self, text):
        expect(self.root.locator(".status")).to_contain_text(text, timeout=STARTUP_TIMEOUT_MS)


@pytest.fixture(scope="module")
def starter_url(tmp_path_factory, fitline, serve_directory):
    """With instant navigation and directory URLs, under a sub-path."""
    directory = tmp_path_factory.mktemp("starter") / "course"
    assert fitline("init", directory).returncode == 0
    url = serve_directory(directory / "site")
    config = directory / "mkdocs.yml"
    text = config.read_text().replace("use_directory_urls: false", f"site_url: {url}")
    config.write_text(text.replace("features: [", "features: [navigation.instant, "))
    result = fitline("build", "--no-pdf", cwd=directory)
    assert result.returncode == 0, result.stdout + result.stderr
    return url


def test_each_run_starts_clean(visit, axe, starter_url):
    page = visit(f"{starter_url}lesson/", size="phone", scheme="dark")
    urls = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert not [url for url in urls if "pyodide" in url or "editor" in url]
    snippet = Snippet(page)
    expected_output = snippet.root.locator(".output").text_content()
    snippet.press_button("Run and edit")
    expect(snippet.root.get_by_role("progressbar")).to_be_visible()
    snippet.editor.fill(
        "import sys, numpy\nnumpy.set_printoptions(precision=1)\nnumpy.pi = 3\n"
        "print('<b>R²</b>')\nsys.exit('bad data')"
    )
    snippet.wait_for_status("Done")
    expect(snippet.output).to_have_text(expected_output)
    expect(snippet.root.locator(".highlight")).to_be_hidden()
    expect(snippet.root.locator(".output")).to_be_hidden()

    snippet.press_button("Run")
    snippet.wait_for_status("stopped with an error")
    expect(snippet.output).to_have_text("<b>R²</b> bad data")
    assert axe(page, "[data-runnable]") == []
    snippet.run_code("import numpy\nwhile True: print(numpy.array([numpy.pi]))", "too much")
    expect(snippet.output).to_contain_text("[3.14159265]")


def test_a_run_is_stopped_and_survives_instant_navigation(visit, starter_url):
    page = visit(starter_url)
    page.evaluate("window.isFirstDocument = true")
    snippet = Snippet(page)
    page.locator(".md-footer__link--next").click()
    page.wait_for_function("Boolean(document.querySelector('[data-part=run]')?.onclick)")
    with page.expect_worker(lambda worker: "python" in worker.url) as started:
        snippet.press_button("Run and edit")
    with started.value.expect_event("close"):
        page.locator(".md-footer__link--prev").click()

    page.locator(".md-footer__link--next").click()
    page.wait_for_function("Boolean(document.querySelector('[data-part=run]')?.onclick)")
    snippet.press_button("Run and edit")
    original_code = snippet.editor.inner_text()
    snippet.editor.fill("print('looping')\nwhile True: pass")
    snippet.editor.press("ControlOrMeta+Enter")
    expect(snippet.output).to_have_text("looping", timeout=STARTUP_TIMEOUT_MS)
    snippet.press_button("Stop")
    snippet.wait_for_status("Stopped")
    snippet.press_button("Reset")
    assert snippet.editor.inner_text() == original_code
    assert page.evaluate("window.isFirstDocument")


def test_firefox_gives_the_desktop_result(get_firefox, site_url):
    firefox = get_firefox()
    firefox.get(site_url + COURSE_PAGE)
    firefox.click_element('[data-part="run"]', "Run and edit")
    editor = firefox.wait_for_element(".cm-content")
    firefox.click_element('[data-part="run"]', "Stop")
    editor.send_keys(Keys.CONTROL, "a")
    editor.send_keys(OVERFLOWING_CODE)
    editor.send_keys(Keys.CONTROL, Keys.ENTER)
    firefox.wait_for_element(".live-output", "slope 203.5")
    assert firefox.script_errors == []


def test_from_disk_the_button_explains_how_to_run_the_code(visit):
    snippet = Snippet(visit(COURSE_PAGE, size="phone", disk=True))
    snippet.press_button("Run and edit")
    expect(snippet.root.get_by_text("python3 -m http.server")).to_be_visible()
    expect(snippet.root.locator(".highlight")).to_be_visible()


def test_the_button_is_hidden_without_scripts_and_in_print(visit, starter_url):
    printed = visit(f"{starter_url}lesson/")
    printed.emulate_media(media="print")
    for page in printed, visit(f"{starter_url}lesson/", java_script_enabled=False):
        expect(page.locator(".snippet .highlight")).to_be_visible()
        expect(page.locator(".runner")).to_be_hidden()


@pytest.mark.parametrize("file_name", ["editor.js", "pyodide.asm.wasm"])
def test_a_failed_download_is_reported(visit, starter_url, file_name):
    page = visit(f"{starter_url}lesson/")
    page.context.route(f"**/{file_name}", lambda route: route.abort())
    snippet = Snippet(page)
    snippet.press_button("Run and edit")
    snippet.wait_for_status("Check your connection")
    expect(snippet.root.get_by_role("button", name="Run")).to_be_visible()
    page.problems.clear()
