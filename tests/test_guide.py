"""The examples in the contributor's guide work as written."""

import re
import shutil

import pytest

FILES = re.compile(r"(?:Save this as|Add this to) `([^`]+)`:\n\n```\w+\n(.*?)```", re.DOTALL)


@pytest.fixture
def course(course, root):
    shutil.copytree(root / "snippets", course.root / "snippets", dirs_exist_ok=True)
    return course


def test_the_tutorial_builds_a_clean_page(root, course):
    guide = (root / "guide/contributing.md").read_text("utf-8")
    files = FILES.findall(guide)
    assert len(files) == len(re.findall("```(?:python|markdown)", guide))
    for path, text in files:
        (course.root / path).parent.mkdir(parents=True, exist_ok=True)
        with (course.root / path).open("a", encoding="utf-8") as file:
            file.write(text + "\n")
    result = course.check()
    assert result.diagnostics == []
    assert result.counts["executed"] > 5


def test_each_example_of_the_syntax_passes(root, check_page, write):
    write("docs/rse.md", "# Review\n")
    guide = (root / "guide/syntax.md").read_text("utf-8")
    examples = re.findall(r"```markdown\n(.*?)```", guide, re.DOTALL)
    assert examples
    for example in examples:
        given = "five_points" if example.startswith("|") else "general"
        assert check_page(f"# Page {{given={given}}}\n\n{example}") == []


def test_the_guides_links_lead_somewhere(root):
    for page in [root / "README.md", *(root / "guide").glob("*.md")]:
        prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
