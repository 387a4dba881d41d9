"""Notebooks as pages of a built site."""

import gzip
import json

import pytest
from lxml import html

NOTEBOOK = r"""# %% [markdown]
# # A demo

# %%
import matplotlib.pyplot as plt
from five_points import x, y

print(f"total {sum(y)}")
plt.plot(x, y)
plt.show()

# %% [markdown]
# ![A zigzag.](cell)
#
# The slope is $\hat\beta_1 = 0.6$. [Download](demo.ipynb)
"""


@pytest.mark.parametrize("name", ["stage_in_numpy", "real_data"])
def test_a_notebook_page_is_light_and_typeset(built_site, name):
    page = (built_site / f"notebooks/{name}.html").read_bytes()
    assert len(gzip.compress(page)) <= 60_000
    assert b"<mjx-container" in page
    assert f'href="{name}.ipynb"'.encode() in page
    assert json.loads((built_site / f"notebooks/{name}.ipynb").read_bytes())["cells"]
    assert not (built_site / f"notebooks/{name}.py").exists()


def test_the_text_of_a_notebook_is_checked_against_its_latest_run(course, write):
    path = "docs/notebooks/demo.py"

    def check_edit(old, new):
        write(path, NOTEBOOK.replace(old, new))
        return "\n".join(map(str, course.check().diagnostics))

    assert check_edit("", "") == ""
    assert "total 20" in course.get_html(path)
    assert check_edit("= 0.6", "= 0.7").startswith(f"{path}:15:31: ")
    assert check_edit("![A zigzag.](cell)", "").startswith(f"{path}:5:1: this cell draws a figure")

    write("snippets/five_points.py", "x = [1, 2, 3, 4, 5]\ny = [2, 4, 5, 4, 6]\n")
    assert "0.8" in check_edit("", "")
    assert "total 21" in course.get_html(path)


RICH_NOTEBOOK = r"""# %% [markdown]
# # Rich output

# %%
import pandas as pd
from five_points import x, y
from IPython.display import Math, display

print("\x1b[31mred\x1b[0m")
display(Math(rf"n = {len(x)}"))
pd.DataFrame({"height": y}).style.hide()
"""


def test_rich_output_is_rendered_and_checked(small_course, fitline):
    root = small_course({"docs/index.md": "# Home\n", "docs/notebooks/rich.py": RICH_NOTEBOOK})
    result = fitline("build", cwd=root)
    assert result.returncode == 0, result.stderr
    article = html.parse(root / "site/notebooks/rich.html").find(".//article")
    assert article.xpath(".//*[contains(@class, 'ansi-red')]/text()") == ["red"]
    assert article.xpath(".//span[mjx-container]/@data-text") == ["n = 5"]
    assert article.xpath(".//table//td/text()") == list("24545")

    (root / "docs/notebooks/rich.py").write_text(RICH_NOTEBOOK.replace("len(x)", "len(x) + 1"))
    assert fitline("check", cwd=root).stdout.startswith("docs/notebooks/rich.py:5:")


def test_a_cell_that_raises_fails_the_build(small_course, fitline):
    broken = "# %% [markdown]\n# # A demo\n\n# %%\nx = 1\nprint(y)\n"
    root = small_course({"docs/index.md": "# Home\n", "docs/notebooks/demo.py": broken})
    result = fitline("build", cwd=root)
    assert result.returncode == 1
    assert "docs/notebooks/demo.py:6:1: NameError" in result.stdout + result.stderr
    assert not (root / "site").exists()
