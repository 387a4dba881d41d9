"""`fitline serve`: serve the preview on loopback, and reload the browser when it changes."""

import logging
import re
import signal
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time_ns
from typing import Any
from urllib.parse import unquote, urlsplit

from mkdocs.exceptions import MkDocsException

from fitline.mkdocs.build import build_site
from fitline.mkdocs.preview import Preview
from fitline.mkdocs.watcher import SourceWatcher
from fitline.rendering.overlay import format_panel
from fitline.settings import ConfigError

log = logging.getLogger(__name__)

POLL_TIMEOUT_SECONDS = 30
RELOAD_SCRIPT = """<script>(async () => {
  for (;;) {
    const reply = await fetch("/.changed?%d").catch(() => new Promise((r) => setTimeout(r, 1000)));
    if (reply?.status === 205) return location.reload();
  }
})()</script>"""


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__(("127.0.0.1", port), RequestHandler)
        self.preview = preview
        self.version = time_ns()  # a restarted server reloads its pages too
        self.changed = threading.Condition()  # held while the preview is written or read

    def update_preview(self, paths: set[Path] | None) -> None:
        with self.changed:
            try:
                self.preview.apply_changes(paths) if paths else self.preview.rebuild_site()
            except Exception as error:  # such as a file that is removed in mid-build
                log.error("The preview could not be updated: %s", error)
                self.preview.error = f"{type(error).__name__}: {error}"
            self.version += 1
            self.changed.notify_all()


class RequestHandler(SimpleHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        path = re.sub(r"(^|/)$", r"\1index.html", unquote(url.path)[1:])
        preview = self.server.preview
        with suppress(ConnectionError), self.server.changed:
            self.directory = str(preview.site_directory)
            if path == ".changed":
                self._wait_for_change(url.query)
            elif path in preview.download_uris:
                self._send_download()
            elif path in preview.page_uris or (preview.error and path.endswith(".html")):
                self._send_page(path)
            else:
                super().do_GET()

    def _wait_for_change(self, seen_version: str) -> None:
        server = self.server
        has_changed = server.changed.wait_for(
            lambda: str(server.version) != seen_version, POLL_TIMEOUT_SECONDS
        )
        self.send_response(HTTPStatus.RESET_CONTENT if has_changed else HTTPStatus.NO_CONTENT)
        self.end_headers()

    def _send_download(self) -> None:
        """The book is slow to make, so it is made on request."""
        preview = self.server.preview
        site = preview.scratch_directory / "published"
        try:
            build_site(preview.config_path, preview.cache_directory, site, downloads=True)
        except (ConfigError, MkDocsException) as error:
            message = getattr(error, "message", str(error))
            self._send_html(format_panel(message), HTTPStatus.CONFLICT)
        else:
            self.directory = str(site)
            super().do_GET()

    def _send_page(self, path: str) -> None:
        preview = self.server.preview
        preview.refresh_page(path)
        is_built = path in preview.page_uris
        html = (preview.site_directory / path).read_text("utf-8") if is_built else "</body>"
        panel = format_panel(preview.error) if preview.error else ""
        script = RELOAD_SCRIPT % self.server.version
        self._send_html(html.replace("</body>", f"{panel}{script}</body>"))

    def _send_html(self, html: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(html.encode())

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Diagnostics would be lost among the requests."""


def serve_site(config_path: Path, cache_directory: Path, port: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up then too
    with (
        TemporaryDirectory(prefix="fitline-") as scratch,
        PreviewServer(Preview(config_path, cache_directory, Path(scratch)), port) as server,
    ):
        watcher = SourceWatcher(server.preview)
        try:
            watcher.update_watches()
            print("Checking and building. The first time, every snippet runs.", file=sys.stderr)
            server.update_preview(None)
            watcher.update_watches()
            threading.Thread(target=server.serve_forever, daemon=True).start()
            url = f"http://127.0.0.1:{server.server_port}/"
            print(f"Open {url} (Ctrl-C stops the server)", flush=True)
            for paths in watcher:
                server.update_preview(paths)
                watcher.update_watches()
        finally:
            watcher.stop()
