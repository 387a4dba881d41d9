"""A copy of the real course, through every interface."""

import shutil
from functools import partial

from benchmarks import interaction
from benchmarks.browser import (
    FirstVisitTrial,
    compress_file,
    launch_chromium,
    print_pages,
    serve_directory,
)
from benchmarks.courses import clear_caches, edit_code, edit_sentence, write_real_course
from benchmarks.previews import start_preview
from benchmarks.timing import create_command_trial, measure_peak_memory, time_alternately, time_once
from benchmarks.tools import FITLINE, MKDOCS

PAGE = "stage/deriving"
SHARED_CODE = ("five_points.py", "notation/exam.py", "figures/style.py")
COMMANDS = {
    "fitline check": (FITLINE, "check"),
    "fitline build --no-pdf": (FITLINE, "build", "--no-pdf"),
    "fitline build": (FITLINE, "build"),
    "fitline pdf": (FITLINE, "pdf"),
    "mkdocs build": (MKDOCS, "build"),
}


def benchmark_commands(scratch):
    """Each command with no cache, after an edit, and with nothing changed."""
    course = write_real_course(scratch)
    edit = partial(edit_sentence, course / f"docs/{PAGE}.md")
    yield ["Command", "Cold", "Memory", "After an edit", "Memory", "Unchanged"]
    for name, arguments in COMMANDS.items():
        cold = time_once(
            create_command_trial(*arguments, cwd=course, before=partial(clear_caches, course))
        )
        trials = (
            create_command_trial(*arguments, cwd=course, before=edit),
            create_command_trial(*arguments, cwd=course),
        )
        edited, same = time_alternately(*trials, rounds=3)
        yield [f"`{name}`", f"{cold.seconds:.1f} s", cold.memory, edited, edited.memory, same]

    serving = partial(start_preview, FITLINE, "serve", "--port", "{port}", cwd=course, page=PAGE)
    with serving() as warm:
        [saved], memory = time_alternately(warm.save, rounds=5), warm.memory
    clear_caches(course)
    with serving() as cold:
        starts = f"{cold.startup:.1f} s", f"{warm.startup:.2f} s"
        yield ["`fitline serve`", starts[0], cold.memory, saved, memory, starts[1]]
    yield [
        "`fitline --help`",
        *[""] * 4,
        *time_alternately(create_command_trial(FITLINE, "--help", cwd=course), rounds=5),
    ]


def benchmark_code_edits(scratch):
    """A check after an edit to the code that most pages rest on."""
    course = write_real_course(scratch)
    check = partial(create_command_trial, FITLINE, "check", cwd=course)
    check()()
    yield ["Edited", "`fitline check`", "Memory"]
    for name in SHARED_CODE:
        [result] = time_alternately(
            check(before=partial(edit_code, course / "snippets" / name)), rounds=3
        )
        yield [f"`{name}`", result, result.memory]


def benchmark_book(scratch):
    """Setting the book afresh, with its figures cached, against printing its pages."""
    course = _build_once(scratch)
    pages = [page for page in _list_pages(course) if _is_in_book(course, page)]
    clear_book_cache = partial(shutil.rmtree, course / ".cache/book", ignore_errors=True)
    compile_book = create_command_trial(FITLINE, "pdf", cwd=course, before=clear_book_cache)
    _, megabytes = measure_peak_memory(compile_book)  # before Chromium starts processes of its own
    with launch_chromium() as browser:
        fitline_result, printed = time_alternately(
            compile_book, partial(print_pages, browser, pages), rounds=3
        )
    size = f"{(course / 'fitline.pdf').stat().st_size / 1e6:.1f} MB"
    yield ["`fitline pdf`", "Chromium", "Ratio (target 2)", "Memory", "File"]
    yield [
        fitline_result,
        printed,
        f"{printed.seconds / fitline_result.seconds:.2f}",
        f"{megabytes:.0f} MB",
        size,
    ]


def benchmark_heaviest_page(scratch):
    """A first visit to the page with the most HTML."""
    course = _build_once(scratch)
    page = max(_list_pages(course), key=lambda page: len(compress_file(page)))
    name, formulas = page.relative_to(course / "site"), page.read_text().count("<mjx-container")
    with launch_chromium() as browser, serve_directory(course / "site") as site:
        [result] = time_alternately(
            visits := FirstVisitTrial(browser, f"{site}/{name}", formulas), rounds=3
        )
    yield ["Page", "Formulas", "HTML, gzipped", "Readable after", "Layout shift"]
    yield [
        name,
        formulas,
        f"{len(compress_file(page)) / 1e3:.0f} kB",
        result,
        f"{visits.shift:.3f}",
    ]


def benchmark_interaction(scratch):
    """Dragging each figure, fitting a file of your own data, and searching."""
    site = _build_once(scratch) / "site"
    with launch_chromium() as browser:
        yield from interaction.list_timing_rows(browser, site)


def _build_once(scratch):
    """These sections share one copy, which is built once."""
    course = scratch.parent / "built"
    if not course.exists():
        create_command_trial(FITLINE, "build", "--no-pdf", cwd=write_real_course(course))()
    return course


def _list_pages(course):
    return sorted((course / "site").rglob("*.html"))


def _is_in_book(course, page):
    stem = page.relative_to(course / "site").with_suffix("")
    return any("pdf: false" not in file.read_text() for file in course.glob(f"docs/{stem}.*"))
