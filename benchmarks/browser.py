"""Time Chromium: a first visit from a slow phone, and printing."""

import gzip
import shutil
import threading
import time
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
NETWORK = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
CPU_SLOWDOWN = 4

# Readable: a frame has been drawn with every formula typeset, and with no font still to come.
WATCHER = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => { shift += entry.value; }))
    .observe({ type: "layout-shift", buffered: true });
window.readable = (async () => {
    const formulas = document.getElementsByTagName("mjx-container");
    for (;;) {
        await new Promise(requestAnimationFrame);
        const ready = formulas.length >= FORMULAS && document.fonts.status === "loaded";
        await scheduler.postTask(() => {}, { priority: "user-blocking" });
        if (ready && document.fonts.status === "loaded") return performance.now() / 1000;
    }
})();
"""


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


class FirstVisitTrial:
    """A trial that opens a page in a new profile. It also notes the worst layout shift."""

    def __init__(self, browser, url, formulas):
        self.browser, self.url, self.formulas, self.shift = browser, url, formulas, 0

    def __call__(self):
        with self.browser.new_context(**PHONE) as context:
            page = context.new_page()
            page.add_init_script(WATCHER.replace("FORMULAS", str(self.formulas)))
            devtools = context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", NETWORK | {"offline": False})
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
            page.goto(self.url, wait_until="networkidle")
            seconds = page.wait_for_function("readable").json_value()
            self.shift = max(self.shift, page.evaluate("shift"))
        return seconds


def print_pages(browser, pages):
    """The seconds that a running browser takes to open and print these files."""
    start = time.perf_counter()
    with browser.new_page() as tab:
        for page in pages:
            tab.goto(page.as_uri())
            tab.pdf(format="A4")
    return time.perf_counter() - start


@contextmanager
def serve_directory(site):
    """The address of this directory, served on loopback with gzip."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_GzipHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class _GzipHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(compress_file(path))))
        self.end_headers()
        self.wfile.write(compress_file(path))

    def log_message(self, *_):
        pass


@cache
def compress_file(path):
    return gzip.compress(path.read_bytes(), 6)
