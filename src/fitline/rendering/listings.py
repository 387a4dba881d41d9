"""Highlight snippets, give them their Run buttons, and let wide code and tables scroll."""

import json
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from fitline.cache import CacheStore, compute_digest, compute_tooling_digest
from fitline.markup import Element, create_element, parse_fragment, wrap_element

RUNNER_TEMPLATE = Path(__file__).parents[1] / "web/templates/runner.html"
PHONE_COLUMNS = 49  # of code, on a screen 360 px wide


def highlight_snippets(root: Element, cache_directory: Path) -> None:
    store = CacheStore(cache_directory / "highlighting")
    for code in root.xpath(".//div[@data-snippet]/div[@data-language]/pre/code"):
        key = compute_digest(compute_tooling_digest(), code.text or "")
        html = store.get_or_compute(key, partial(_highlight_python, code.text or ""))
        code.getparent().replace(code, create_element(f"<pre><code>{html}</code></pre>")[0])


def _highlight_python(code: str) -> str:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    return str(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))


def add_run_buttons(root: Element, runnable_files: Mapping[str, dict[str, str]]) -> None:
    for listing in root.xpath(".//div[@data-snippet]/div[@data-language]"):
        name = listing.getparent().get("data-snippet")
        if files := runnable_files.get(name):
            job = json.dumps({"name": f"{name}.py", "files": files}, separators=(",", ":"))
            listing.getparent().set("data-runnable", job)
            listing.getparent()[1:1] = list(parse_fragment(_read_runner_template()))


@cache
def _read_runner_template() -> str:
    return RUNNER_TEMPLATE.read_text("utf-8")


def add_scrollers(root: Element) -> None:
    """Let wide tables and code scroll in boxes of their own, which a keyboard can reach."""
    for table in root.xpath(".//table[not(@class) or @class='dataframe']"):
        table.classes.add("table")  # with a class, Material's script leaves it where it is
        wrap_element(table, create_element('<div class="scroller" tabindex="0"></div>'))
    for listing in root.xpath(".//pre[not(@class='mermaid')]"):
        listing.set("tabindex", "0")
        if any(len(line) > PHONE_COLUMNS for line in listing.text_content().splitlines()):
            listing.set("data-wide", "")
