"""Small courses, built as a user builds them."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import html

HOME = r"""
    ---
    minutes: 12
    ---
    # The score $R^2$

    See [the slope](other.md#the-slope), or [the book](downloads/fitline.pdf).

    ## The slope $\hat\beta_1$ by hand {given=five_points}

    Here $\hat\beta_1 = 0.6$.
"""
PAGES = {"docs/index.md": HOME, "docs/other.md": "# Other\n\n## The slope\n\nPlain words.\n"}


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def replace_text(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def run_mkdocs_build(course):
    command = [sys.executable, "-m", "mkdocs", "build"]
    return subprocess.run(command, cwd=course, capture_output=True, text=True)


def test_a_page_is_typeset_and_its_table_of_contents_is_plain_text(small_course, fitline):
    course = small_course(
        PAGES, repo_url="https://github.com/example/course", edit_uri="edit/main/docs/"
    )
    assert fitline("build", "--no-pdf", cwd=course).returncode == 0
    home, other = (html.parse(course / f"site/{name}.html") for name in ("index", "other"))

    assert len(home.findall(".//math")) == 3
    assert home.xpath("//*[@class='minutes']/text()") == ["About 12 minutes"]
    assert home.xpath("//article//a[not(@class='headerlink')]/@href") == [
        "https://github.com/example/course/edit/main/docs/index.md",
        "other.html#the-slope",
    ]
    assert "The slope β̂₁ by hand" in home.xpath("string(//*[@data-md-type='toc'])")
    assert home.xpath("//link[contains(@href, 'maths.css')]")
    assert not other.xpath("//link[contains(@href, 'maths.css')]")
    assert not home.xpath("//script[@src and not(@defer)] | //*[@data-md-component='source']")


def test_a_failed_build_leaves_the_last_good_site_whole(small_course, fitline):
    course = small_course(PAGES)
    assert fitline("build", "--no-pdf", cwd=course).returncode == 0
    before = read_files(course / "site")

    replace_text(course / "docs/index.md", "0.6", "0.7")
    for result in (
        fitline("build", cwd=course),
        fitline("pdf", cwd=course),
        run_mkdocs_build(course),
    ):
        assert result.returncode == 1
        assert re.search(r"docs/index.md:10:\d+: .*0\.6", result.stdout + result.stderr)
        assert "Traceback" not in result.stderr
    replace_text(course / "docs/index.md", "0.7", "0.6")

    replace_text(course / "docs/index.md", "#the-slope", "#the-slop")
    result = fitline("build", cwd=course)
    assert result.returncode == 1
    assert "docs/index.md:6:" in result.stderr and "did you mean the-slope?" in result.stderr
    replace_text(course / "docs/index.md", "#the-slop", "#the-slope")

    replace_text(course / "mkdocs.yml", "- other.md", "- other.md\n- absent.md")
    result = fitline("build", "--no-pdf", cwd=course)
    assert result.returncode == 1 and "absent.md" in result.stderr

    assert read_files(course / "site") == before
    assert not (course / "fitline.pdf").exists()


@pytest.mark.parametrize("uses_mkdocs", [False, True])
def test_a_build_replaces_its_own_files_and_no_others(small_course, fitline, uses_mkdocs):
    course = small_course(PAGES | {"docs/old.md": "# Old\n"})

    def build_site():
        return run_mkdocs_build(course) if uses_mkdocs else fitline("build", cwd=course)

    assert build_site().returncode == 0
    own_files = {course / "site/CNAME": b"mine", course / "site/downloads/my-slides.pdf": b"mine"}
    for path, data in own_files.items():
        path.write_bytes(data)
    (course / "docs/old.md").unlink()
    replace_text(course / "mkdocs.yml", "- old.md\n", "")
    assert build_site().returncode == 0
    assert own_files.items() <= read_files(course / "site").items()
    assert not (course / "site/old.html").exists()

    (course / "docs/CNAME").write_text("theirs")
    result = build_site()
    assert "site/CNAME is in the way" in result.stdout + result.stderr
    assert own_files.items() <= read_files(course / "site").items()


@pytest.mark.parametrize("site_dir", ["snippets", "notes", "hooks"])
def test_plain_mkdocs_refuses_a_site_dir_that_holds_sources(small_course, site_dir):
    course = small_course(PAGES | {"notes/thesis.txt": "mine"}, site_dir=site_dir)
    before = read_files(course / site_dir)
    result = run_mkdocs_build(course)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert before.items() <= read_files(course / site_dir).items()


@pytest.mark.parametrize("text", ["", "nav: [", "- a list", "site_name: A\n"])
def test_an_unusable_configuration_gets_a_message(tmp_path, fitline, text):
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text(text)
    result = fitline("pdf", cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr.splitlines()[-1] and "mkdocs.yml" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("out", ["notes", "notes/index.html", ".", "docs/site"])
def test_out_never_touches_what_is_not_a_site(out, small_course, fitline):
    course = small_course(PAGES | {"notes/index.html": "my thesis"})
    result = fitline("build", "--out", out, cwd=course)
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert read_files(course / "notes") == {course / "notes/index.html": b"my thesis"}
    assert not (course / "docs/site").exists()


def test_two_builds_at_once_give_the_same_site(small_course, fitline):
    course = small_course(PAGES)
    with ThreadPoolExecutor() as pool:
        builds = pool.map(lambda out: fitline("build", "--no-pdf", "--out", out, cwd=course), "aab")
    assert [result.returncode for result in builds] == [0, 0, 0]
    assert sorted(read_files(course / "a").values()) == sorted(read_files(course / "b").values())


@pytest.mark.parametrize(
    "arguments",
    [[], ["print"], ["check", "absent.md"], ["pdf", "--out", "mkdocs.yml"], ["serve", "--port=x"]],
)
def test_misuse_is_explained(arguments, small_course, fitline):
    result = fitline(*arguments, cwd=small_course(PAGES))
    assert result.returncode == 2
    assert result.stderr and "Traceback" not in result.stderr


def test_help_imports_nothing_heavy():
    probe = "import sys, fitline.cli; sys.exit(bool({'numpy', 'mkdocs'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
