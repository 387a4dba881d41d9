import pytest

from fitline.execution import SnippetRunner

DRAWING = r"""
import matplotlib.pyplot as plt
x, y, b0, b1 = [1, 2, 3, 4, 5], [2, 4, 5, 4, %s], %s, %s
plt.plot(x, y, color="0.5", label=rf"$\hat y = {b0} + {b1}x$")
plt.xticks([0, 6], ["0", "%s"])
plt.title(%s)
plt.legend()
"""
FIGURES = {
    "right": (5, 2.2, 0.6, "6", 'f"{len(x)} points"'),
    "other_data": (10, 0.2, 1.6, "6", '"Another line"'),
    "typed": (5, 2.2, 0.6, "7", '"Slope 0.6"'),
    "false_label": (5, 2.2, 0.6, "6", r'r"$\mathrm{RSS} = 4.2$"'),
}


@pytest.fixture(autouse=True)
def figures(course, write):
    for name, parts in FIGURES.items():
        write(f"snippets/figures/{name}.py", DRAWING % parts)
    course.open().snippets.prepare(FIGURES)


def test_a_figure_has_plain_alt_text_and_a_typeset_caption(render_page, check_page):
    page = '![The fit $\\hat y_i$, in "blue".](right.py){widget=drag-points}\nEach *gap* is $e_i$.'
    assert check_page(page) == []
    assert render_page(page) == (
        '<figure class="figure" data-figure="right" data-widget="drag-points">'
        '<img alt=\'The fit \ufdd2\\hat y_i\ufdd3, in "blue".\' data-snippet="right">'
        '<figcaption>Each <em>gap</em> is <span class="maths" data-tex="e_i" data-line="2"></span>.'
        "</figcaption></figure>"
    )


def test_alt_text_and_captions_are_checked(parse_page):
    assert [claim.text for claim in parse_page("![All 5 points](right.py)\nSlope 2.2.").claims][
        :2
    ] == [
        "5",
        "2.2",
    ]


def test_a_figure_must_agree_with_the_example_around_it(check_page):
    assert check_page("![A line](other_data.py)") == []
    (diagnostic,) = check_page("# A {given=five_points}\n![A line](other_data.py)")
    assert diagnostic.startswith("2: other_data has y")


def test_maths_in_a_label_is_verified_against_the_figures_own_values(check_page):
    (diagnostic,) = check_page("![A line](false_label.py)")
    assert diagnostic.startswith("snippets/figures/false_label.py:5: ")
    assert "2.4" in diagnostic


def test_a_numeral_typed_into_a_label_or_a_misplaced_tick_is_an_error(check_page):
    found = [
        diagnostic.partition(" is typed")[0] for diagnostic in check_page("![A line](typed.py)")
    ]
    assert found == ["snippets/figures/typed.py:4: 7", "snippets/figures/typed.py:5: 0.6"]


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("![](right.py)", "no alt text"),
        ("![A line](rihgt.py)", "did you mean right?"),
        ("![A line](five_points.py)", "draws no figure"),
        ("![A line](right.py){widget=drag-point}", "did you mean drag-points?"),
    ],
)
def test_a_malformed_figure_is_an_error(check_page, markdown, cause):
    (diagnostic,) = check_page(markdown)
    assert cause in diagnostic


def test_the_same_snippet_draws_the_same_bytes(course, tmp_path):
    again = SnippetRunner(course.root, tmp_path / "empty cache").run("right").svg
    assert again.startswith("<svg")
    assert again == course.open().snippets.run("right").svg


def test_a_caption_block_captions_the_figure(render_page):
    html = render_page("![A line](right.py)\n/// caption\nThe fit.\n///")
    assert (html.count("<figure"), html.count("<figcaption")) == (1, 1)
    assert html.index('data-snippet="right"') < html.index("The fit.")
