import json

import pytest

from fitline.markup import parse_fragment
from fitline.rendering.pages import PageRenderer

SOURCES = {
    "points": "x = [1, 2, 4]\ny = [3, 1, 1 / 3]\n",
    "uses_points": "import math, numpy.linalg\nfrom points import x\nprint('<&\">')",
    "needs_scipy": "def compute():\n    from scipy import stats\n",
    "uses_scipy": "import needs_scipy\n",
    "plot": "from points import x, y\nimport matplotlib.pyplot as plt\nplt.plot(x, y)\n",
}


@pytest.fixture(autouse=True)
def write_snippets(write, root):
    write("overrides/widgets.html", (root / "overrides/widgets.html").read_bytes())
    for name, source in SOURCES.items():
        write(f"snippets/{name}.py", source)


@pytest.fixture
def render_element(course, write):
    def render_markdown(markdown):
        write("docs/page.md", markdown)
        project = course.open()
        (page,) = PageRenderer(project, has_downloads=False).render_pages(project.pages)
        return parse_fragment(page.html)[0]

    return render_markdown


def test_a_runnable_snippet_carries_what_it_imports(render_element):
    element = render_element("{{ snippet uses_points }}")
    assert json.loads(element.get("data-runnable")) == {
        "name": "uses_points.py",
        "files": {f"{name}.py": SOURCES[name] for name in ["uses_points", "points"]},
    }
    assert [child.get("class").split()[0] for child in element] == ["highlight", "runner", "output"]


@pytest.mark.parametrize("name", ["needs_scipy", "uses_scipy"])
def test_a_snippet_that_cannot_run_in_a_browser_gets_no_button(render_element, name):
    element = render_element(f"{{{{ code {name} }}}}")
    assert (element.get("data-snippet"), element.get("data-runnable")) == (name, None)


def test_a_widget_starts_from_the_values_of_its_figure(render_element):
    figure = render_element("![Points](plot.py){widget=drag-points}\nCaption")
    (values,) = figure.xpath(".//@data-values")
    assert json.loads(values) == {"x": [1, 2, 4], "y": [3, 1, 0.33333]}
    assert figure[-1].text.strip() == "Caption"


def test_a_widget_names_the_values_that_its_figure_lacks(check_page):
    (diagnostic,) = check_page("![Points](plot.py){widget=polynomial-degree}")
    assert diagnostic.startswith("1: ")
    assert diagnostic.endswith("import x_test, y_test in it [missing-widget-input]")
