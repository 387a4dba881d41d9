"""A cached result is used only while everything that it depended on is unchanged."""

import os
import py_compile
import random
import runpy
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from fitline.cache import CacheStore, compute_digest, compute_file_digest
from fitline.execution import Dependencies, SnippetError, SnippetRunner, track_dependencies

IMPORTS = "import glob, os, pathlib, sqlite3, subprocess, sys, time\n"
# Each reads one input by a different route.
READERS = {
    "reads_file": "print(open('data/value.txt').read())",
    "reads_with_numpy": "import numpy\nprint(numpy.loadtxt('data/value.txt'))",
    "reads_outside": "print(pathlib.Path('../outside.txt').read_text())",
    "reads_in_thread": (
        "from concurrent.futures import ThreadPoolExecutor as Pool\n"
        "print(Pool().submit(pathlib.Path('data/value.txt').read_text).result())"
    ),
    "reads_link": "print(open('link/value.txt').read())",
    "globs": "print(sorted(glob.glob('tables/*.csv')))",
    "walks": "print(sorted(map(str, pathlib.Path('tables').rglob('*.csv'))))",
    "lists": "print(sorted(os.listdir('tables')))",
    "scans_sizes": "print(sum(entry.stat().st_size for entry in os.scandir('data')))",
    "tests_existence": "print(os.path.exists('flag'), pathlib.Path('flag').is_file())",
    "gets_size": "print(os.path.getsize('data/value.txt'))",
    "gets_variable": "print(os.environ.get('COURSE_SETTING'))",
    "copies_variables": "print(dict(os.environ).get('COURSE_SETTING'))",
    "imports_snippet": "import helper\nprint(helper.value)",
    "imports_bytecode": "sys.path.insert(0, 'lib')\nimport compiled\nprint(compiled.value)",
    "imports_optional": "try:\n    from optional import value\nexcept ImportError:\n    value = 0\nprint(value)",  # noqa: E501
}
UNCACHEABLE_READERS = {
    "queries": "print(sqlite3.connect('data.db').execute('pragma user_version').fetchone())",
    "runs_child": "subprocess.run(['cat', 'data/value.txt'])",
    "runs_shell": "os.system('cat data/value.txt')",
    "reads_clock": "print(time.time() > 0)",
    "reads_date": "import datetime\nprint(datetime.date.today().year > 0)",
    "reads_device": "print(len(open('/dev/zero', 'rb').read(1)))",
}
ALL_READERS = READERS | UNCACHEABLE_READERS


@pytest.fixture
def edits(tmp_path, write_files, monkeypatch):
    """Write a course in tmp_path/course. Each edit sets one of its inputs from a number."""
    root = tmp_path / "course"

    def set_file(path, template):
        return lambda number: write_files(root, {path: template.format(number)})

    def toggle_file(path):
        return lambda number: write_files(root, {path: f"value = {number}" if number % 2 else None})

    def set_compiled_module(number):
        """With the size and timestamp that the old bytecode records."""
        write_files(root, {"lib/compiled.py": f"value = {number:<9}"})
        os.utime(root / "lib/compiled.py", (1e9, 1e9))
        if not number:
            py_compile.compile(root / "lib/compiled.py")

    def set_database(number):
        with closing(sqlite3.connect(root / "data.db")) as connection:
            connection.execute(f"pragma user_version = {number}")

    def set_link(number):
        write_files(root, {f"targets/{number}/value.txt": str(number)})
        (root / "link").unlink(missing_ok=True)
        (root / "link").symlink_to(f"targets/{number}")

    edits = [
        lambda number: write_files(root, {"data/value.txt": "1" * (number + 1)}),
        lambda number: write_files(root, {f"tables/{number}.csv": ""}),
        lambda number: monkeypatch.setenv("COURSE_SETTING", str(number)),
        set_file("../outside.txt", "{}"),
        set_file("snippets/helper.py", "value = {}"),
        toggle_file("flag"),
        toggle_file("snippets/optional.py"),
        set_compiled_module,
        set_database,
        set_link,
    ]
    write_files(root, {f"snippets/{name}.py": IMPORTS + x for name, x in ALL_READERS.items()})
    for edit in edits:
        edit(0)
    return edits


def run_all(runner):
    runner.clear_failures()
    runner.refresh()
    runner.prepare(ALL_READERS)
    return {name: runner.run(name) for name in ALL_READERS}


def get_outputs(runner):
    return {name: result.output for name, result in run_all(runner).items()}


