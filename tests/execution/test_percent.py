from pathlib import Path

import jupytext
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitline.execution.percent import convert_to_markdown, parse_code_cells

NOTEBOOKS = sorted((Path(__file__).parents[2] / "docs/notebooks").glob("*.py"))

SOURCE = """\
# ---
# minutes: 5
# jupyter:
#   kernelspec:
#     name: python3
# ---

# %% tags=["remove-cell"]
import math

# %% [markdown]
# # Title
#
#     indented

# %%

# a comment
print(math.pi)

# %% [markdown]
# ![A plot.](cell)
"""


def test_prose_keeps_its_lines_and_a_shown_cell_becomes_a_snippet():
    lines = convert_to_markdown(SOURCE, "demo").split("\n")
    assert {number: line for number, line in enumerate(lines, 1) if line} == {
        1: "---",
        2: "minutes: 5",
        6: "---",
        12: "# Title",
        14: "    indented",
        17: "{{ snippet demo:2 }}",
        22: "![A plot.](demo:2.py)",
    }


def test_each_code_cell_knows_its_first_line():
    assert parse_code_cells(SOURCE) == [("import math", 9), ("# a comment\nprint(math.pi)", 18)]


def test_code_before_the_first_marker_is_a_cell():
    assert parse_code_cells("x = 1\n# %%\ny = 2\n") == [("x = 1", 1), ("y = 2", 3)]


def test_a_file_saved_on_windows_reads_the_same():
    windows = "\ufeff" + SOURCE.replace("\n", "\r\n")
    assert convert_to_markdown(windows, "demo") == convert_to_markdown(SOURCE, "demo")
    assert parse_code_cells(windows) == parse_code_cells(SOURCE)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_jupytext_finds_the_same_cells(path):
    text, cells = path.read_text(encoding="utf-8"), jupytext.read(path).cells
    code = [cell.source.strip() for cell in cells if cell.cell_type == "code"]
    assert [cell.source for cell in parse_code_cells(text)] == code
    page = convert_to_markdown(text, path.stem)
    for cell in cells:
        if cell.cell_type == "markdown":
            assert cell.source.rpartition("](cell)")[2] in page


LINES = ["# %%", "# %% [markdown]", '# %% tags=["remove-cell"]', "# text", "#", "", "x = 1"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(LINES), min_size=1))
def test_line_numbers_survive_any_layout(lines):
    text = "\n".join(lines)
    assert convert_to_markdown(text, "demo").count("\n") == len(lines) - 1
    for source, line in parse_code_cells(text):
        assert "\n".join(lines[line - 1 :]).startswith(source)
