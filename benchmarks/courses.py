"""Write courses to time: the same lessons in each tool's format, or a copy of the real one."""

import shutil
from itertools import count
from pathlib import Path

import yaml

from benchmarks.lessons import PARTS, LessonGenerator

ROOT = Path(__file__).parents[1]
ALT = "Points, and the line that is fitted to them."

# As the documentation of Material and of markdown-exec recommend.
PEER_CONFIG = """
site_name: Peer
use_directory_urls: false
theme: {name: material, font: false, features: [content.code.copy, navigation.footer]}
plugins: [search, markdown-exec]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.arithmatex: {generic: true}
extra_javascript: [mathjax-config.js, mathjax/tex-mml-chtml.js]
"""
MATHJAX_CONFIG = r"""window.MathJax = {
  loader: { paths: { fonts: "[mathjax]/fonts" } },
  tex: { inlineMath: [["\\(", "\\)"]], displayMath: [["\\[", "\\]"]] },
  options: { ignoreHtmlClass: ".*|", processHtmlClass: "arithmatex" },
};
"""
PRINT_SVG = """
from io import StringIO

figure.savefig(svg := StringIO(), format="svg")
plt.close(figure)
print(svg.getvalue())
"""

_edits = count(1)


def load_course_config():
    """The real course's settings, less those that name its pages, and the plugin's options."""
    config = yaml.unsafe_load((ROOT / "mkdocs.yml").read_text())
    options = next(each["fitline"] for each in config["plugins"] if "fitline" in each)
    for name in ("handouts", "glossary", "cover"):
        options.pop(name, None)
    del config["nav"]
    return config, options


def generate_lessons(page_count=12, parts=PARTS):
    generator = LessonGenerator()
    return {
        f"lesson{index}" if index else "index": generator.generate_page(parts)
        for index in range(page_count)
    }


def write_real_course(directory):
    for name in ("docs", "hooks", "overrides", "snippets"):
        shutil.copytree(ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "mkdocs.yml", directory)
    _link_libraries(directory)
    return directory


def write_fitline_course(directory, pages):
    """With the real course's theme, scripts and settings."""
    for name in ("docs/assets", "hooks", "overrides"):
        shutil.copytree(ROOT / name, directory / name)
    config, _ = load_course_config()
    config["nav"] = [f"{name}.md" for name in pages]
    _write_file(directory / "mkdocs.yml", yaml.dump(config, sort_keys=False))
    _link_libraries(directory)

    def format_blocks(part):
        _write_file(directory / f"snippets/{part.name}.py", part.code)
        yield f"{{{{ snippet {part.name} }}}}"
        if part.drawing:
            _write_file(directory / f"snippets/figures/{part.name}_plot.py", part.drawing)
            yield f"![{ALT}]({part.name}_plot.py)"

    _write_pages(directory, pages, format_blocks, lambda part: f" {{given={part.name}}}")
    return directory


def write_peer_course(directory, pages):
    """Material and Zensical read the same files."""
    _write_file(
        directory / "mkdocs.yml", PEER_CONFIG + yaml.dump({"nav": [f"{name}.md" for name in pages]})
    )
    _write_file(directory / "docs/mathjax-config.js", MATHJAX_CONFIG)

    def format_blocks(part):
        yield f'```python exec="on" source="above" result="text"\n{part.code}```'
        if part.drawing:
            yield f'```python exec="on" html="on"\n{part.drawing}{PRINT_SVG}```'

    _write_pages(directory, pages, format_blocks, lambda part: "")
    return directory


def edit_sentence(page):
    """Lengthen the first paragraph, which moves every line below. Return the word that is new."""
    word = f"edit{next(_edits)}x"
    head, title, rest = ("\n" + page.read_text()).partition("\n# ")
    heading, _, body = rest.partition("\n")
    page.write_text(f"{head}{title}{heading}\n\nThis sentence is {word}.\n{body}"[1:])
    return word


def edit_code(snippet):
    """Add a value, so that whatever rests on the snippet is run and verified again."""
    snippet.write_text(f"{snippet.read_text()}edit{next(_edits)}x = 1\n")


def clear_caches(directory):
    """Remove every cache and built site."""
    for name in (".cache", "site"):
        shutil.rmtree(directory / name, ignore_errors=True)


def _write_pages(directory, pages, format_blocks, get_annotation):
    for name, parts in pages.items():
        text = [f"# Fitting lines: {name}"]
        for part in parts:
            text += [f"## Before {part.name}", part.theory]
            text += [
                f"### Fitting {part.name}{get_annotation(part)}",
                part.example,
                *format_blocks(part),
            ]
        _write_file(directory / f"docs/{name}.md", "\n\n".join(text) + "\n")


def _link_libraries(directory):
    shutil.copy(ROOT / "package-lock.json", directory)
    (directory / "node_modules").symlink_to(ROOT / "node_modules")


def _write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
