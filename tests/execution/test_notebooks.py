"""The notebooks of this module run in one batch, outside the default directory."""

import subprocess
import sys

import lxml.html
import pytest

from fitline.diagnostics import SourceLocation
from fitline.execution import ExecutionResult, SnippetError, SnippetRunner
from fitline.notebooks import render_cell_outputs

DEMO = """\
# %% [markdown]
# # Demo

# %%
from helper import slope
print(f"slope {slope}")
[slope]

# %%
doubled = 2 * slope
doubled;
"""
RICH = r"""
# %%
import pandas as pd
from IPython.display import Image, Latex, Markdown, Math, clear_output, display
print("cleared")
clear_output()
print("\x1b[31mred\x1b[0m <b>")
display(Math(r"\bar x < 3"))
print("after")
# %%
display(Latex("The mean is $m$."), Latex(r"\begin{align} a &= b \end{align}"))
Markdown("**Bold**, $a_1 b_1$ and $$c$$")
# %%
table = pd.DataFrame({"x": [1.25, 2.5]})
display(table)
table.style.format("{:.1f}").highlight_max()
# %%
handle = display("old", display_id=True)
handle.update("new")
Image(b"\x89PNG\r\n\x1a\n")
"""
# By name: the code from line 3, and the diagnostic's code and line.
FAILING = {
    "raises": ("def f():\n    return 1 / 0\n# %%\nf()\n# %%\nx = 1", "snippet-exception", 4),
    "syntax": ("x = 1\ny = = 2", "snippet-exception", 4),
    "crashes": ("x = 1\n# %%\nimport os\nos._exit(1)", "crash", 5),
    "floods": ("x = 1\nwhile True: print('x' * 9999)", "output-limit", 4),
    "displays_too_much": ("x = 1\ndisplay('x' * 6_000_000)", "output-limit", 4),
    "unseeded": ("import random\n# %%\nrandom.random()", "unseeded-random", 5),
}


@pytest.fixture(scope="module")
def runner(tmp_path_factory, write_files):
    root = tmp_path_factory.mktemp("course")
    texts = {name: f"# %%\n\n{case[0]}\n" for name, case in FAILING.items()}
    texts |= {"demo": DEMO, "rich": RICH, "empty": "# %% [markdown]\n# Words\n"}
    notebooks = {f"lessons/{name}.py": text for name, text in texts.items()}
    write_files(root, notebooks | {"snippets/helper.py": "slope = 3"})
    runner = SnippetRunner(root, notebook_paths=notebooks)
    runner.prepare(texts)
    return runner


def render(runner, name):
    return render_cell_outputs(runner.run(name), runner.cache_directory)


def test_each_cell_has_its_own_output_and_values(runner):
    assert runner.run("demo:1").output == "slope 3\n[3]\n"
    assert runner.run("demo:1").values == {"slope": 3}
    assert runner.run("demo:2").output == render(runner, "demo:2") == ""
    assert runner.run("demo").values == {"slope": 3, "doubled": 6}
    assert runner.run("empty").values == {}


def test_only_existing_cells_have_names(runner):
    assert [x for x in runner.list_names() if "demo" in x] == ["demo", "demo:1", "demo:2"]
    assert runner.get_path("demo:2") == runner.root / "lessons/demo.py"
    assert [runner.get_path(name) for name in ("demo:0", "demo:3", "other")] == [None] * 3


@pytest.mark.parametrize("name", FAILING)
def test_a_failing_cell_is_reported_at_its_line(runner, name):
    _, code, line = FAILING[name]
    with pytest.raises(SnippetError) as caught:
        runner.run(name)
    assert caught.value.diagnostic.code == code
    assert caught.value.diagnostic.location == SourceLocation(f"lessons/{name}.py", line)


def test_text_and_maths_are_rendered_in_order(runner):
    assert runner.run("rich:1").rich_outputs == (
        ("text/plain", "\x1b[31mred\x1b[0m <b>\n"),
        ("text/latex", r"$\displaystyle \bar x < 3$"),
        ("text/plain", "after\n"),
    )
    assert render(runner, "rich:1").replace("\n", "") == (
        '<pre class="output"><span class="ansi-red-fg">red</span> &lt;b&gt;</pre>'
        '<div class="rich-output"><p><span class="maths display" data-tex="\\bar x &lt; 3">'
        '</span></p></div><pre class="output">after</pre>'
    )


def test_maths_in_latex_and_markdown_outputs_is_left_for_the_checker(runner):
    tree = lxml.html.fromstring(render(runner, "rich:2"))
    assert [(x.get("class"), x.get("data-tex")) for x in tree.find_class("maths")] == [
        ("maths", "m"),
        ("maths display", r"\begin{align} a &= b \end{align}"),
        ("maths", "a_1 b_1"),
        ("maths display", "c"),
    ]
    assert tree.findtext(".//strong") == "Bold"


def test_a_data_frame_and_a_styler_are_tables(runner):
    tree = lxml.html.fromstring(render(runner, "rich:3"))
    assert [cell.text for cell in tree.iter("td")] == ["1.25", "2.50", "1.2", "2.5"]
    assert [table.get("class") for table in tree.iter("table")] == [None, None]
    [style] = tree.iter("style")
    assert f"#{list(tree.iter('td'))[-1].get('id')}" in style.text
    assert runner.run("rich:3").dependencies.is_cacheable


def test_an_updated_display_and_an_image_are_rendered(runner):
    tree = lxml.html.fromstring(render(runner, "rich:4"))
    assert tree.findtext("pre") == "'new'"
    assert tree.find(".//img").get("src").strip() == "data:image/png;base64,iVBORw0KGgo="


@pytest.mark.parametrize(
    "output",
    [
        ("text/html", "<script>draw()</script>"),
        ("text/html", "</main><b onclick='draw()'>a</b>"),
        ("text/html", "<a href='javascript:draw()'>a</a>"),
        ("text/html", "<style>b { background: url(https://example.org/a.png) }</style>"),
        ("text/markdown", "![a](https://example.org/a.png)"),
    ],
)
def test_an_output_with_a_script_or_a_request_is_an_error(tmp_path, output):
    result = ExecutionResult(rich_outputs=[output], location=SourceLocation("demo.py", 7))
    with pytest.raises(SnippetError) as caught:
        render_cell_outputs(result, tmp_path)
    diagnostic = caught.value.diagnostic
    assert (diagnostic.code, diagnostic.location.line) == ("unsupported-output", 7)


def test_an_edit_to_the_prose_runs_and_imports_nothing(runner, write_files):
    html = render(runner, "demo:1")
    write_files(runner.root, {"lessons/demo.py": DEMO.replace("# # Demo", "# # Demo\n#\n# More.")})
    script = """if True:
        import pathlib, sys
        from fitline.execution import SnippetRunner
        from fitline.notebooks import render_cell_outputs
        runner = SnippetRunner(pathlib.Path(), notebook_paths=["lessons/demo.py"])
        print(render_cell_outputs(runner.run("demo:1"), runner.cache_directory))
        print({"mkdocs_jupyter", "nbformat", "IPython", "subprocess"} & set(sys.modules))
    """
    output = subprocess.check_output([sys.executable, "-c", script], cwd=runner.root, text=True)
    assert output == f"{html}\nset()\n"
    assert runner.get_source("demo:2") == ("doubled = 2 * slope\ndoubled;", 12)
