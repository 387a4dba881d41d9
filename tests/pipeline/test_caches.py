"""No cache may give a stale result, page or figure."""

import os
import shutil
import subprocess
import sys

import pytest

from fitline.parallel import WORKER_COUNT

PAGE = "docs/page.md"
CHECK = """
import sys
from pathlib import Path
from fitline.project_cache import open_project
result = open_project(Path(sys.argv[1], "mkdocs.yml"), Path(sys.argv[2])).check()
print(len(result.diagnostics), *sorted({"numpy", "markdown", "mkdocs.config"} & set(sys.modules)))
"""


def start_check(course, cache_directory=None, **environment):
    command = [sys.executable, "-c", CHECK, course.root, cache_directory or course.cache_directory]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    )


def read_output(process):
    return process.communicate()[0].split()


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("snippets/shop.py", "2 * unit", "3 * unit"),
        ("snippets/shop.py", "cost =", "gone ="),
        ("snippets/prices.py", "rate = 1", "rate = 2"),
        ("data/price.txt", "7", "8"),
        ("snippets/notation/own.py", "n + EXTRA", "n - EXTRA"),
        ("snippets/extra.py", "1", "2"),
        ("snippets/facts.toml", "3.26", "3.27"),
        ("snippets/facts.toml", "Chapter 3", "Chapter 4"),
        (PAGE, "14{", "15{"),
    ],
)
def test_an_edit_to_any_input_changes_the_result(course, write, path, before, after):
    write("data/price.txt", "7")
    write("snippets/prices.py", 'rate = 1\nunit = rate * int(open("data/price.txt").read())')
    write("snippets/shop.py", "from prices import unit\ncost = 2 * unit")
    write("snippets/extra.py", "EXTRA = 1")
    rule = 'from extra import EXTRA\nSYMBOLS = {"w": "w"}\ndef w(n):\n    return n + EXTRA'
    write("snippets/notation/own.py", rule)
    write(PAGE, "14{given=shop is=cost}, $w = n + 1${given=own}, 3.26{cite=book.rse}, Chapter 3")
    assert course.check().diagnostics == []
    file = course.root / path
    text, was = file.read_text(), file.stat()
    file.write_text(text.replace(before, after))
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))  # as if within one tick of the clock
    assert len(course.check().diagnostics) == 1
    file.write_text(text)
    assert course.check().diagnostics == []


def test_an_edit_to_an_imported_module_changes_the_page(course, write):
    write("snippets/shown.py", "from five_points import y\ntotal = sum(y)\nprint(total)")
    write(PAGE, "In all {{ total }}{given=shown}.\n\n{{ output shown }}")
    assert course.get_html(PAGE).count("20") == 2
    write("snippets/five_points.py", "y = [30, 3]")
    assert course.get_html(PAGE).count("33") == 2


def test_an_edit_to_an_imported_module_changes_the_figure(course, write):
    write("snippets/plot.py", "from colour import INK\nfrom pylab import plot\nplot([0], c=INK)")
    for ink in ["#123456", "#654321"]:
        write("snippets/colour.py", f"INK = {ink!r}")
        assert ink in course.open().snippets.run("plot").svg


def test_a_deleted_snippet_is_gone(course, write):
    write(PAGE, "5{given=five_points is=n}")
    assert course.check().diagnostics == []
    (course.root / "snippets/five_points.py").unlink()
    assert "no example or notation" in course.check().diagnostics[0].message


def test_an_edit_to_the_tooling_changes_the_result(course, write, root, tmp_path):
    write(PAGE, "5{given=five_points is=n}")
    ignore = shutil.ignore_patterns("vendor", "__pycache__")
    package = shutil.copytree(root / "src/fitline", tmp_path / "tools/fitline", ignore=ignore)
    (package / "vendor").symlink_to(root / "src/fitline/vendor")
    assert read_output(start_check(course, PYTHONPATH=tmp_path / "tools"))[0] == "0"
    module = package / "markdown/audit.py"
    module.write_text(module.read_text() + "\n_UNCONVERTED_PATTERNS[re.compile('5')] = 'no'\n")
    assert read_output(start_check(course, PYTHONPATH=tmp_path / "tools"))[0] == "1"


def test_a_warm_check_loads_little_and_an_edit_to_prose_executes_nothing(course, write):
    write(PAGE, "# A {given=five_points}\nHere $n = 5$, and the RSE is {{ rse:.1f }}.")
    assert course.check().diagnostics == []
    assert read_output(start_check(course)) == ["0"]
    write(PAGE, "# A {given=five_points}\n\nNew words.\n\nSo $n = 5$, with {{ rse:.1f }}.")
    # With a second core, the conversion runs in a fork.
    assert read_output(start_check(course)) == (["0"] if WORKER_COUNT > 1 else ["0", "markdown"])


def test_an_error_follows_its_line_as_the_prose_moves(check_page):
    assert check_page("$n = p$")[0].startswith("1: ")
    assert check_page("Words.\n\n$n = p$")[0].startswith("3: ")


def test_cache_files_that_are_cut_short_change_nothing(course, write, tmp_path):
    write(PAGE, "# A {given=five_points}\n$n = 5$ and {{ rse:.1f }}.")
    write("docs/wrong.md", "$n = p$")

    def collect_results():
        again = type(course)(course.root, tmp_path / "own cache")
        return again.check(), again.get_html(PAGE)

    first = collect_results()
    entries = [file for file in (tmp_path / "own cache").rglob("*") if file.is_file()]
    assert {file.parent.name for file in entries} >= {"settings", "pages"}
    for file in entries:
        file.write_bytes(file.read_bytes()[:-5])
    assert collect_results() == first


def test_two_checks_at_once_share_a_cache(course, write, tmp_path):
    write(PAGE, "5{given=five_points is=n}")
    write("docs/wrong.md", "6{given=five_points is=n}")
    both = [start_check(course, tmp_path / "cold") for _ in range(2)]
    assert [read_output(process)[0] for process in both] == ["1", "1"]
    assert len(type(course)(course.root, tmp_path / "cold").check().diagnostics) == 1


def test_every_file_that_would_be_published_is_a_page(course, write):
    for name in ["__a.md", "b.markdown", ".draft.md", "notes.txt", "../elsewhere/c.md"]:
        write(f"docs/{name}", "")
    (course.root / "docs/linked").symlink_to(course.root / "elsewhere")
    assert sorted(page.path for page in course.open().pages) == [
        "docs/__a.md",
        "docs/b.markdown",
        "docs/linked/c.md",
    ]


def test_a_snippet_saved_during_a_check_leaves_nothing_stale(course, write):
    write("snippets/gap.py", "gap = 2\n")
    write(PAGE, "# Page {given=gap}\n\nIt is 2{is=gap}.\n")
    project = course.open()
    project.load_document(project.pages[0])
    write("snippets/gap.py", "gap = 3\n")
    project.check()
    assert [each.location.line for each in course.check().diagnostics] == [3]


def test_an_edit_to_an_included_file_or_to_the_settings_is_seen(course, write, monkeypatch):
    monkeypatch.chdir(course.root)
    config = (course.root / "mkdocs.yml").read_text()
    write(PAGE, 'Words.\n\n--8<-- "part.txt"\n')
    write("part.txt", "")
    write("mkdocs.yml", config.replace("- admonition", "- admonition\n- pymdownx.snippets"))
    assert course.check().diagnostics == []
    write("part.txt", "So\n$2 + 2 = 5$.")
    assert [each.location.line for each in course.check().diagnostics] == [3]
