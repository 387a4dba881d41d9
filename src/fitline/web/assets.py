"""The scripts and styles that any course needs, and which of them a page loads."""

import json
from collections.abc import Collection, Mapping, Sequence
from html import escape
from pathlib import Path

from fitline.web.bundles import build_bundles

WEB = Path(__file__).parent
PACKAGE = WEB.parent
VENDOR = PACKAGE / "vendor"
PREFIX = "assets/fitline"
RUN_SCRIPT = f"{PREFIX}/run/run.js"
BASE_ASSETS = [f"{PREFIX}/base.css", f"{PREFIX}/site/page.js"]
PRACTICE_ASSETS = [*BASE_ASSETS, f"{PREFIX}/practice/main.js", f"{PREFIX}/practice.css"]
BASE_MARKERS = [
    *(f'class="{name}' for name in ("maths", "figure", "snippet", "scroller", "term", "ansi-")),
    *("web-only", "print-only", "data-widget=", "data-app=", ".ipynb"),
]
# A page loads these files if its HTML contains the key.
PAGE_ASSETS = dict.fromkeys(BASE_MARKERS, BASE_ASSETS) | {
    "data-runnable=": [RUN_SCRIPT, f"{PREFIX}/run.css"],
    'class="question"': PRACTICE_ASSETS,
    'data-app="progress"': PRACTICE_ASSETS,
}


def select_assets(html: str, rules: Mapping[str, Sequence[str]] = PAGE_ASSETS) -> list[str]:
    """The site paths of the scripts and styles that a checked page with this content loads."""
    selected = (path for marker, paths in rules.items() if marker in html for path in paths)
    return list(dict.fromkeys(selected))


def inject_assets(output: str, urls: Sequence[str]) -> str:
    """Add style sheets and scripts to a whole HTML document."""
    escaped = [escape(url) for url in dict.fromkeys(urls)]
    styles = "".join(f'<link rel="stylesheet" href="{u}">' for u in escaped if u.endswith(".css"))
    scripts = "".join(f'<script defer src="{u}"></script>' for u in escaped if u.endswith(".js"))
    # Instant navigation runs the scripts inside the content container, and no others.
    before, end_tag, after = output.replace("</head>", f"{styles}</head>", 1).rpartition("</main>")
    return f"{before}{scripts}{end_tag}{after}" if end_tag else after + scripts


def format_data_script(text: str) -> str:
    """A script that hands `text` to loadData, since a page opened from disk may not fetch()."""
    event = f'new CustomEvent("data", {{detail: {json.dumps(text)}}})'
    return f"document.currentScript.dispatchEvent({event});\n"


def collect_asset_files(selected: Collection[str], cache_directory: Path) -> dict[str, Path]:
    """By site path, the package's files among `selected`, and those that they load in turn."""
    installed = PACKAGE / "course"
    root = installed if installed.is_dir() else PACKAGE.parents[1]
    available = list_directory(PREFIX, build_bundles(WEB / "scripts", root, cache_directory))
    available |= list_directory(PREFIX, WEB / "styles")
    files = {path: file for path, file in available.items() if path in selected}
    if RUN_SCRIPT in selected:
        files |= {p: f for p, f in available.items() if p.startswith(f"{PREFIX}/run/")}
        files |= list_directory("assets/vendor/pyodide", VENDOR / "pyodide")
    if files:
        files[f"{PREFIX}/licences.txt"] = available[f"{PREFIX}/licences.txt"]
    return files


def list_directory(prefix: str, directory: Path) -> dict[str, Path]:
    paths = sorted(directory.rglob("*.*"))
    return {f"{prefix}/{path.relative_to(directory).as_posix()}": path for path in paths}
