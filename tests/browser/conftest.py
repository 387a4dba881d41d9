"""Browsers and servers for the tests."""

import shutil
import threading
from contextlib import ExitStack
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.firefox import Firefox

SIZES = {"phone": (360, 740), "desktop": (1280, 800)}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SUB_PATH = "/some/course/"
TIMEOUT_MS = 30_000

expect.set_options(timeout=TIMEOUT_MS)


class SiteHandler(SimpleHTTPRequestHandler):
    """Serves a site under SUB_PATH, with its 404.html for a missing file, as static hosts do."""

    def translate_path(self, path):
        is_in_site = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH)) if is_in_site else ""

    def send_error(self, code, *arguments):
        error_page = Path(self.directory, "404.html")
        if code == 404 and error_page.exists():
            self.error_message_format = error_page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, *arguments)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def serve_directory():
    """Serve a directory on loopback, under a sub-path. The URL returned ends in a slash."""
    with ExitStack() as stack:

        def start_server(directory):
            handler = partial(SiteHandler, directory=directory)
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}{SUB_PATH}"

        yield start_server


@pytest.fixture(scope="session")
def site_url(built_site, serve_directory):
    return serve_directory(built_site)


def launch_chromium(playwright, storage, bfcache):
    # The shell is the same engine, and opens a page in half the time, but has no back/forward
    # cache. With neither on PATH, Playwright uses the one that `make test` has it download.
    shell = None if bfcache else shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(
        executable_path=shell or shutil.which("chromium"),
        args=[] if storage else ["--disable-local-storage"],
        ignore_default_args=["--disable-back-forward-cache"] if bfcache else [],
    )


# Not for the whole session: Playwright's event loop would block later asyncio tests.
@pytest.fixture(scope="module")
def get_browser():
    """Launch each configuration once, on first use."""
    with sync_playwright() as playwright:
        yield cache(partial(launch_chromium, playwright))


@pytest.fixture(scope="module")
def browser(get_browser):
    return get_browser(storage=True, bfcache=False)


@pytest.fixture(scope="module")
def get_firefox(tmp_path_factory):
    """`get_firefox(storage=False)` blocks localStorage. Each profile lasts for the module."""
    with ExitStack() as stack:

        @cache
        def launch_firefox(storage=True):
            return stack.enter_context(Firefox(tmp_path_factory.mktemp("downloads"), storage))

        yield launch_firefox


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
def visit(get_browser, request):
    """Open a page in a new Chromium profile. Any error or outside request then fails the test.

    `disk` opens it as a file, `storage=False` has the browser block localStorage, and `bfcache`
    turns on the back/forward cache.
    A test that provokes an error on purpose clears `page.problems`.
    """
    pages = []

    def open_page(
        path,
        *,
        size="desktop",
        scheme="light",
        disk=False,
        init=None,
        storage=True,
        bfcache=False,
        is_layout_awaited=True,
        **options,
    ):
        width, height = SIZES[size]
        context = get_browser(storage=storage, bfcache=bfcache).new_context(
            viewport={"width": width, "height": height},
            color_scheme=scheme,
            has_touch=size == "phone",
            reduced_motion="reduce",
            **options,
        )
        context.set_default_timeout(TIMEOUT_MS)
        if init:
            context.add_init_script(init)
        page = context.new_page()
        pages.append(page)
        page.problems = []
        record_problems(page, page.problems.append)
        if "://" in path:
            page.goto(path)
        elif disk:
            page.goto(f"{request.getfixturevalue('built_site').as_uri()}/{path}")
        else:
            page.goto(request.getfixturevalue("site_url") + path)
        if is_layout_awaited:
            expect(page.locator("[data-deferred-layout]")).to_have_count(0)
        return page

    yield open_page
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert problems == []


def record_problems(page, report):
    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme not in ("file", "data", "blob") and url.hostname != "127.0.0.1":
            report(f"{page.url} requested {request.url}")

    def on_console(message):
        if message.type == "error":
            report(f"{page.url}: {message.text} {message.location['url']}")

    page.context.on("request", on_request)
    page.on("console", on_console)
    page.on("pageerror", lambda error: report(f"{page.url}: {error}"))


@pytest.fixture(scope="session")
def axe(root):
    """List a page's violations of WCAG 2.2 AA, as it stands now."""
    source = (root / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")

    def list_violations(page, within="html"):
        page.evaluate(source + ";0")
        # The drawing of a formula is hidden from readers of the page's text, and is most of it.
        violations = page.evaluate(
            """async ([within, runOnly]) => (await axe.run(
                {include: [[within]], exclude: [["mjx-math"]]},
                {runOnly, preload: false, resultTypes: ["violations"]})).violations""",
            [within, WCAG],
        )
        return [
            f"{rule['id']}: {node['html'][:160]} {node['failureSummary']}"
            for rule in violations
            for node in rule["nodes"]
        ]

    return list_violations
