import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
import yaml
from filelock import FileLock

from benchmarks.courses import load_course_config
from fitline.page_selection import select_pages
from fitline.project_cache import open_project

ROOT = Path(__file__).parents[1]
PAGE = "docs/page.md"
COURSE_FILES = {
    "snippets/five_points.py": "x = [1, 2, 3, 4, 5]\ny = [2, 4, 5, 4, 5]\n",
    "snippets/facts.toml": '[book]\nsource = "A book"\nphrases = ["Chapter 3"]\nrse = "3.26"\n',
}


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="test this built site, instead of building one")


def pytest_collection_modifyitems(items):
    """Start the longest test first, or one worker would be left to run it alone at the end."""
    items.sort(key=lambda item: item.path.name != "test_wheel.py")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def fitline():
    """Run the command as a user would."""

    def run(*arguments, cwd=ROOT):
        command = [Path(sys.executable).with_name("fitline"), *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)

    return run


@pytest.fixture(scope="session")
def built_site(request, tmp_path_factory, worker_id, fitline):
    """The real course with its downloads, built once for all the workers of a run."""
    if given := request.config.getoption("--site"):
        return given.resolve()
    base = tmp_path_factory.getbasetemp()
    site = (base if worker_id == "master" else base.parent) / "built-site"
    with FileLock(site.with_suffix(".lock")):
        if not site.exists():
            result = fitline("build", "--out", site)
            assert result.returncode == 0, result.stdout + result.stderr
    return site


@pytest.fixture(scope="session")
def real_project():
    """The real course. Do not edit its files."""
    return open_project(ROOT / "mkdocs.yml", ROOT / ".cache")


def write_files(directory, files):
    """Text is dedented, and bytes are kept as they are."""
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        data = dedent(content).removeprefix("\n").encode() if is_text else content
        (directory / name).write_bytes(data)


@pytest.fixture
def small_course(tmp_path):
    """Write a course from {path: text}, with the real theme and the running example."""

    def write_course(files, **settings):
        directory = tmp_path / "course"
        for name in ["docs/assets", "hooks", "overrides"]:
            shutil.copytree(ROOT / name, directory / name)
        for name in ["snippets/figures/style.py", "package-lock.json"]:
            write_files(directory, {name: (ROOT / name).read_bytes()})
        (directory / "node_modules").symlink_to(ROOT / "node_modules")
        config, _ = load_course_config()
        pages = (name for name in files if re.match(r"docs/(.*\.md|notebooks/.*\.py)$", name))
        config["nav"] = [name.removeprefix("docs/") for name in pages]
        config_text = yaml.dump(config | settings, sort_keys=False)
        write_files(directory, {"mkdocs.yml": config_text} | COURSE_FILES | files)
        return directory

    return write_course


class Course:
    """A course on disk. Each method sees its files as they are now, as a new command would."""

    def __init__(self, root, cache_directory):
        self.root, self.cache_directory = root, cache_directory

    def open(self):
        return open_project(self.root / "mkdocs.yml", self.cache_directory)

    def check(self, *paths):
        project = self.open()
        return project.check(select_pages(project, [self.root / path for path in paths]) or None)

    def load_document(self, path):
        project = self.open()
        return project.load_document(*select_pages(project, [self.root / path]))

    def get_html(self, path):
        return self.open().get_html(self.load_document(path))


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def write(tmp_path):
    """Save a file of `course`."""

    def write_file(path, content):
        write_files(tmp_path / "course", {path: content})
        return tmp_path / "course" / path

    return write_file


@pytest.fixture(scope="session")
def plain_config():
    config, options = load_course_config()
    extensions = [
        *config["markdown_extensions"],
        "pymdownx.keys",
        "pymdownx.tasklist",
        "pymdownx.blocks.caption",
    ]
    plugins = [{"fitline": {"widgets": options["widgets"]}}]
    return yaml.dump({"site_name": "Test", "plugins": plugins, "markdown_extensions": extensions})


@pytest.fixture
def course(tmp_path, shared_cache, plain_config):
    """The running example and one cited source, with no pages."""
    write_files(tmp_path / "course", COURSE_FILES | {"mkdocs.yml": plain_config})
    (tmp_path / "course/docs").mkdir(exist_ok=True)
    return Course(tmp_path / "course", shared_cache)


@pytest.fixture
def parse_page(course, write):
    def load_document(markdown):
        write(PAGE, markdown)
        return course.load_document(PAGE)

    return load_document


@pytest.fixture
def check_page(course, write):
    """A page's diagnostics as "LINE: MESSAGE [CODE]". Those in other files keep their path."""

    def list_diagnostics(markdown):
        write(PAGE, markdown)
        return [
            f"{d.location.path}:{d.location.line}: {d.message} [{d.code}]".removeprefix(f"{PAGE}:")
            for d in course.check(PAGE).diagnostics
        ]

    return list_diagnostics


@pytest.fixture
def render_page(course, write):
    """A page's checked HTML, before it is typeset."""

    def get_html(markdown):
        write(PAGE, markdown)
        return course.get_html(PAGE).replace(">\n", ">").replace(' data-target=""', "")

    return get_html
