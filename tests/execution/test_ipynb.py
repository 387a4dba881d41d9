"""The notebooks that a reader downloads."""

import json
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nbformat
import pytest
from packaging.requirements import Requirement

from fitline.notebooks import build_ipynb
from fitline.notebooks.markdown_cells import split_into_cells

ROOT = Path(__file__).parents[2]
PATHS = [f"docs/notebooks/{path.name}" for path in sorted(ROOT.glob("docs/notebooks/*.py"))]


def load_notebook(project, path):
    return project.load_document(project.settings.pages[path.removeprefix("docs/")])


def list_cell_sources(project, path, kind):
    html = project.get_html(load_notebook(project, path))
    notebook = nbformat.reads(build_ipynb(html, project.snippets, project.cache_directory), 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def link_packages(names, directory):
    """Fill `directory` with these packages and what they require, as pip would."""
    for name in names:
        package = metadata.distribution(name)
        tops = {file.parts[0] for file in package.files} - {"..", "__pycache__"}
        new = [top for top in tops if not (directory / top).exists()]
        for top in new:
            (directory / top).symlink_to(package.locate_file(top))
        requirements = map(Requirement, package.requires or []) if new else []
        link_packages(
            [n.name for n in requirements if not n.marker or n.marker.evaluate()], directory
        )


@pytest.mark.parametrize("path", PATHS)
def test_a_download_runs_with_only_the_packages_that_it_names(real_project, path, tmp_path):
    named = re.search(
        r"`pip install ([^`]+)`", list_cell_sources(real_project, path, "markdown")[0]
    )[1].split()
    link_packages(named, tmp_path)
    setup = (
        f"import sys; sys.path.append({str(tmp_path)!r}); import matplotlib as _m; _m.use('agg')"
    )
    script = "\n".join([setup, *list_cell_sources(real_project, path, "code")])

    # -I and -S hide every other installed package, and the course.
    output = subprocess.check_output([sys.executable, "-IS", "-Xutf8", "-c", script], cwd=tmp_path)

    cells = [
        name
        for name in real_project.snippets.list_names()
        if name.startswith(f"{Path(path).stem}:")
    ]
    assert output.decode() == "".join(real_project.snippets.run(name).output for name in cells)


@pytest.mark.parametrize("path", PATHS)
def test_a_download_keeps_the_questions_and_none_of_our_syntax(real_project, path):
    text = "\n".join(list_cell_sources(real_project, path, "markdown"))
    own_syntax = (
        r"\{(is=|given=|cite=|label|#|\.md)|!!!|\?\?\?|\{\{|\[[x ]\]|\.(md|py|ipynb)\b|class="
    )
    assert re.findall(own_syntax, text) == []
    assert text.count("**Question: ") == len(load_notebook(real_project, path).questions) >= 4
    assert "notebook_style" not in json.dumps(list_cell_sources(real_project, path, "code"))


@pytest.fixture
def convert_text(render_page):
    def convert_markdown(text):
        html = render_page(f"---\ngiven: five_points\n---\n{text}")
        return "".join(prose for prose, _ in split_into_cells(html))

    return convert_markdown


def test_a_choice_gives_nothing_away_outside_its_answer(convert_text):
    question = """\
!!! question "Pick" {#pick}
    Which is $e_i$?

    - [ ] An error
      > Errors are unseen.
    - [x] A residual

    ??? answer
        It is observed.
"""
    asked, folded = convert_text(question).split("<details>")
    assert asked == "**Question: Pick**\n\nWhich is $e_i$?\n\n- A. An error\n- B. A residual\n\n"
    assert "It is observed.\n\n- A is wrong. Errors are unseen.\n- B is right." in folded


def test_a_numeric_key_stays_folded(convert_text):
    question = """\
!!! question "Slope" {#slope kind=numeric is=b1}
    Find it.

    - [x] 0.6
    - [ ] −0.6{is="-b1"}
      > Mind the sign.

    ??? answer
        Divide.
"""
    asked, folded = convert_text(question).split("<details>")
    assert "0.6" not in asked
    assert "- 0.6 is right.\n- −0.6 is wrong. Mind the sign." in folded


def test_text_stays_text_and_only_outside_links_survive(convert_text):
    text = r"A \$ and a <, {{ b1:.2f }}, [here](../rse.md) and [there](https://example.org)."
    assert convert_text(text) == r"A \$ and a &lt;, 0.60, here and [there](https://example.org)."