def test_each_input_invalidates_its_reader_and_nothing_else_does(tmp_path, edits, write_files):
    root = tmp_path / "course"
    before = run_all(SnippetRunner(root))
    write_files(root, {"snippets/unrelated.py": "", "docs/page.md": ""})
    assert {x for x in before if before[x].dependencies.is_current(root)} == set(READERS)

    for edit in edits:
        edit(1)
    assert not [name for name in before if before[name].dependencies.is_current(root)]
    after = get_outputs(SnippetRunner(root))
    unchanged = {name for name in before if before[name].output == after[name]}
    assert unchanged == {"reads_clock", "reads_date", "reads_device"}


def test_a_warm_run_agrees_with_a_cold_one_after_any_edits(tmp_path, edits):
    root, generator = tmp_path / "course", random.Random(12)
    long_lived_runner = SnippetRunner(root)
    run_all(long_lived_runner)
    for step, edit in enumerate(generator.sample(edits, len(edits))[::2]):
        for selected_edit in [edit, *generator.sample(edits, 2)]:
            selected_edit(generator.randint(1, 3))
        warm_runner = generator.choice([long_lived_runner, SnippetRunner(root)])
        cold_runner = SnippetRunner(root, tmp_path / f"cache-{step}")
        assert get_outputs(warm_runner) == get_outputs(cold_runner)


def test_a_cache_that_is_copied_or_corrupt_gives_no_stale_result(tmp_path, write_files):
    original, copy = tmp_path / "original", tmp_path / "copy"
    write_files(original, {"snippets/a.py": "from b import x", "snippets/b.py": "x = 1"})
    dependencies = SnippetRunner(original).run("a").dependencies
    assert dependencies.file_paths == ["snippets/a.py", "snippets/b.py"]

    shutil.copytree(original, copy)
    assert dependencies.is_current(copy)
    write_files(copy, {"snippets/b.py": "x = 2"})
    assert SnippetRunner(copy).run("a").values == {"x": 2}

    [entry] = (original / ".cache/runs").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert SnippetRunner(original).run("a").values == {"x": 1}


def test_a_collector_covers_results_sources_names_and_failures(tmp_path, write_files):
    files = {"snippets/a.py": "open('a.txt')", "snippets/b.py": "", "snippets/c.py": "1 / 0"}
    write_files(tmp_path, files | {"a.txt": ""})
    runner = SnippetRunner(tmp_path)
    runner.prepare(["a", "c"])
    with runner.collect_dependencies() as outer:
        runner.run("a")
        with runner.collect_dependencies() as inner:
            runner.get_source("b")
            assert runner.get_path("d") is None
    with runner.collect_dependencies() as failed, pytest.raises(SnippetError):
        runner.run("c")

    assert outer.dependencies.file_paths == ["a.txt", "snippets/a.py", "snippets/b.py"]
    assert inner.dependencies.file_paths == ["snippets/b.py"]
    assert not failed.dependencies.is_cacheable
    assert inner.dependencies.is_current(tmp_path)
    write_files(tmp_path, {"snippets/d.py": ""})
    assert not inner.dependencies.is_current(tmp_path)


def test_a_snippet_that_changes_its_own_input_runs_once_for_each_check(tmp_path, write_files):
    source = "open('log', 'a').write('x')\nn = len(open('log').read())"
    write_files(tmp_path, {"snippets/appends.py": source})
    runner = SnippetRunner(tmp_path)
    for expected in [1, 2]:
        runner.clear_failures()
        generation = runner.refresh()
        assert [runner.run("appends").values["n"] for _ in range(2)] == [expected] * 2
        assert runner.refresh() == generation


def test_in_process_tracking_sees_what_a_function_imports_on_each_call(tmp_path, write_files):
    rules = "def get_value():\n    import helper\n    return helper.value"
    write_files(tmp_path, {"rules.py": rules})
    get_value = runpy.run_path(tmp_path / "rules.py")["get_value"]
    search_path, stat = sys.path[:], os.stat
    for value in [1, 2]:
        write_files(tmp_path, {"snippets/helper.py": f"value = {value}"})
        with track_dependencies(tmp_path) as tracker:
            assert get_value() == value
        assert tracker.dependencies.file_paths == ["snippets/helper.py"]
        assert tracker.dependencies.is_current(tmp_path)
    assert (sys.path, os.stat) == (search_path, stat)


def test_in_process_tracking_ignores_fitline_itself(tmp_path):
    with track_dependencies(tmp_path) as tracker:
        CacheStore(tmp_path).get_or_compute("key", list)
    assert tracker.dependencies == Dependencies()


@pytest.mark.parametrize("size", [0, 5, 200_000])
def test_the_digest_of_a_file_is_that_of_its_bytes(tmp_path, size):
    data = random.Random(size).randbytes(size)
    (tmp_path / "file").write_bytes(data)
    assert compute_file_digest(tmp_path / "file") == compute_digest(data)
