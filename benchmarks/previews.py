"""Time a live preview, from saving a page until the server sends it with the edit."""

import random
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import psutil

from benchmarks.courses import edit_sentence
from benchmarks.timing import sum_memory_megabytes

TIMEOUT_SECONDS = 300


class Preview:
    def __init__(self, process, url, source):
        self.process, self.url, self.source = process, url, source
        self.startup = self.wait_for("</html>")

    def save(self):
        # Let the last rebuild finish, and do not fall into step with a server that polls.
        time.sleep(random.uniform(0.5, 1))
        return self.wait_for(edit_sentence(self.source))

    def wait_for(self, text):
        start = time.perf_counter()
        while self.process.poll() is None and time.perf_counter() < start + TIMEOUT_SECONDS:
            with suppress(OSError), urlopen(self.url) as reply:
                if text.encode() in reply.read():
                    return time.perf_counter() - start
            time.sleep(0.01)
        raise SystemExit(f"{self.process.args[0]} never served {text}")

    @property
    def memory(self):
        return (
            f"{sum_memory_megabytes([self.process, *self.process.children(recursive=True)]):.0f} MB"
        )


@contextmanager
def start_preview(*arguments, cwd, page):
    """Start a server. Any {port} in its command is filled in."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    arguments = [str(word).replace("{port}", str(port)) for word in arguments]
    with psutil.Popen(
        arguments, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            yield Preview(server, f"http://127.0.0.1:{port}/{page}.html", cwd / f"docs/{page}.md")
        finally:
            server.terminate()
