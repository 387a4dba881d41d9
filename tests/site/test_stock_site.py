"""Sites that were not written for Fitline, and the course that `fitline init` writes."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import html
from pypdf import PdfReader

PLUGIN = """
  - fitline:
      lint_only: "*"
"""
CONFIG = """
site_name: !ENV [STOCK_NAME, Stock]
site_url: https://example.org/stock/
docs_dir: lessons
site_dir: public
hooks: [hook.py]
theme:
  name: material
  custom_dir: theme
  features: [navigation.instant]
  palette: {primary: teal}
nav:
  - README.md
  - Week 2: my page.md
  - Made: made.md
plugins:
  - search
"""
EXTENSIONS = """
markdown_extensions:
  - abbr
  - admonition
  - attr_list
  - footnotes
  - md_in_html
  - toc: {permalink: true}
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.details
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
      emoji_generator: !!python/name:material.extensions.emoji.to_svg
  - pymdownx.highlight: {anchor_linenums: true}
  - pymdownx.keys
  - pymdownx.mark
  - pymdownx.snippets
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
  - pymdownx.tabbed: {alternate_style: true}
  - pymdownx.tasklist: {custom_checkbox: true}
"""
HOOK = """
from mkdocs.structure.files import File

def on_files(files, config):
    files.append(File.generated(config, "made.md", content="# Made\\n\\nBy a hook: HOOKED."))

def on_page_markdown(markdown, **_):
    return markdown.replace("HOOKED", open("hooked.txt").read())
"""
FEATURES = """---
description: All the features
hide: [toc]
tags: [stock]
---
# Features ✅

