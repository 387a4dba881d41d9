"""Whether time and memory grow faster than the input."""

import shutil
from functools import partial

from benchmarks.courses import (
    edit_sentence,
    generate_lessons,
    write_fitline_course,
    write_peer_course,
)
from benchmarks.timing import create_command_trial, time_alternately, time_once
from benchmarks.tools import FITLINE

SIZES = {
    "12 pages": {"page_count": 12},
    "120 pages": {"page_count": 120},
    "One page": {"page_count": 1},
    "One page, ten times as long": {"page_count": 1, "parts": 50},
}


def benchmark_scaling(scratch):
    """Ten times the pages, and a page ten times as long."""
    yield [
        "Course",
        "Cold build",
        "Memory",
        "Build after an edit",
        "Check after an edit",
        "Build with the PDF",
        "Memory",
    ]
    for name, size in SIZES.items():
        course = write_fitline_course(scratch / name, generate_lessons(**size))
        edit = partial(edit_sentence, course / "docs/index.md")
        run = partial(create_command_trial, FITLINE, cwd=course, before=edit)
        cold, book = time_once(run("build", "--no-pdf")), time_once(run("build"))
        edited = time_alternately(run("build", "--no-pdf"), run("check"), rounds=3)
        yield [
            name,
            f"{cold.seconds:.1f} s",
            cold.memory,
            *edited,
            f"{book.seconds:.1f} s",
            book.memory,
        ]


def benchmark_standalone_commands(scratch):
    """The commands that need no course."""
    yield ["Command", "Input", "Time", "Memory"]
    for name, size in SIZES.items():
        pages = sorted(
            write_peer_course(scratch / name, generate_lessons(**size)).glob("docs/*.md")
        )
        trial = create_command_trial(FITLINE, "lint", *pages, cwd=scratch)
        [result] = time_alternately(trial, rounds=3)
        yield ["`fitline lint`", name, result, result.memory]
    remove_course = partial(shutil.rmtree, scratch / "new", ignore_errors=True)
    trial = create_command_trial(FITLINE, "init", "new", cwd=scratch, before=remove_course)
    [result] = time_alternately(trial, rounds=3)
    yield ["`fitline init`", "", result, result.memory]
