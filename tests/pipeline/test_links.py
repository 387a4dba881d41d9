import pytest

OTHER = "# Other\n\n## A typical miss\n"


@pytest.mark.parametrize(
    ("link", "problem"),
    [
        ("[a](other.md#a-typical-miss) [b](#home) [c](downloads/fitline.pdf)", None),
        ("[a](https://example.org/gone.md) [b](assets/logo.svg)", None),
        ("[a](othre.md)", "did you mean other.md?"),
        ("[a](other.md#typical-miss)", "did you mean a-typical-miss?"),
        ("[a](#away)", "has no such heading"),
        ("[a](../mkdocs.yml)", "no such page or file"),
        ("![A photograph](gone.png)", "no such page or file"),
        ("[a](other/#a-typical-miss) [b](/elsewhere/) [c](mailto:a@example.org)", None),
    ],
)
def test_a_link_must_lead_somewhere(course, write, link, problem):
    write("docs/index.md", f"# Home\n\n{link}\n")
    write("docs/other.md", OTHER)
    write("docs/assets/logo.svg", "")
    diagnostics = course.check().diagnostics
    assert [(d.location.line, d.code) for d in diagnostics] == [(3, "broken-link")] * bool(problem)
    assert all(problem in each.message for each in diagnostics)


@pytest.fixture
def check_nav(course, write):
    config = (course.root / "mkdocs.yml").read_text()
    write("docs/index.md", "# Home\n")
    write("docs/other.md", OTHER)

    def list_diagnostics(nav):
        write("mkdocs.yml", nav + config)
        return [(d.location.path, d.location.line, d.code) for d in course.check().diagnostics]

    return list_diagnostics


def test_a_page_whose_nav_line_is_commented_out_is_reported(check_nav, course):
    nav = "nav:\n- index.md\n# - other.md\n"
    assert check_nav(nav) == [("docs/other.md", 1, "missing-from-nav")]
    assert course.check("docs/other.md").diagnostics == []
    assert check_nav(nav + "not_in_nav: other.md\n") == []


def test_a_nav_entry_must_exist(check_nav):
    assert check_nav("nav:\n- index.md\n- other.md\n- gone.md\n") == [
        ("mkdocs.yml", 4, "broken-link")
    ]


def test_a_nav_title_is_checked(check_nav):
    nav = "nav:\n- A1 Chapter 3: index.md\n- %s: other.md\n"
    assert check_nav(nav % "Week 2{label}") == []
    assert ("mkdocs.yml", 3, "plain-text-relation") in check_nav(nav % "R² = 0.99 on 7 points")


def test_a_handout_must_name_a_page_of_the_book(course, write):
    write("docs/index.md", "# Home\n")
    write("mkdocs.yml", "site_name: A\nplugins:\n- fitline:\n    handouts: {a: {page: gone.md}}\n")
    assert [(d.location.line, d.code) for d in course.check().diagnostics] == [(4, "broken-link")]
