import pytest

TABLE = """
    ## Five points {given=five_points}

    | Point {is=i} | $x_i$ | $(x_i - \\bar x)^2$ | Note |
    |---|--:|:-:|---|
    | 1 | 1 | 4 | |
    | 2 | 2 | $1$ | |
    | 3 | 3 | 0 | the slope is 0.6{is=b1} |
    | 4 | 4 | 1 | |
    | 5 | 5 | **4** | |
    | **Total** | 15 | 10 | |
    | Mean | 3 | 2.4{is=rss} | |
"""


def test_a_header_binds_its_column_row_by_row(parse_page, check_page):
    column = [
        c for c in parse_page(TABLE).claims if c.kind == "numeral" and c.annotations["is"] == "x_i"
    ]
    assert [claim.row for claim in column] == [1, 2, 3, 4, 5, "sum", "mean"]
    assert {claim.rows for claim in column} == {5}
    assert check_page(TABLE) == []


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [("| 2 | $1$", "| 2 | $2$", 6), ("| 15 |", "| 16 |", 10), ("| 4 | 4 |", "| 4 | 5 |", 8)],
)
def test_a_wrong_cell_fails_at_its_row(check_page, right, wrong, line):
    (diagnostic,) = check_page(TABLE.replace(right, wrong))
    assert diagnostic.startswith(f"{line}: ")


def test_outside_an_example_a_header_binds_nothing(parse_page):
    assert [dict(claim.annotations) for claim in parse_page("| $x_i$ |\n|---|\n| 1 |").claims] == [
        {},
        {},
    ]


def test_bars_in_maths_code_and_annotations_do_not_split_a_cell(render_page):
    row = render_page('a | b | c | d\n-|-|-|-\n$|r|$ | `x|y` | 1{is="|p|"} | p \\| q')
    assert row.count("<td>") == 4
    assert all(part in row for part in ['data-tex="|r|"', "<code>x|y</code>", "<td>p | q</td>"])


def test_a_row_with_the_wrong_number_of_cells_is_an_error(check_page):
    (diagnostic,) = check_page("| a | b |\n|---|---|\n| c | d | $n$ |")
    assert diagnostic.startswith("3: Markdown dropped this formula")


def test_a_printed_table_is_generated_and_its_maths_is_checked(check_page, render_page, write):
    snippet = 'from five_points import x, y\nprint(f"| $x_i$ | %s |\\n|-|-|\\n| {x[1]} | {y[1]} |")'
    write("snippets/printed.py", snippet % "$n = 5$")
    assert check_page("{{ table printed }}") == []
    assert "<td>2</td><td>4</td>" in render_page("{{ table printed }}")
    write("snippets/printed.py", snippet % "$n = 6$")
    assert check_page("Words.\n\n{{ table printed }}")[0].startswith("3: n = 6")
    write("snippets/printed.py", snippet % "slope 2.2")
    assert check_page("{{ table printed }}")[0].startswith("snippets/printed.py:2: 2.2 is typed")


def test_a_bar_escaped_for_github_is_a_bar(check_page, render_page):
    table = "| a | b |\n|---|---|\n| $\\|r\\| \\le 1$ | `x\\|y` |"
    assert check_page(table) == []