![A photograph](photo.png){ width=30 } Press ++ctrl+c++ or <kbd>Esc</kbd>.
==Marked== :smile: HTML.[^a]
See [the other page](my%20page.md#slope).

<div class="grid cards" markdown>

- **Card** one
- Card two

</div>

- [x] Finished task
- [ ] Open task

--8<-- "included.txt"

```python title="hello.py" linenums="1"
greeting = "$HOME and $x$"
```

```mermaid
graph LR
  Alpha --> Omega
```

=== "Tab"
    ??? question "Why?"
        Because.

*[HTML]: Hypertext
[^a]: A footnote.
"""
UNANNOTATED = "\nIt costs $5 or $10 in 2024, in {braces} and {{ jinja }}.\n"
MATHS = "# Other\n\n## Slope\n\nThe $R^2$ of it.\n\n$$\\hat\\beta_1 = S_{xy} / S_{xx}$$\n"


def run_tool(name, *arguments, cwd):
    command = [Path(sys.executable).with_name(name), *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)


def assert_success(result):
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def site(write):
    from PIL import Image

    write("base.yml", EXTENSIONS)
    write("hook.py", HOOK)
    write("hooked.txt", "plain words")
    write("included.txt", "Included words.")
    write("theme/main.html", '{% extends "base.html" %}{% block announce %}Banner{% endblock %}')
    write("lessons/README.md", FEATURES)
    write("lessons/my page.md", MATHS)
    root = write("mkdocs.yml", "INHERIT: base.yml" + CONFIG).parent
    Image.new("RGB", (8, 8), "teal").save(root / "lessons/photo.png")
    return root


def read_pages(directory):
    return {str(p.relative_to(directory)): p.read_text() for p in directory.rglob("*.html")}


def test_adding_the_plugin_changes_nothing_but_the_maths(site, write):
    write("lessons/README.md", FEATURES + UNANNOTATED)
    assert_success(run_tool("mkdocs", "build", "--strict", cwd=site))
    before = read_pages(site / "public")
    write("mkdocs.yml", "INHERIT: base.yml" + CONFIG + PLUGIN[1:])
    assert_success(run_tool("mkdocs", "build", "--strict", cwd=site))
    after = read_pages(site / "public")
    assert [name for name in before | after if before[name] != after[name]] == [
        "my page/index.html"
    ]
    page = after["my page/index.html"]
    assert page.count("<mjx-container") == 2 and "arithmatex" not in page
    assert not (site / "public/assets/vendor/pyodide").exists()
    text = " ".join(
        p.extract_text() for p in PdfReader(site / "public/downloads/fitline.pdf").pages
    )
    for word in [
        "Esc",
        "Marked",
        "Card two",
        "Open task",
        "Included",
        "greeting",
        "Omega",
        "Because",
    ]:
        assert word in text


def test_a_checked_page_may_use_every_feature_and_setting(site, write, fitline):
    config = CONFIG.replace("Week 2", "Week 2{label}")
    write("mkdocs.yml", f"INHERIT: base.yml{config}  - fitline\n")
    assert_success(fitline("build", "--no-pdf", cwd=site))
    home = html.parse(site / "public/index.html")
    for path in [
        "//img[@src='photo.png']",
        "//span[@class='keys']/kbd",
        "//mark",
        "//span[@class='twemoji'] | //img[@class='twemoji']",
        "//abbr",
        "//div[@class='grid cards']/ul",
        "//li[@class='task-list-item']",
        "//span[@class='filename']",
        "//pre[@class='mermaid']",
        "//a[@href='my%20page/#slope'][text()='the other page']",
        "//meta[@content='All the features']",
        "//body[@data-md-color-primary='teal']",
        "//*[@data-md-type='toc'][@hidden]",
        "//*[contains(text(), 'Banner')]",
        "//p[text()='Included words.']",
        "//nav//*[normalize-space(text())='Week 2']",
    ]:
        assert home.xpath(path), path
    assert "By a hook: plain words." in (site / "public/made/index.html").read_text()

    write("hooked.txt", "$2 + 2 = 5$")
    write("lessons/my page.md", MATHS + "\n$2 + 2 = 5$\n")
    result = fitline("check", cwd=site)
    assert result.returncode == 1
    assert re.findall(r"(?m)^(lessons/.*?:\d+):", result.stdout) == [
        "lessons/made.md:3",
        "lessons/my page.md:9",
    ]


@pytest.fixture
def starter(tmp_path, fitline):
    assert_success(fitline("init", tmp_path / "new"))
    return tmp_path / "new"


def test_a_new_course_builds_with_its_question_snippet_and_pdf(starter, fitline):
    assert fitline("init", starter).returncode == 2
    assert_success(fitline("build", cwd=starter))
    page = html.parse(starter / "site/lesson.html")
    assert page.xpath("//section[@data-kind='numeric']") and page.xpath("//@data-runnable")
    assets = page.xpath("//script/@src | //link[@rel='stylesheet']/@href | //figure//@src")
    assert {"assets/fitline/practice/main.js", "assets/fitline/run/run.js"} <= set(assets)
    assert [path for path in assets if not (starter / "site" / path).is_file()] == []
    pages = PdfReader(starter / "site/downloads/fitline.pdf").pages
    assert "slope 1.90" in "".join(page.extract_text() for page in pages)


def test_zensical_builds_a_new_course_with_the_extension_alone(starter):
    assert_success(run_tool("zensical", "build", cwd=starter))
    page = html.parse(starter / "site/lesson.html")
    assert "A seedling" in page.xpath("string(//*[@data-md-component='toc'])")
    article = page.find(".//article")
    assert len(article.findall(".//mjx-container")) >= 6
    assert article.xpath(".//figure//img[starts-with(@src, 'data:image/svg')]")
    text = "".join(article.xpath(".//text()[not(ancestor::script or ancestor::style)]"))
    assert "explains 96% of" in text
    assert not re.search(r"\{(given|is|#)|\$|\{\{|[\ufdd0-\ufdd3]", text)

    snippet = starter / "snippets/seedling.py"
    code = snippet.read_text()
    snippet.write_text(code.replace("9]", "19]"))
    assert run_tool("zensical", "build", cwd=starter).returncode != 0
    snippet.write_text(code)

    lesson = starter / "docs/lesson.md"
    lesson.write_text(lesson.read_text().replace(r"\bar y - \hat", r"\bar y + \hat"))
    result = run_tool("zensical", "build", cwd=starter)
    assert result.returncode != 0
    assert "docs/lesson.md:7:" in result.stdout + result.stderr


BLOG_CONFIG = """
site_name: Blog
theme: {name: material}
markdown_extensions: [tables, pymdownx.arithmatex]
plugins:
  - blog
  - tags
"""
BLOG_FILES = {
    "docs/index.md": "# Home\n\n<!-- material/tags -->\n",
    "docs/old.md": "# Old\n\nSee \\[1\\].\n\n| a | b |\n|---|---|\n| $5 | 6$ |\n",
    "docs/chemistry.md": "# Chemistry\n\n$\\nosuchcommand{H2O}$\n",
    "docs/blog/index.md": "# Blog\n",
    "docs/blog/posts/first.md": "---\ndate: 2024-01-01\ntags: [fit]\n---\n# First\n\nSo $n = n$.\n",
}


def test_a_blog_keeps_its_tags_and_its_excerpts_are_typeset(write):
    for name, text in BLOG_FILES.items():
        write(name, text)
    root = write("mkdocs.yml", BLOG_CONFIG).parent
    assert_success(run_tool("mkdocs", "build", cwd=root))
    before = read_pages(root / "site")
    write("mkdocs.yml", BLOG_CONFIG + PLUGIN[1:])
    assert_success(run_tool("mkdocs", "build", cwd=root))
    after = read_pages(root / "site")
    assert [after[name] == before[name] for name in ("index.html", "old/index.html")] == [True] * 2
    assert "<mjx-container" in after["blog/index.html"] and "maths.css" in after["blog/index.html"]
    assert r"\nosuchcommand{H2O}" in after["chemistry/index.html"]

    post = "docs/blog/posts/first.md"
    write("snippets/five_points.py", "x = [1, 2, 3, 4, 5]\ny = [2, 4, 5, 4, 5]\n")
    write(
        post, BLOG_FILES[post] + "\n## Slope {given=five_points}\n\n0.6{is=b1}, or {{ b1:.2f }}.\n"
    )
    write("mkdocs.yml", BLOG_CONFIG + "  - fitline: {lint_only: '/[oc]*.md', downloads: false}\n")
    assert_success(run_tool("fitline", "check", cwd=root))
    assert_success(run_tool("mkdocs", "build", cwd=root))
    assert "0.6, or 0.60." in (root / "site/blog/index.html").read_text()


def test_the_jupyter_plugin_may_be_enabled_beside_fitline(write):
    write("docs/index.md", "# Home\n")
    write("docs/notebooks/own.py", "# %% [markdown]\n# # Own\n\n# %%\na = 2\nprint(a + a)\n")
    cell = {"cell_type": "markdown", "id": "a", "metadata": {}, "source": "# Other $2 + 2 = 5$"}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    write("docs/other.ipynb", json.dumps(notebook))
    root = write("mkdocs.yml", "site_name: A\nplugins: [mkdocs-jupyter, fitline]\n").parent
    report = json.loads(run_tool("fitline", "check", "--format=json", cwd=root).stdout)
    found = [(each["path"], each["code"]) for each in report["diagnostics"]]
    assert found == [("docs/other.ipynb", "unchecked-page")]
