"""The real course: it is clean, it keeps its quotas, and it cannot be built with a wrong number."""

import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

NUMERALS = ("typed", "generated", "cited", "labels")


@pytest.fixture(scope="module")
def copy(root, real_project, tmp_path_factory):
    directory = tmp_path_factory.mktemp("copy")
    assert real_project.check().diagnostics == []
    for name in ("docs", "snippets", "hooks", "overrides", ".cache"):
        shutil.copytree(root / name, directory / name, ignore=shutil.ignore_patterns("*.tmp"))
    shutil.copy(root / "mkdocs.yml", directory)
    (directory / "src").mkdir()  # on sys.path, so its file type is an input of cached results
    (directory / "node_modules").symlink_to(root / "node_modules")
    return directory


@pytest.fixture
def replace_text(copy):
    """Replace some text in the copy, and return the number of its line."""
    originals = {}

    def replace_first(path, old, new):
        text = originals.setdefault(copy / path, (copy / path).read_text("utf-8"))
        (copy / path).write_text(text.replace(old, new, 1), "utf-8")
        return text[: text.index(old)].count("\n") + 1

    yield replace_first
    for file, text in originals.items():
        file.write_text(text, "utf-8")


def test_nearly_every_relation_is_executed_and_few_numerals_are_labels(real_project):
    counts = Counter()
    for page in real_project.pages:
        counts += real_project.check([page]).counts
        for kind, location in real_project.load_document(page).drills.items():
            counts -= real_project.load_drill_set(
                kind, location
            ).result.counts  # they would flatter
    skipped = counts["declared"] + counts["unchecked"]
    assert skipped < 0.05 * (counts["executed"] + skipped)
    assert counts["labels"] < 0.03 * sum(counts[kind] for kind in NUMERALS)


def test_every_teaching_page_has_marked_questions(real_project):
    pages = [p for p in real_project.pages if re.match("(stage|beyond|multiple|notebooks)/", p.uri)]
    question_counts = [len(real_project.load_document(page).questions) for page in pages]
    assert all(question_counts)
    assert sum(question_counts) >= 40


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("docs/stage/deriving.md", r"\times 3 = 2.2", r"\times 3 = 2.3", "write 2.2"),
        ("docs/stage/deriving.md", "0.6{is=b1}", "0.7{is=b1}", "write 0.6"),
        ("docs/stage/deriving.md", "| 0 | 0 | 2.4 |", "| 0 | 0 | 2.5 |", "write 2.4"),
        ("docs/stage/rse.md", "0.894", "0.849", "write 0.894"),
        ("docs/stage/rse.md", "\n## ", "The slope is 2.2.\n\n## ", "2.2 is tied to nothing"),
    ],
)
def test_a_wrong_number_fails_the_check_at_its_line(
    copy, replace_text, fitline, path, old, new, expected
):
    line = replace_text(path, old, new)
    result = fitline("check", cwd=copy)
    assert result.returncode == 1
    assert re.search(f"{path}:{line}:.*{expected}", result.stdout + result.stderr)


def test_a_wrong_number_fails_plain_mkdocs_too(copy, replace_text):
    line = replace_text("docs/stage/rse.md", "0.894", "0.849")
    command = [sys.executable, "-m", "mkdocs", "build"]
    result = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    assert result.returncode != 0
    assert re.search(f"docs/stage/rse.md:{line}:.*write 0.894", result.stdout + result.stderr)


def test_changing_one_data_point_fails_the_page(copy, replace_text, fitline):
    replace_text("snippets/five_points.py", "[2, 4, 5, 4, 5]", "[2, 4, 5, 4, 6]")
    result = fitline("check", "docs/stage/deriving.md", cwd=copy)
    assert result.returncode == 1
    assert re.search(r"deriving.md:\d+:.*five_points.*write 0.8", result.stdout + result.stderr)
